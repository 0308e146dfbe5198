import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { build } from 'vite';
import { settingsSchema } from '../../shared/settings';
import { memorySource } from '../../src-main/importing/columns';
import { mapCases } from '../../src-main/importing/map-cases';
import { EDITION_AUDITS, editionRows } from '../support/edition-audits';
import { figuresOf } from './support/engine-run';

test('edition 2 gives the same digits in Chromium as in Node', async ({ page }) => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: {
      write: false,
      lib: { entry: join(import.meta.dirname, 'support/engine-run.ts'), formats: ['iife'], name: 'engines' },
    },
  });
  await page.addScriptTag({ content: output[0].code });

  const rows = editionRows();
  const columns = Object.keys(rows[0]);
  const cells = columns.map((column) => rows.map((row) => String(row[column])));
  const source = memorySource('cases.csv', columns, [
    { cells, lines: rows.map((_, row) => row + 2), faults: [] },
  ]);
  for (const [name, settings] of Object.entries(EDITION_AUDITS)) {
    const run = { cases: mapCases(source, settingsSchema.parse(settings)).cases, settings };
    const inChromium = await page.evaluate((each) => globalThis.engines.figuresOf(each), run);
    expect(JSON.parse(inChromium), name).toEqual(JSON.parse(figuresOf(run)));
    expect(inChromium).toContain('"accuracy":{"mean":0.');
  }
});
