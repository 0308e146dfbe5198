import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LOAN_SETTINGS } from '../../support/loan-file';
import { startLoanAudit, startWorkbench } from '../../support/workbench';

const { mapping } = LOAN_SETTINGS;

describe('the queue', () => {
  it('returns the same open cases however often it is asked, and whatever the seed becomes', async () => {
    const [first, second] = [await startLoanAudit(), await startLoanAudit()];
    const next = ({ workbench, project }: typeof first, count: number) =>
      workbench.call('labels.next', { project, count });
    const five = await next(first, 5);
    expect(await next(first, 3)).toEqual(five.slice(0, 3));
    expect(await next(second, 5)).toEqual(five);

    await second.amend({ analysis: { method: 'counts', seed: 99 } });
    const twenty = await next(first, 20);
    expect(twenty.slice(0, 5)).toEqual(five);
    expect(await next(second, 20)).toEqual(twenty);
  });

  it('shows only the allowed columns, and by default none', async () => {
    const { workbench, project, amend, folder } = await startLoanAudit();
    const [hidden] = await workbench.call('labels.next', { project, count: 1 });
    expect(hidden.fields).toEqual([]);
    await amend({ labelling: { visibleColumns: ['age'] } });
    const file = join(folder, 'requests.csv');
    await workbench.call('labels.exportRequests', { project, count: 1, file });
    expect(readFileSync(file, 'utf8').trim().split(/\r?\n/)).toEqual([
      'id,age,what to write,outcome',
      `${hidden.id},${20 + (hidden.row % 60)},Yes if they did default. No if not. Pending if it cannot be known yet. Not found if the file is missing.,`,
    ]);
  });

  it('keeps the figures of the first labels, against which the narrowing is shown', async () => {
    const { workbench, project, labelNext } = await startLoanAudit({ rows: 60 });
    await labelNext(10);
    const early = await workbench.call('results.fairness', { project });
    await labelNext(5);
    expect((await workbench.call('labels.firstResults', { project })).attributes).toEqual(early.attributes);
  });

  it('hands out each unlabelled case once, and then nothing', async () => {
    const { workbench, project, loans, audit } = await startLoanAudit({
      rows: 80,
      supplies: ({ id }) => id.endsWith('3'),
    });
    const cases = await workbench.call('labels.next', { project, count: 500 });
    const unlabelled = loans.map(({ id }) => id).filter((id) => !id.endsWith('3'));
    expect(cases.map(({ id }) => id).sort()).toEqual(unlabelled);
    expect((await audit()).tally).toMatchObject({ supplied: 8, open: 72, available: 0 });
  });

  it('never asks for an outcome that cannot exist, nor takes one', async () => {
    const settings = { ...LOAN_SETTINGS, mapping: { ...mapping, observable: 'favourable' as const } };
    const { workbench, project, loans, folder } = await startLoanAudit({ settings });
    const cases = await workbench.call('labels.next', { project, count: 500 });
    expect(cases.map(({ id }) => id).sort()).toEqual(
      loans.filter(({ risk }) => risk < 0.5).map(({ id }) => id),
    );

    const file = join(folder, 'answers.csv');
    writeFileSync(file, `id,outcome\n${loans.find(({ risk }) => risk >= 0.5)?.id},1\n`);
    const { problems } = await workbench.call('labels.previewReturned', { project, file });
    expect(problems[0].problem).toMatch(/no outcome can be seen/);
  });

  it('keeps away from a side that has no outcomes, until told that it has', async () => {
    const { workbench, project, amend } = await startLoanAudit({ supplies: ({ risk }) => risk < 0.5 });
    expect(await workbench.call('labels.next', { project, count: 5 })).toEqual([]);
    await amend({ labelling: { askBothSides: true } });
    expect(await workbench.call('labels.next', { project, count: 5 })).toHaveLength(5);
  });
});

