import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { inspectIdentity } from '../../../src-main/report/signing/identity';
import { HAS_RELEASE_ARITHMETIC } from '../../support/release-arithmetic';
import { FORMAT_VERSION, formatVersionOf } from '../../../src-main/store/migrations';
import { connect } from '../../../src-main/store/sqlite';
import { scratchFolder } from '../../support/scratch';
import { startWorkbench } from '../../support/workbench';

// Each folder holds synthetic files as a released version stored them. They are never remade or edited.
const STORED = resolve(import.meta.dirname, '../../fixtures/stored');
const PASSPHRASE = 'stored fixture';

function copyOf(format: string) {
  const folder = scratchFolder();
  cpSync(join(STORED, format), folder, { recursive: true });
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  return { folder, expected, workbench: startWorkbench(folder) };
}

it('keeps files of every format, the present one included', () => {
  const formats = Array.from({ length: FORMAT_VERSION }, (_, index) => `format-${index + 1}`);
  expect(readdirSync(STORED).sort()).toEqual(formats.sort());
});

describe.each(readdirSync(STORED))('what was stored in %s', (format) => {
  it('opens whole, and takes more labels', async () => {
    const { folder, expected, workbench } = copyOf(format);
    for (const [name, stored] of Object.entries(expected.projects)) {
      const project = join(folder, name);
      const view = await workbench.call('project.open', { project });
      expect(view).toMatchObject(stored);
      expect(view.audit.settings.edition).toBe(stored.audit.settings.edition ?? 1);
      const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
      const outcome = view.audit.settings.mapping.kind === 'binary' ? 'positive' : 'BB';
      const { audit } = await workbench.call('labels.record', { project, row, outcome });
      expect(audit.tally.random + audit.tally.chosen).toBe(
        stored.audit.tally.random + stored.audit.tally.chosen + 1,
      );
    }
  });

  const reports = readdirSync(join(STORED, format)).filter((name) => name.endsWith('.pdf'));
  it.each(reports)('verifies, with every figure recomputed: %s', async (report) => {
    const { folder, expected, workbench } = copyOf(format);
    const [file, project] = [report, `${report.split('.')[0]}.evenhand`].map((name) => join(folder, name));
    const { checks, unchecked, signer } = await workbench.call('report.verify', { file, project });
    expect(checks.filter(({ passed }) => !passed)).toEqual([]);
    expect(unchecked.map(({ name }) => name)).toEqual(format === 'format-1' ? ['pages'] : []);
    if (format !== 'format-1' || HAS_RELEASE_ARITHMETIC) expect(checks.at(-1).message).toContain('identical');
    expect([checks.at(-1).name, signer.fingerprint]).toEqual(['figures', expected.signer.fingerprint]);
  });

  it('is not changed by a byte until something is recorded, and then has the present format', async () => {
    const { folder, workbench } = copyOf(format);
    const [file, project] = ['loans.pdf', 'loans.evenhand'].map((name) => join(folder, name));
    const before = readFileSync(project);
    await workbench.call('project.open', { project });
    await workbench.call('report.verify', { file, project });
    const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    await expect(workbench.call('labels.record', { project, row, outcome: 'maybe' })).rejects.toThrow(
      /not one of/,
    );
    expect(readFileSync(project).equals(before)).toBe(true);
    await workbench.call('labels.record', { project, row, outcome: 'positive' });
    const connection = connect(project, { create: false });
    expect(formatVersionOf(connection)).toBe(FORMAT_VERSION);
    expect(
      connection.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY 1`).pluck().all(),
    ).toEqual(['blocks', 'cells', 'trail']);
    connection.close();
  });

  it('unlocks', async () => {
    const { folder, expected } = copyOf(format);
    const whileValid = new Date(expected.signer.validTo);
    expect(
      await inspectIdentity(readFileSync(join(folder, 'identity.p12')), PASSPHRASE, whileValid),
    ).toMatchObject(expected.signer);
  });
});
