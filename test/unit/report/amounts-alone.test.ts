import { expect, it, vi } from 'vitest';
import { asEmbedded } from '../../../shared/public-copy';
import type { SettingsInput } from '../../../shared/settings';
import { reportContent } from '../../../src-main/report/content/sections';
import { checkFigures } from '../../../src-main/workbench/evidence/check-figures';
import { recompute } from '../../../src-main/workbench/evidence/gather-evidence';
import { linesOf, withProject } from '../../support/evidence';

const CONTROLS = ['term', 'income', 'debt', 'age'];

const SETTINGS: SettingsInput = {
  mapping: {
    kind: 'binary',
    favourable: 'positive',
    amounts: [{ column: 'apr', worse: 'higher' }],
    controls: CONTROLS.map((column) => ({ column })),
  },
  attributes: [{ name: 'race', column: 'race', reference: 'A' }],
  narrative: { appendices: 'none' },
};

it.each([0, 1])('a report of amounts alone, %i apart, embeds no count of decisions', async (gap) => {
  const rows = Array.from({ length: 200 }, (_, place) => ({
    race: 'AB'[place % 2],
    apr: gap * (place % 2) + ((place * 37) % 101) / 100,
    ...Object.fromEntries(CONTROLS.map((column, at) => [column, place % [3, 5, 7, 11][at]])),
  }));
  await withProject(rows, SETTINGS, [], (contents) => {
    const recomputed = recompute(contents, vi.fn());
    const evidence = recomputed.evidenceOf(recomputed.figures);
    const embedded = asEmbedded(evidence) as typeof evidence;
    expect(JSON.stringify(embedded.results)).not.toMatch(/"favourable":[^n]|selectionRate|same prediction/);
    expect(checkFigures(embedded, recomputed, contents.history).passed).toBe(true);
    const body = linesOf(reportContent(embedded, null).sections.flatMap(({ blocks }) => blocks)).join();
    for (const column of CONTROLS) expect(body).toContain(`“${column}”`);
  });
});