describe('labels', () => {
  it('are all there after closing, in one file, which works as a copy', async () => {
    const { workbench, project, folder, labelNext } = await startLoanAudit();
    await labelNext(12);
    const before = await workbench.call('results.fairness', { project });
    await workbench.close();
    expect(readdirSync(folder).sort()).toEqual(['loans.csv', 'loans.evenhand']);

    const copy = join(folder, 'copy.evenhand');
    writeFileSync(copy, readFileSync(project));
    expect(before.labelled).toBe(12);
    expect(await startWorkbench(folder).call('results.fairness', { project: copy })).toEqual(before);
  });

  it('can be taken back, which brings the case up first', async () => {
    const { workbench, project, labelNext, audit } = await startLoanAudit();
    const [first, second] = await labelNext(2);
    const [third] = await workbench.call('labels.next', { project, count: 1 });
    await workbench.call('labels.undo', { project });
    await workbench.call('labels.undo', { project });
    expect(await workbench.call('labels.next', { project, count: 3 })).toEqual([first, second, third]);
    expect((await audit()).tally).toMatchObject({ random: 0, chosen: 0, undone: 2, open: 3 });
    await expect(workbench.call('labels.undo', { project })).rejects.toThrow(/no label or skip/);
  });

  it('are refused for a case that was not asked for, or with an unknown outcome', async () => {
    const { workbench, project } = await startLoanAudit();
    const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    const record = (at: number, outcome: string) =>
      workbench.call('labels.record', { project, row: at, outcome });
    await expect(record(row + 1, 'positive')).rejects.toThrow(/never asked for/);
    await expect(record(row, 'perhaps')).rejects.toMatchObject({ code: 'bad-labels' });
  });

  it('cannot be overwritten or undone from another window', async () => {
    const { workbench, project, folder, audit } = await startLoanAudit();
    const other = startWorkbench(folder);
    const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    expect((await other.call('labels.next', { project, count: 1 }))[0].row).toBe(row);

    await workbench.call('labels.record', { project, row, outcome: 'positive' });
    await expect(other.call('labels.record', { project, row, outcome: 'negative' })).rejects.toMatchObject({
      code: 'conflict',
    });
    await expect(other.call('labels.undo', { project })).rejects.toMatchObject({ code: 'conflict' });
    const { attributes } = await other.call('results.fairness', { project });
    expect(attributes[0].groups.reduce((events, { counts }) => events + counts.tp + counts.fn, 0)).toBe(1);

    const { settings, settingsEntry } = await audit();
    const save = (seed: number) => ({
      project,
      settings: { ...settings, analysis: { seed } },
      replaces: settingsEntry,
    });
    await workbench.call('settings.save', save(2));
    await expect(other.call('settings.save', save(3))).rejects.toMatchObject({ code: 'conflict' });
  });

  it('survive changes of threshold, groups, identifier and exclusions, which are listed as amendments', async () => {
    const { workbench, project, labelNext, amend, audit } = await startLoanAudit();
    await labelNext(20);
    await amend(
      { mapping: { ...mapping, id: null, score: { ...mapping.score, threshold: 0.3 } } },
      'The bank erred',
    );
    await amend({ attributes: [{ name: 'age', column: 'age', cuts: [62] }] });
    await amend({ exclusions: [{ column: 'sex', test: 'is', value: 'Male', reason: 'Trial' }] });
    expect((await workbench.call('results.fairness', { project })).labelled).toBeLessThan(20);
    await amend({ exclusions: [], narrative: { summary: 'Free text is no amendment.' } });
    await amend({ narrative: { summary: 'Nor is this.' } });

    expect((await workbench.call('results.fairness', { project })).labelled).toBe(20);
    const { amendments } = (await audit()).plan;
    expect(amendments).toHaveLength(4);
    expect(amendments[0]).toMatchObject({ reason: 'The bank erred', labels: 20 });
    expect(amendments[0].changes).toContain('Threshold: from 0.5 to 0.3');
  });

  it('count once where an outcome column is mapped afterwards, and the label prevails', async () => {
    const { workbench, project, loans, amend } = await startLoanAudit();
    const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    await workbench.call('labels.record', {
      project,
      row,
      outcome: loans[row].defaulted ? 'negative' : 'positive',
    });
    await amend({ mapping: { ...mapping, outcome: { column: 'truth' } } }, '', 'same');
    const { labelled, attributes } = await workbench.call('results.fairness', { project });
    const events = attributes[0].groups.reduce((sum, { counts }) => sum + counts.tp + counts.fn, 0);
    expect(labelled).toBe(loans.length);
    expect(events).toBe(loans.filter(({ defaulted }, index) => defaulted !== (index === row)).length);
  });
});

