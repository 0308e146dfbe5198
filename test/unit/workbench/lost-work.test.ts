import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect } from '../../../src-main/store/sqlite';
import { appendRecord } from '../../../src-main/store/trail';
import { startLoanAudit, startWorkbench } from '../../support/workbench';

type Started = Awaited<ReturnType<typeof startLoanAudit>>;

async function appendSealed({ workbench, project }: Started, event: object) {
  const { head } = await workbench.call('project.view', { project });
  const connection = connect(project, { create: false });
  appendRecord(connection, head, 'A later version', event as never);
  connection.close();
}

describe('a wish to overwrite', () => {
  const replace = ({ workbench, project, file }: Started) =>
    workbench.call('project.create', { project, file, overwrite: true });

  it('replaces a project that has only its import, first settings and plan', async () => {
    const started = await startLoanAudit();
    const { id } = await started.workbench.call('plan.fix', { project: started.project });
    expect((await replace(started)).id).not.toBe(id);
  });

  it.each<[string, (started: Started) => unknown]>([
    ['an amendment', ({ amend }) => amend({ analysis: { tolerance: 0.1 } })],
    ["the auditor's text", ({ amend }) => amend({ narrative: { summary: 'Mine' } })],
    ['a pick', ({ workbench, project }) => workbench.call('labels.next', { project, count: 1 })],
    ['a report', (started) => appendSealed(started, { kind: 'reported', sha256: '', signer: 'Me' })],
    ['an entry from a newer version', (started) => appendSealed(started, { kind: 'countersigned' })],
    ['a newer format', ({ project }) => writeFileSync(project, readFileSync(project).fill(9, 63, 64))],
    ['its end cut off', ({ project }) => truncateSync(project, 20_000)],
    ['all but ten bytes cut off', ({ project }) => truncateSync(project, 10)],
    ['its header wiped', ({ project }) => writeFileSync(project, readFileSync(project).fill(0, 0, 512))],
  ])('leaves alone a project with %s, as does an export', async (_, prepare) => {
    const [started, other] = [await startLoanAudit(), await startLoanAudit()];
    await prepare(started);
    const before = readFileSync(started.project);
    await expect(replace(started)).rejects.toThrow(/delete it yourself/);
    await expect(
      other.workbench.call('trail.export', {
        project: other.project,
        file: started.project,
        overwrite: true,
      }),
    ).rejects.toThrow(/is a project/);
    expect(readFileSync(started.project).equals(before)).toBe(true);
  });

  it('leaves alone a project that is locked', async () => {
    const started = await startLoanAudit();
    const holder = connect(started.project, { create: false }).exec('BEGIN IMMEDIATE');
    await expect(replace(started)).rejects.toMatchObject({ code: 'project-busy' });
    holder.close();
  });

  it('leaves alone work that begins during the import', async () => {
    const started = await startLoanAudit();
    const { project, file, folder } = started;
    let picking: Promise<unknown>;
    const emit = () => void (picking ??= started.workbench.call('labels.next', { project, count: 1 }));
    await expect(
      startWorkbench(folder, { emit }).call('project.create', { project, file, overwrite: true }),
    ).rejects.toThrow(/recorded work/);
    expect(await picking).toHaveLength(1);
  });
});

describe('a copy put in place of the open project', () => {
  it('is read again when it is older, and labelling goes on from it', async () => {
    const { workbench, project, folder, labelNext } = await startLoanAudit();
    await labelNext(2);
    const backup = readFileSync(project);
    await labelNext(3);
    const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    writeFileSync(project, backup);
    await expect(workbench.call('labels.record', { project, row, outcome: 'positive' })).rejects.toThrow(
      /never asked for/,
    );
    await labelNext(1);
    const { fault, audit } = await startWorkbench(folder).call('project.view', { project });
    expect([fault, audit.tally.random + audit.tally.chosen]).toEqual([null, 3]);
    expect((await workbench.call('project.view', { project })).reloads).toBe(1);
  });

  it('is read again when it is as long but differs, and an undo meant for the other is refused', async () => {
    const { workbench, project, folder, labelNext } = await startLoanAudit();
    const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    const twin = join(folder, 'twin.evenhand');
    copyFileSync(project, twin);
    await workbench.call('labels.record', { project: twin, row, outcome: 'negative' });
    const { head } = await workbench.call('labels.record', { project, row, outcome: 'positive' });
    await workbench.call('results.fairness', { project });
    writeFileSync(project, readFileSync(twin));

    expect(await workbench.call('results.fairness', { project })).toEqual(
      await workbench.call('results.fairness', { project: twin }),
    );
    for (const which of [head, {}])
      await expect(workbench.call('labels.undo', { project, ...which })).rejects.toMatchObject({
        code: 'conflict',
      });
    await labelNext(1);
    expect((await startWorkbench(folder).call('project.view', { project })).fault).toBeNull();
  });
});

describe('what this version does not know', () => {
  const settingsEvent = (change: object) => (settings: object) => ({
    kind: 'settings',
    settings: { ...settings, ...change },
    reason: '',
  });

  it.each<[string, (settings: object) => object]>([
    ['the kind "countersigned"', () => ({ kind: 'countersigned' })],
    ['the field "because"', () => ({ kind: 'undone', entry: 1, because: '' })],
    ['the setting "weights"', settingsEvent({ weights: 'w' })],
    [
      'the setting "attributes.0.priors"',
      settingsEvent({ attributes: [{ name: 'a', column: 'a', priors: [] }] }),
    ],
    ['the edition 99', settingsEvent({ edition: 99 })],
    ['the analysis.method "forest"', settingsEvent({ analysis: { method: 'forest' } })],
  ])('is refused by name in a trail: %s', async (name, eventOf) => {
    const started = await startLoanAudit();
    await appendSealed(started, eventOf((await started.audit()).settings));
    for (const workbench of [started.workbench, startWorkbench(started.folder)])
      await expect(workbench.call('project.view', { project: started.project })).rejects.toMatchObject({
        code: 'newer-project',
        message: expect.stringContaining(name),
      });
  });

  it('is a broken trail where the seal does not hold', async () => {
    const { workbench, project } = await startLoanAudit();
    connect(project, { create: false })
      .exec(`INSERT INTO trail VALUES (3, '', '', '{"kind":"other"}', '')`)
      .close();
    expect((await workbench.call('project.view', { project })).fault).toMatch(/Entry 3 .* was edited/);
  });

  it('is refused in settings that are being saved', async () => {
    const { amend } = await startLoanAudit();
    await expect(amend({ analysis: { tolerence: 0.1 } } as never)).rejects.toThrow(/analysis\.tolerence/);
  });
});
