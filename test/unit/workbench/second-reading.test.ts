import { describe, expect, it } from 'vitest';
import type { ConfusionTable } from '../../../shared/figures';
import { answeredQuestions } from '../../../shared/presentation/answered-questions';
import type { BinaryMapping } from '../../../shared/settings';
import { linesOf } from '../../support/evidence';
import { startPretrialAudit } from '../../support/outcome-audit';

/** Every case is labelled from one list. */
async function labelledAudit(count: number) {
  const started = await startPretrialAudit({}, count);
  const truth = new Map(started.rows.map(({ id, rearrested }) => [id, rearrested === 1]));
  const answer = (id: string, wrongly = false) => ({ id, outcome: truth.get(id) === wrongly ? 'No' : 'Yes' });
  await started.bringBack((await started.exportList(count)).map(({ id }) => answer(id)));
  return { ...started, answer, rowOf: (id: string) => Number(id.slice(1)) };
}

describe('a second reader', () => {
  it('gets a blind fifth of the cases, changes no label, and shows what that much error could do', async () => {
    const { workbench, project, exportList, bringBack, answer, results, audit, rows } =
      await labelledAudit(400);
    const before = await results();
    expect(await workbench.call('labels.drawSecond', { project })).toEqual({ cases: 80 });
    const list = await exportList(80, {});
    expect(await exportList(80, {})).toEqual(list);
    expect(list.every((line) => Object.keys(line).length === 3 && line.outcome === '')).toBe(true);
    const undrawn = rows.find(({ id }) => list.every((line) => line.id !== id))?.id ?? '';
    expect((await bringBack([answer(undrawn)], {})).problems[0].problem).toMatch(/not drawn/);
    const second = list.map(({ id }, place) => answer(id, place < 12));
    expect((await bringBack(second)).problems[0].problem).toMatch(/second reader's answers/);

    await bringBack(second, { reader: 'Bo' });
    const after = await results();
    expect(after.attributes).toEqual(before.attributes);
    expect(after.agreement).toMatchObject({ cases: 80, agreed: 68, adjudicated: 0, unread: 0 });
    expect(after.warnings.map(({ code }) => code)).toContain('label-error');
    const mapping = (await audit()).settings.mapping as BinaryMapping;
    expect(
      linesOf(answeredQuestions({ results: after, mapping }, []).flatMap(({ body }) => body)).join(),
    ).toMatch(/agreed with 68 of 80 .* could change 1,/);

    // A search over every way to place that many wrong labels brings the interval's near end to the tolerance.
    const wrong = Math.round(200 * (after.errorMargins?.[0].tippingShare ?? NaN));
    const [reference, group] = after.attributes[0].groups;
    const moves = ({ fp, tn }: ConfusionTable): number[] =>
      Array.from({ length: 2 * wrong + 1 }, (_, step) => step - wrong).flatMap((flagged) =>
        [-1, 1].map(
          (sign) =>
            (fp + flagged) / (fp + flagged + tn + sign * (wrong - Math.abs(flagged))) - fp / (fp + tn),
        ),
      );
    const nearEnd =
      (group.gaps?.fpr.lower ?? NaN) +
      Math.min(...moves(group.counts)) -
      Math.max(...moves(reference.counts));
    expect(Math.abs(nearEnd - 0.05)).toBeLessThan(0.01);
  });

  it('is overruled or upheld with a reason, which moves the figures and never the agreement', async () => {
    const { workbench, project, exportList, bringBack, answer, results, rowOf } = await labelledAudit(60);
    const ids = (await exportList(10, {})).map(({ id }) => id);
    await bringBack(
      ids.map((id, place) => answer(id, place < 2)),
      {},
    );
    const before = await results();
    const [one, other] = await workbench.call('labels.disagreements', { project });
    await workbench.call('labels.correct', {
      project,
      row: { id: one.id },
      outcome: one.second,
      reason: 'Misread',
    });
    await workbench.call('labels.correct', {
      project,
      row: rowOf(other.id),
      outcome: other.first,
      reason: 'Upheld',
    });
    expect(await bringBack([answer(one.id)])).toMatchObject({ problemCount: 0, passedOverCount: 1 });
    const after = await results();
    expect(after.agreement).toEqual({ ...before.agreement, adjudicated: 2 });
    expect(after.attributes).not.toEqual(before.attributes);
    const { lines } = await workbench.call('trail.page', { project, offset: 0, count: 9, caseId: one.id });
    expect(lines.map(({ description, withdrawn }) => [description, withdrawn])).toEqual([
      [expect.stringContaining('Reason: Misread'), false],
      [expect.stringMatching(/^Second reading/), false],
      [expect.stringContaining('for a second reader'), false],
      [expect.stringContaining('labelled'), true],
      [expect.stringContaining('Asked for'), false],
    ]);
  });

  it('must be another person at the keyboard, and needs something to read', async () => {
    const { workbench, project } = await startPretrialAudit({}, 20);
    await expect(workbench.call('labels.drawSecond', { project })).rejects.toThrow(
      /No case has been labelled/,
    );
    await workbench.call('app.setActor', { name: 'Ann' });
    const [{ row }] = await workbench.call('labels.next', { project, count: 1 });
    await workbench.call('labels.record', { project, row, outcome: 'positive' });
    await workbench.call('labels.drawSecond', { project });
    const read = (reader: string) =>
      workbench.call('labels.record', { project, row, outcome: 'negative', second: { reader } });
    await expect(read('ann')).rejects.toThrow(/another person/);
    expect((await read('Bo')).audit?.tally.secondReading).toMatchObject({
      open: 0,
      agreements: [{ agreed: 0 }],
    });
    expect((await workbench.call('labels.undo', { project })).audit?.tally).toMatchObject({
      open: 0,
      secondReading: { open: 1 },
    });
  });
});

it('a second reader’s answer to an outcome that was pending is passed over, and the rest stand', async () => {
  const { exportList, bringBack, results } = await startPretrialAudit(
    { otherOutcomes: [{ name: 'absent', outcome: null }] },
    20,
  );
  const both =
    (absent: string) =>
    ({ id }: Record<string, string>) => ({ id, outcome: 'Yes', absent });
  await bringBack((await exportList(4)).map(both('Pending')));
  const review = await bringBack((await exportList(4, {})).map(both('No')), { reader: 'Bo' });
  expect(review).toMatchObject({ problemCount: 0, passedOverCount: 4 });
  expect((await results()).agreement).toMatchObject({ cases: 4, agreed: 4 });
});

it('figures that were shown before a pick are not shown again after it', async () => {
  const { workbench, project, exportList, bringBack, answer, results } = await labelledAudit(40);
  await bringBack(
    (await exportList(5, {})).map(({ id }) => answer(id)),
    { reader: 'Bo' },
  );
  expect((await results()).agreement?.unread).toBe(0);
  expect(await workbench.call('labels.next', { project, count: 7, second: {} })).toHaveLength(7);
  expect((await results()).agreement?.unread).toBe(7);
});

it('one label of a batch can be taken back alone, and a correction outlasts the batch', async () => {
  const { workbench, project, audit } = await labelledAudit(12);
  const { head } = await workbench.call('project.view', { project });
  await workbench.call('labels.correct', { project, row: 3, outcome: null, reason: 'Wrong file' });
  expect(await workbench.call('labels.next', { project, count: 5 })).toMatchObject([{ id: 'P3' }]);
  await workbench.call('labels.correct', { project, row: 4, outcome: 'positive', reason: 'Late record' });
  await workbench.call('labels.undo', { project, entry: head.entry });
  expect((await audit()).tally).toMatchObject({ open: 11, undone: 11 });
  await workbench.call('labels.undo', { project });
  expect((await audit()).tally).toMatchObject({ open: 12, random: 0, chosen: 0 });
});