describe('returned files', () => {
  async function batch(rows = 300, count = 4) {
    const audit = await startLoanAudit({ rows });
    const { workbench, project, folder } = audit;
    const cases = await workbench.call('labels.next', { project, count });
    const file = join(folder, 'answers.csv');
    const preview = (lines: string[]) => {
      writeFileSync(file, ['id,outcome', ...lines, ''].join('\n'));
      return workbench.call('labels.previewReturned', { project, file });
    };
    const apply = async (lines: string[]) => {
      const { sha256 } = await preview(lines);
      return workbench.call('labels.applyReturned', { project, file, sha256 });
    };
    return { ...audit, file, cases, ids: cases.map(({ id }) => id), preview, apply };
  }

  it('apply all or nothing, and name each problem with its line', async () => {
    const { ids, preview, apply, audit } = await batch();
    await apply([`${ids[0]},1`]);
    const lines = [`${ids[1]},yes`, 'nobody,1', `${ids[2]},perhaps`, `${ids[0]},0`, `${ids[1]},no`];
    const { problems } = await preview(lines);
    expect(problems.map(({ line }) => line)).toEqual([3, 4, 5, 6]);
    await expect(apply(lines)).rejects.toMatchObject({ code: 'bad-labels', details: { line: 3 } });
    expect((await audit()).tally.open).toBe(3);
  });

  it('may be applied twice, may leave cases open, and may find a lost file later', async () => {
    const { workbench, project, ids, apply, preview, audit } = await batch();
    const lines = [`${ids[0]},1`, `${ids[1]},not found`, `${ids[2]},`];
    const { head } = await apply(lines);
    expect(await preview(lines)).toMatchObject({ unchanged: 2, blank: 1, problemCount: 0 });
    expect((await apply(lines)).head).toEqual(head);
    expect((await audit()).tally).toMatchObject({ notFound: 1, open: 2 });

    await apply([`${ids[1]},0`]);
    expect((await audit()).tally).toMatchObject({ notFound: 0, open: 2 });
    await workbench.call('labels.undo', { project });
    expect((await audit()).tally).toMatchObject({ notFound: 1, open: 2 });
  });

  it('count answers that nobody asked for as supplied', async () => {
    const { loans, ids, apply } = await batch();
    const { audit } = await apply([`${loans.find(({ id }) => !ids.includes(id))?.id},1`]);
    expect(audit?.tally).toMatchObject({ supplied: 1, random: 0, chosen: 0 });
  });

  it('are not applied if they changed after the preview', async () => {
    const { workbench, project, file, ids, preview } = await batch();
    const { sha256 } = await preview([`${ids[0]},1`]);
    await preview([`${ids[0]},0`]);
    await expect(workbench.call('labels.applyReturned', { project, file, sha256 })).rejects.toThrow(
      /changed since/,
    );
  });

  it('warn when files go missing in one group, and not when they do in both', async () => {
    const warningsIf = async (lost: (sex: string, position: number) => boolean) => {
      const { cases, loans, apply } = await batch(300, 60);
      const lines = cases.map(
        ({ id, row }, position) => `${id},${lost(loans[row].sex, position) ? 'not found' : 1}`,
      );
      return (await apply(lines)).audit?.warnings;
    };
    expect(await warningsIf((sex, position) => sex === 'Female' && position % 3 > 0)).toMatchObject([
      { code: 'not-found-differs', message: expect.stringContaining('Female') },
    ]);
    expect(await warningsIf((_, position) => position % 3 === 0)).toEqual([]);
  });
});
