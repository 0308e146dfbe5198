import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { connect } from '../../../src-main/store/sqlite';
import { Preferences } from '../../../src-main/workbench/preferences';
import { startLoanAudit } from '../../support/workbench';

describe('the list of projects', () => {
  it('keeps any number', async () => {
    const preferences = new Preferences(null);
    for (let each = 0; each < 40; each++)
      await preferences.rememberProject({ path: `/${each}`, id: `${each}` });
    expect(preferences.current.recentProjects).toHaveLength(40);
  });

  it('renames, finds again and deletes a project, and no other file', async () => {
    const { workbench, project, folder, file } = await startLoanAudit();
    const listed = async () => (await workbench.call('app.info', {})).recentProjects;
    const [renamed, moved] = ['Q3 review', 'moved'].map((name) => join(folder, `${name}.evenhand`));
    await workbench.call('project.rename', { project, name: 'Q3 review' });
    expect(await listed()).toMatchObject([{ path: renamed, name: 'Q3 review', missing: false }]);
    expect(existsSync(project)).toBe(false);

    await workbench.call('project.create', { project, file });
    for (const name of ['loans', '../up'])
      await expect(workbench.call('project.rename', { project: renamed, name })).rejects.toThrow(
        'another name',
      );

    renameSync(renamed, moved);
    expect((await listed()).map(({ missing }) => missing)).toEqual([false, true]);
    await workbench.call('project.open', { project: moved });
    expect((await listed()).map(({ path }) => path)).toEqual([moved, project]);

    await expect(workbench.call('project.delete', { project: file })).rejects.toMatchObject({
      code: 'not-a-project',
    });
    await workbench.call('project.delete', { project: moved });
    expect([moved, file, project].map(existsSync)).toEqual([false, true, true]);
    expect(await listed()).toHaveLength(1);
  });
});

describe('the trail', () => {
  it('tells one case’s story, filters and pages, and exports what no longer stands', async () => {
    const { workbench, project, folder, labelNext } = await startLoanAudit();
    const [{ id, row }] = await labelNext(3);
    const page = (filter: object) =>
      workbench.call('trail.page', { project, offset: 0, count: 50, ...filter });
    const [labelled] = (await page({ caseId: id })).lines;
    await workbench.call('labels.undo', { project, entry: labelled.entry });
    await workbench.call('app.setActor', { name: 'Second desk' });
    await workbench.call('labels.record', { project, row, outcome: 'positive' });

    expect((await page({ caseId: id.toLowerCase() })).lines).toMatchObject([
      { kind: 'answered', withdrawn: false, standing: { row } },
      { kind: 'undone', description: expect.stringContaining(id) },
      { kind: 'answered', withdrawn: true, standing: null },
      { kind: 'picked', description: expect.stringContaining(`case ${id}`) },
    ]);
    expect((await page({ kind: 'answered' })).total).toBe(4);
    expect((await page({ actor: 'Second desk' })).total).toBe(1);
    const { lines } = await page({});
    expect((await page({ offset: 2, count: 3 })).lines).toEqual(lines.slice(2, 5));
    expect((await page({ offset: lines.length - 1, count: 3 })).lines).toEqual(lines.slice(-1));

    const connection = connect(project, { create: true });
    connection.exec(`DROP TRIGGER trail_is_never_edited; UPDATE trail SET actor = 'x' WHERE entry = 3`);
    connection.close();
    const file = join(folder, 'trail.csv');
    await workbench.call('trail.export', { project, file });
    const rows = parse<Record<string, string>>(readFileSync(file), { bom: true, columns: true });
    expect(rows[0]).toMatchObject({ Kind: 'warning', 'What happened': expect.stringContaining('3') });
    expect(
      rows.filter(({ Case }) => Case === id).map(({ Kind, Status }) => `${Kind} ${Status}`.trim()),
    ).toEqual(['picked', 'answered no longer stands', 'undone', 'answered']);
  });
});
