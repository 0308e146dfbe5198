import fc from 'fast-check';
import { expect, it } from 'vitest';
import { chartTable } from '../../../shared/presentation/charts/chart-table';
import type { Evidence } from '../../../shared/report';
import { settingsSchema } from '../../../shared/settings';
import { reportContent } from '../../../src-main/report/content/sections';
import { evidenceOf, linesOf, loanRows, loanSettings, type People } from '../../support/evidence';

const LEGAL_CONCLUSION = /\b(un)?(fair|lawful)\b|\b(non-?)?complian|\bdiscriminat|\billegal|\bviolat/i;

function reportSections(evidence: Evidence) {
  const { cover, sections } = reportContent(evidence, null);
  return [...cover.parts, ...sections];
}

function textOf(evidence: Evidence): Record<string, string> {
  return Object.fromEntries(
    reportSections(evidence).map(({ title, blocks }) => [title, linesOf(blocks).join('\n')]),
  );
}

function expectSound(evidence: Evidence): void {
  const blocks = reportSections(evidence).flatMap((section) => section.blocks);
  const text = linesOf(blocks).join('\n');
  const broken =
    /NaN|Infinity|\bnull\b|\[object|undefined(%| points)|\.\.|\b1 (cases|labels|rows|people|groups)\b/;
  expect(text.split('\n').filter((line) => broken.test(line))).toEqual([]);
  expect(text).not.toMatch(LEGAL_CONCLUSION);
  expect(text + JSON.stringify(evidence)).not.toMatch(/CASE-|PRIVATE-/);
  for (const block of blocks) {
    if (block.type !== 'table' && block.type !== 'chart') continue;
    const { title, columns, rows } = block.type === 'table' ? block.table : chartTable(block.chart);
    expect(new Set(rows.map((row) => row.length)), title).toEqual(new Set([columns.length]));
  }
}

it('is sound for small and lopsided audits: no broken figure, empty table, legal conclusion or case’s data', async () => {
  const count = fc.constantFrom(0, 0, 1, 2, 25);
  const people = fc.array(
    fc.tuple(fc.constantFrom('A', 'B', 'C', ''), fc.constantFrom(0.1, 0.4, 0.9), count, count, count),
    { maxLength: 7 },
  );
  const choices = fc.record({
    scope: fc.constantFrom('process', 'file'),
    labelled: fc.constantFrom('all', 'some', 'none', 'approved'),
    task: fc.constantFrom('fairness', 'fairness', 'estimate-confusion'),
  });
  await fc.assert(
    fc.asyncProperty(people, choices, async (drawn, { scope, labelled, task }) => {
      const known = ([group, score, events, nonEvents, unlabelled = 0]: People): People =>
        labelled === 'none' || (labelled === 'approved' && score > 0.5)
          ? [group, score, 0, 0, events + nonEvents + unlabelled]
          : [group, score, events, nonEvents, labelled === 'all' ? 0 : unlabelled];
      const settings = loanSettings('A', {
        // Counting needs no sampler, which keeps forty audits quick.
        analysis: { scope, method: labelled === 'all' ? 'robust' : 'counts' },
        observable: labelled === 'approved' ? 'favourable' : 'all',
        labelling: { question: { task } },
      });
      const everyone: People[] = [['A', 0.2, 1, 1], ...drawn];
      expectSound(await evidenceOf(loanRows(everyone.map(known)), settings));
    }),
    { seed: 6, numRuns: 40, endOnFailure: true },
  );
});

it('discloses the amendments, the lost files and what the labeller saw', async () => {
  const rows = loanRows(
    ['North', 'South'].flatMap((group): People[] => [
      [group, 0.2, 0, 0, 30],
      [group, 0.8, 0, 0, 30],
    ]),
  );
  const settings = loanSettings('North', { labelling: { visibleColumns: ['score'] } });
  const cases = rows
    .map(({ id }, row) => ({ row, id: String(id), origin: 'chosen' as const }))
    .filter(({ row }) => row % 3 === 0);
  const answers = cases.map(({ row, id }) =>
    row >= 111
      ? { row, id, skipped: 'not-found' as const, note: 'PRIVATE-note' }
      : { row, id, outcome: row % 2 ? 'positive' : 'negative' },
  );
  const evidence = await evidenceOf(rows, settings, [
    { kind: 'picked', cases },
    { kind: 'answered', answers, from: 'keyboard' },
    {
      kind: 'settings',
      settings: settingsSchema.parse({ ...settings, analysis: { tolerance: 0.1 } }),
      reason: 'Agreed with the bank',
    },
  ]);
  expectSound(evidence);
  const text = textOf(evidence);
  expect(text['What was audited']).toContain('The plan has 1 amendment');
  expect(text['The plan']).toMatch(/\| 37 \| Tolerance.* \| Agreed with the bank/);
  expect(text['How the labels were obtained']).toContain('South | 20 | 17 | 3 | 15.0% | 0');
  expect(text['How the labels were obtained']).toContain('Labelling is not blind');
  expect(text['Method and diagnostics']).toMatch(
    /R-hat \| 1\.0[^]*By group, no model-free interval disagrees/,
  );
  expect(text.Limits).toContain('could not be labelled');
});

it('puts a doubt before the findings that it is about', async () => {
  const reversed = ['North', 'South'].flatMap((group): People[] => [
    [group, 0.2, 45, 5],
    [group, 0.8, 5, 45],
  ]);
  const evidence = await evidenceOf(loanRows(reversed), loanSettings('North'));
  const doubt = evidence.warnings.find(({ code }) => code === 'score-direction');
  const { Findings } = textOf(evidence);
  expect(Findings.slice(0, Findings.indexOf(', by group |'))).toContain(doubt?.message);
});

it('gives no overall accuracy where only the approved have outcomes, though nobody said so', async () => {
  const people = ['North', 'South'].flatMap((group): People[] => [
    [group, 0.2, 10, 70],
    [group, 0.8, 0, 0, 60],
  ]);
  const text = textOf(await evidenceOf(loanRows(people), loanSettings('North')));
  expect(text['How often is the model wrong, and for whom?']).toContain('Worst and best cases');
  expect(Object.values(text).join()).not.toContain('The model is right in');
});

it('reports no figure for a classifier with no labels', async () => {
  const rows = ['a', 'b', 'b'].map((predicted) => ({ predicted, confidence: 0.7 }));
  const prediction = { form: 'top-class', predicted: 'predicted', confidence: 'confidence' } as const;
  const text = textOf(await evidenceOf(rows, { mapping: { kind: 'classes', prediction } }));
  expect(text.Findings).toContain('there are no findings');
  expect(text.Findings).not.toContain('%');
  expect(Object.keys(text)).not.toContain('Accuracy');
});

it('assesses many classes, worst first, and says that its tables are cut', async () => {
  const rows = Array.from({ length: 2000 }, (_, row) => {
    const [predicted, turn] = [row % 50, Math.floor(row / 50)];
    const isWrong = predicted === 7 ? turn % 4 > 0 : turn % 10 === 0;
    return { predicted: `c${predicted}`, confidence: 0.95, truth: `c${(predicted + Number(isWrong)) % 50}` };
  });
  const prediction = { form: 'top-class', predicted: 'predicted', confidence: 'confidence' } as const;
  const evidence = await evidenceOf(rows, { mapping: { kind: 'classes', prediction, truth: 'truth' } });
  expectSound(evidence);
  const text = textOf(evidence);
  expect(text.Findings).toContain('By predicted class | The model is least accurate for “c7”');
  expect(text.Findings).toContain('overconfident: its mean confidence is 95.0%');
  expect(text.Accuracy).toContain('the first 20 of 50 rows');
  expect(text.Confusion).toContain('c7 | c8 | 30 |');
});
