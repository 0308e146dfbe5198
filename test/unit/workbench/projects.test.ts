import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SAMPLES } from '../../../shared/project';
import { connect } from '../../../src-main/store/sqlite';
import { LOAN_SETTINGS, writeLoanFile } from '../../support/loan-file';
import { scratchFolder } from '../../support/scratch';
import { startLoanAudit, startWorkbench } from '../../support/workbench';

function edit(file: string, sql: string) {
  const connection = connect(file, { create: true });
  connection.exec(sql);
  connection.close();
}

describe('a project file', () => {
  it('that is foreign, cut short or newer is refused by name and left untouched', async () => {
    const { workbench, project, folder, file } = await startLoanAudit();
    const whole = readFileSync(project);
    const damages: [code: string, damage: (copy: string) => void][] = [
      ['not-a-project', (copy) => writeFileSync(copy, readFileSync(file))],
      ['not-a-project', (copy) => truncateSync(copy, 0)],
      ['not-a-project', (copy) => edit(copy, 'PRAGMA application_id = 0')],
      ['damaged-project', (copy) => truncateSync(copy, 100)],
      ['damaged-project', (copy) => truncateSync(copy, 16384 * 3)],
      ['damaged-project', (copy) => truncateSync(copy, whole.length - 1)],
      ['newer-project', (copy) => edit(copy, 'PRAGMA user_version = 99')],
    ];
    for (const [position, [code, damage]] of damages.entries()) {
      const copy = join(folder, `copy-${position}.evenhand`);
      writeFileSync(copy, whole);
      damage(copy);
      const before = readFileSync(copy);
      await expect(workbench.call('project.open', { project: copy })).rejects.toMatchObject({
        code,
        details: { file: copy },
      });
      expect(readFileSync(copy).equals(before)).toBe(true);
    }
  });

  it.each([
    `UPDATE cells SET texts = json_set(texts, '$[5]', '0.999') WHERE column_number = 3`,
    `UPDATE cells SET texts = replace(texts, 'Female', 'Male') WHERE column_number = 1`,
    `UPDATE blocks SET faults = '[{"row":4,"cause":"Forged"}]'`,
  ])('warns of altered rows, open or not, until a backup is put back: %s', async (sql) => {
    const { workbench, project, folder, labelNext } = await startLoanAudit();
    await labelNext(5);
    const before = await workbench.call('results.fairness', { project });
    const backup = readFileSync(project);
    edit(project, sql);
    const readers = [workbench, startWorkbench(folder)];
    for (const reader of readers) {
      expect((await reader.call('results.fairness', { project })).warnings[0].code).toBe('altered-data');
      expect((await reader.call('project.view', { project })).fault).toMatch(/data was altered/);
      expect((await reader.call('trail.page', { project, offset: 0, count: 1 })).dataFault).toMatch(
        /altered/,
      );
      await expect(reader.call('labels.next', { project, count: 1 })).rejects.toMatchObject({
        code: 'damaged-project',
      });
    }
    writeFileSync(project, backup);
    for (const reader of readers) expect(await reader.call('results.fairness', { project })).toEqual(before);
  });

  it('names the alteration when altered rows cannot be read at all', async () => {
    const { project, folder } = await startLoanAudit();
    edit(project, 'DELETE FROM cells WHERE column_number = 3');
    await expect(startWorkbench(folder).call('project.open', { project })).rejects.toThrow(/altered.*"risk"/);
  });

  it('is never replaced by an export, and never replaces its own data', async () => {
    const { workbench, project, file } = await startLoanAudit();
    const refused = { code: 'file-exists' };
    await expect(
      workbench.call('trail.export', { project, file: project, overwrite: true }),
    ).rejects.toMatchObject(refused);
    await expect(
      workbench.call('project.create', { project: file, file, overwrite: true }),
    ).rejects.toMatchObject(refused);
    await expect(workbench.call('project.create', { project, file })).rejects.toMatchObject(refused);
  });

  it('keeps its settings when new ones are refused', async () => {
    const { amend, audit } = await startLoanAudit();
    const before = await audit();
    await expect(amend({ attributes: [{ name: 'x', column: 'no such column' }] })).rejects.toMatchObject({
      code: 'bad-mapping',
    });
    await expect(amend({ labelling: { question: { task: 'least-accurate', by: 'race' } } })).rejects.toThrow(
      /race/,
    );
    await expect(amend({ analysis: { level: 95 } })).rejects.toMatchObject({ details: { setting: 'level' } });
    expect(await audit()).toEqual(before);
  });

  it('has a trail that says who did what, and how each label was obtained', async () => {
    const { workbench, project, folder, labelNext } = await startLoanAudit();
    await workbench.call('app.setActor', { name: '=Second examiner' });
    const [{ id }] = await labelNext(1);
    const { lines, fault } = await workbench.call('trail.page', { project, offset: 0, count: 10 });
    expect(fault).toBeNull();
    expect(lines.map(({ kind }) => kind)).toEqual([
      'answered',
      'picked',
      'plan-fixed',
      'settings',
      'imported',
    ]);
    expect(lines[0]).toMatchObject({
      actor: '=Second examiner',
      undoable: true,
      description: expect.stringContaining(id),
    });
    const file = join(folder, 'trail.csv');
    await workbench.call('trail.export', { project, file });
    expect(readFileSync(file, 'utf8')).toMatch(
      new RegExp(`'=Second examiner,answered,${id},(chosen|random),`),
    );
  });
});

