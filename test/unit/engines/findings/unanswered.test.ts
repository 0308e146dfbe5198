import { describe, expect, it } from 'vitest';
import { answerQuestion } from '../../../../src-main/engines/findings/answer';
import { classCases, classFit, rowsOf } from '../../../support/class-cases';
import { analyseFairness, casesOfBlocks, fairnessInput } from '../../../support/fairness-inputs';

/** Of each group's 200 labels among the flagged, 160 are events in A. Cells 1 and 3 are the flagged of A and of B. */
function judge(eventsInB: number, tolerance: number, unanswered: Record<number, number>) {
  const cases = casesOfBlocks([
    ['A', 0.7, 160, 40, 2000],
    ['A', 0.3, 20, 80, 2000],
    ['B', 0.7, eventsInB, 200 - eventsInB, 2000],
    ['B', 0.3, 20, 80, 2000],
  ]);
  const input = fairnessInput(cases, {
    origin: 'chosen',
    analysis: { tolerance },
    plan: { labelBudget: 600, primaryFigures: ['favourableRate', 'ppv'] },
  });
  const cells = Object.entries(unanswered).flatMap(([cell, count]) => Array(count).fill(Number(cell)));
  const { attributes, openVerdicts, warnings } = analyseFairness({ ...input, unanswered: cells }, 'quick');
  return {
    ...attributes[0].groups[1].gaps,
    openVerdicts,
    doubt: warnings.find(({ code }) => code === 'unanswered-cases'),
  };
}

describe.each([
  ['gap', 100, 0.05],
  ['within', 160, 0.15],
])('answers that were withheld or not found, beside a firm %s', (verdict, eventsInB, tolerance) => {
  const answered = judge(eventsInB, tolerance, {});

  it.each([
    ['a few', { 1: 2, 3: 2 }],
    ['on a side that the figure does not use', { 0: 300, 2: 300 }],
  ])('change nothing when they are %s', (_, unanswered) => {
    expect(answered).toMatchObject({ ppv: { verdict, firm: true }, openVerdicts: 0, doubt: undefined });
    expect(judge(eventsInB, tolerance, unanswered).ppv).toEqual(answered.ppv);
  });

  it.each([
    ['the group', { 3: 200 }],
    ['the reference', { 1: 200 }],
  ])('take away firm and nothing else, when those in %s could overturn it', (_, unanswered) => {
    const { ppv, favourableRate, openVerdicts, doubt } = judge(eventsInB, tolerance, unanswered);
    expect(ppv).toEqual({ ...answered.ppv, firm: false, overturnable: true });
    expect(doubt.message).toMatch(/“B”.* would be firm, but 200 cases/);
    expect([favourableRate.firm, openVerdicts]).toEqual([true, 1]);
  });
});

describe.each([
  { task: 'least-accurate', by: null, top: 1 },
  { task: 'compare', by: null, first: 'a', second: 'b' },
] as const)('cases not answered, beside a settled $task', (question) => {
  /** a is right in 60% of its cases. Every labelled case of b is right, and the unlabelled were all asked for. */
  function answerWithout(missing: number, wereAsked = true) {
    const cases = classCases([
      ...rowsOf('a', 0.7, { a: 240, b: 160 }),
      ...rowsOf('b', 0.9, { b: 400, a: missing }),
    ]);
    const fit = classFit(cases, { keep: (row) => row < 800, origin: 'chosen' });
    const cell = fit.pool.cells.findIndex(({ predicted }) => predicted === 1);
    return answerQuestion({ ...fit, unanswered: Array(wereAsked ? missing : 0).fill(cell) }, question);
  }

  it('unsettle it only when they are enough to overturn it', () => {
    expect(answerWithout(5)).toMatchObject({ settled: true });
    expect(answerWithout(300, false)).toMatchObject({ settled: true });
    expect(answerWithout(300)).toMatchObject({ settled: false, overturnable: true });
  });
});
