import { describe, expect, it } from 'vitest';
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
  const { attributes, openVerdicts } = analyseFairness({ ...input, unanswered: cells }, 'quick');
  return { ...attributes[0].groups[1].gaps, openVerdicts };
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
    expect(answered).toMatchObject({ ppv: { verdict, firm: true }, openVerdicts: 0 });
    expect(judge(eventsInB, tolerance, unanswered).ppv).toEqual(answered.ppv);
  });

  it.each([
    ['the group', { 3: 200 }],
    ['the reference', { 1: 200 }],
  ])('take away firm and nothing else, when those in %s could overturn it', (_, unanswered) => {
    const { ppv, favourableRate, openVerdicts } = judge(eventsInB, tolerance, unanswered);
    expect(ppv).toEqual({ ...answered.ppv, firm: false });
    expect([favourableRate.firm, openVerdicts]).toEqual([true, 1]);
  });
});