it('points out a reversed score and one-sided outcomes before the plan is fixed, and once in the results', async () => {
  const { workbench, project, audit } = await startLoanAudit({ supplies: ({ risk }) => risk < 0.5 });
  const codes = ({ warnings }) => warnings.map(({ code }) => code);
  const { mapping } = LOAN_SETTINGS;
  const settings = { ...LOAN_SETTINGS, mapping: { ...mapping, score: { ...mapping.score, reversed: true } } };
  expect(codes(await workbench.call('settings.try', { project, settings }))).toEqual([
    'score-direction',
    'one-sided-labels',
  ]);
  expect(codes((await audit()).population)).toEqual(['one-sided-labels']);
  const results = await workbench.call('results.fairness', { project });
  expect(codes(results).filter((code) => code === 'one-sided-labels')).toHaveLength(1);
});

describe('an import', () => {
  it('shows progress, and leaves nothing when cancelled', async () => {
    const folder = scratchFolder();
    const file = join(folder, 'loans.csv');
    writeLoanFile(file, 150_000);
    const workbench = startWorkbench(folder, {
      emit: (event) => event.type === 'progress' && void workbench.call('request.cancel', { id: event.id }),
    });
    const importing = workbench.call('project.create', { project: join(folder, 'loans.evenhand'), file });
    await expect(importing).rejects.toMatchObject({ code: 'cancelled' });
    expect(readdirSync(folder)).toEqual(['loans.csv']);
  });

  it('lists and exports the unusable rows with their lines', async () => {
    const folder = scratchFolder();
    const [file, project, exported] = ['in.csv', 'p.evenhand', 'out.csv'].map((name) => join(folder, name));
    writeFileSync(file, 'loan,sex,risk,outcome\na,F,1,1\n\nb,M,0,0\nc,F,,1\n');
    const workbench = startWorkbench(folder);
    await workbench.call('project.create', { project, file });
    await workbench.call('settings.save', { project, settings: LOAN_SETTINGS, replaces: null });
    expect(await workbench.call('population.unusable', { project })).toMatchObject([{ line: 5, id: 'c' }]);
    await workbench.call('population.exportUnusable', { project, file: exported });
    expect(readFileSync(exported, 'utf8')).toMatch(/^5,c,/m);
  });
});

describe('the samples', () => {
  it.each(SAMPLES)('%s hides its outcomes, and shows its planted fault once labelled', async (sample) => {
    const folder = scratchFolder();
    const workbench = startWorkbench(folder);
    const {
      path: project,
      audit,
      isSample,
      source,
    } = await workbench.call('project.createSample', { sample });
    expect([isSample, audit?.tally.supplied, source.fileName]).toEqual([true, 0, `synthetic-${sample}.csv`]);
    await workbench.call('labels.fillFromAnswerKey', { project, count: 200 });
    if (sample === 'credit-grades') {
      expect((await workbench.call('results.answer', { project }))?.leaders[0].name).toBe('BB');
    } else {
      const { attributes } = await workbench.call('results.fairness', { project });
      const gaps = attributes[0].groups.find(({ name }) => name === 'Group B')?.gaps;
      // The denied have no loan to default on, so the lender's fault shows in its approvals.
      if (sample === 'lending')
        expect(gaps).toMatchObject({
          favourableRate: { verdict: 'gap', firm: true, pAbove: expect.closeTo(0, 2) },
          fpr: { verdict: 'not-estimable' },
        });
      else expect(gaps?.fpr).toMatchObject({ verdict: 'gap', pBelow: expect.closeTo(0, 2) });
    }
  });
});

it('answers a malformed request with an error, and remembers recent projects', async () => {
  const folder = scratchFolder();
  const workbench = startWorkbench(folder, { settingsFolder: join(folder, 'settings') });
  for (const request of [
    '{',
    '[]',
    '{"id":"1","method":"constructor"}',
    '{"id":"1","method":"labels.next","params":{}}',
  ]) {
    expect(JSON.parse(await workbench.dispatch(request))).toMatchObject({
      ok: false,
      error: { code: 'bad-request' },
    });
  }
  const { path } = await workbench.call('project.createSample', { sample: 'credit-grades' });
  const later = startWorkbench(folder, { settingsFolder: join(folder, 'settings') });
  expect((await later.call('app.info', {})).recentProjects).toMatchObject([{ path }]);
});
