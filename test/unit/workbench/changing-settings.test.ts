import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LOAN_SETTINGS } from '../../support/loan-file';
import { startLoanAudit } from '../../support/workbench';

const { mapping } = LOAN_SETTINGS;

async function startAudit(choices = {}) {
  const started = await startLoanAudit(choices);
  const { workbench, project, folder } = started;
  const file = join(folder, 'answers.csv');
  const preview = (text: string) => {
    writeFileSync(file, text);
    return workbench.call('labels.previewReturned', { project, file });
  };
  const apply = async (text: string) =>
    workbench.call('labels.applyReturned', { project, file, sha256: (await preview(text)).sha256 });
  const warnings = async () => {
    const results = await workbench.call('results.fairness', { project });
    return Object.fromEntries(results.warnings.map(({ code, message }) => [code, message]));
  };
  return { ...started, preview, apply, warnings };
}

describe('a change of settings', () => {
  it('cannot turn returned labels into their opposite', async () => {
    const coded = (positive: string) => ({
      mapping: { ...mapping, outcome: { column: 'outcome', positive } },
    });
    const { workbench, project, apply, amend } = await startAudit({
      supplies: ({ id }) => id > 'L00200',
      settings: { ...LOAN_SETTINGS, ...coded('0') },
    });
    const { head } = await apply('id,outcome\nL00001,0\n');
    await expect(amend(coded('1'))).rejects.toThrow(`Take back entry ${head.entry} `);
    await workbench.call('labels.undo', { project, entry: head.entry });
    expect((await amend(coded('1'))).audit.plan.amendments).toHaveLength(1);
  });

  it('cannot send the answers of a batch to other cases', async () => {
    const { workbench, project, preview, amend } = await startAudit();
    const [{ id, row }] = await workbench.call('labels.next', { project, count: 1 });
    await amend({ mapping: { ...mapping, id: null } });
    expect((await preview(`id,outcome\n${id},1\n`)).problems[0].problem).toMatch(
      /before the identifier column was changed/,
    );
    expect(await preview(`id,outcome\n${row + 1},1\n`)).toMatchObject({ problemCount: 0, unrequested: 0 });
  });

  it('still counts the cases that it leaves out, and the labels that the file contradicts', async () => {
    const { loans, labelNext, apply, preview, amend, warnings } = await startAudit();
    const [first, ...others] = await labelNext(3);
    const spare = loans.find(({ id }) => ![first, ...others].some((picked) => picked.id === id));
    await apply(`id,outcome\n${spare.id},${Number(!spare.defaulted)}\n`);
    const exclusions = [first.id, 'L00299'].map((value) => ({
      column: 'loan',
      test: 'is',
      value,
      reason: 'Odd',
    }));
    await amend({ exclusions });
    expect((await preview('id,outcome\nL00299,1\n')).excluded).toBe(1);
    const { audit } = await amend({ mapping: { ...mapping, outcome: { column: 'truth' } } }, '', 'same');
    expect(audit.tally).toMatchObject({ leftOut: 1, overruling: 1 });
    expect((await warnings())['overruled-outcomes']).toMatch(/^For 1 case,/);
  });
});

describe('a newly described outcome', () => {
  const reworded = (event: string) => ({ mapping: { ...mapping, event } });

  async function startLabelled() {
    const started = await startAudit();
    const cases = await started.labelNext(8);
    const counts = async () =>
      (
        await started.workbench.call('results.fairness', { project: started.project })
      ).attributes[0].groups.map(({ counts }) => counts);
    return { ...started, cases, counts, before: await counts() };
  }

  it('must say what the labels mean, once there are any', async () => {
    const { amend, labelNext } = await startAudit();
    await amend(reworded('fail to pay'));
    await labelNext(1);
    for (const change of [
      reworded('repay'),
      { mapping: { ...mapping, event: 'fail to pay', outcome: { column: 'truth' } } },
      { plan: { outcomeDefinition: '30 days late' } },
    ])
      await expect(amend(change)).rejects.toMatchObject({ details: { setting: 'meaning' } });
    await expect(amend({ analysis: { seed: 2 } }, '', 'opposite')).rejects.toThrow(/only with a change/);
  });

  it('keeps the labels, or turns them round, and lists which', async () => {
    const { workbench, project, amend, counts, before } = await startLabelled();
    await amend(reworded('fail to pay'), '', 'same');
    expect(await counts()).toEqual(before);
    const { audit } = await amend(reworded('repay'), '', 'opposite');
    expect(await counts()).toEqual(before.map(({ tp, fp, tn, fn }) => ({ tp: fp, fp: tp, tn: fn, fn: tn })));
    expect(audit.plan.amendments.map(({ changes }) => changes.at(-1))).toEqual([
      expect.stringContaining('same meaning'),
      expect.stringContaining('opposite'),
    ]);
    const { lines } = await workbench.call('trail.page', { project, offset: 0, count: 1 });
    expect(lines[0].description).toContain('opposite');
  });

  it('sets the labels aside for a new question, and brings them back with the old one', async () => {
    const { workbench, project, amend, labelNext, cases, counts, before } = await startLabelled();
    const { audit } = await amend(reworded('go bankrupt'), '', 'new-question');
    expect(audit.tally).toMatchObject({ random: 0, chosen: 0, open: 8 });
    await expect(workbench.call('labels.undo', { project })).rejects.toThrow(/no label/);
    expect(await labelNext(2)).toEqual(cases.slice(0, 2));
    const back = await amend(reworded('default'), '', 'new-question');
    expect(back.audit.plan.amendments.at(-1).changes.at(-1)).toContain('8 labels back in use');
    expect([back.audit.tally.open, await counts()]).toEqual([0, before]);

    await amend(reworded('go bust'), '', 'new-question');
    const again = await amend(reworded('default'), '', 'opposite');
    expect(again.audit.plan.amendments.at(-1).changes.join()).not.toContain('opposite');
    expect(await counts()).toEqual(before);
  });
});

it('names the group whose answers were withheld, in the results and not to the labeller', async () => {
  const { workbench, project, loans, audit, outcomeOf, apply, warnings } = await startAudit();
  const cases = await workbench.call('labels.next', { project, count: 60 });
  const withheld = cases.filter(({ row }) => loans[row].sex === 'Female').slice(0, 8);
  const answersTo = (some) =>
    `id,outcome\n${some.map(({ id, row }) => `${id},${outcomeOf(row)}`).join('\n')}`;
  await apply(answersTo(cases.filter((each) => !withheld.includes(each))));
  expect((await warnings())['unanswered-cases']).toMatch(/^8 of the 60 .* “Female” \(sex\): 8 of/);
  expect((await audit()).warnings).toEqual([]);
  await apply(answersTo(withheld));
  expect(await warnings()).not.toHaveProperty('unanswered-cases');
});

it("reads a returned file by the project's own identifier column", async () => {
  const { preview } = await startAudit();
  expect(await preview('id,loan,outcome\n1,L00009,1\n')).toMatchObject({ problemCount: 0, unrequested: 1 });
});
