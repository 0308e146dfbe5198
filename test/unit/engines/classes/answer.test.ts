import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { answerQuestion, compareSlices } from '../../../../src-main/engines/classes/answer';
import { classCases, classInput, rowsOf } from '../../../support/class-cases';

/** a is the least accurate, b the least calibrated, and c, the most accurate, makes the dear mistakes. */
const ROWS = [
  ...rowsOf('a', 0.5, { a: 50, b: 50 }),
  ...rowsOf('b', 0.99, { b: 70, a: 30 }),
  ...rowsOf('c', 0.9, { c: 90, a: 10 }),
];
const costs = {
  classes: ['a', 'b', 'c'],
  values: [
    [0, 1, 20],
    [1, 0, 1],
    [1, 1, 0],
  ],
};
const FULL = classInput(classCases(ROWS), { options: { costs, prior: 'uniform' } });
const ranking = (task, top = 1) => ({ task, by: null, top });

describe('a ranking', () => {
  it.each([
    ['least-accurate', 'a'],
    ['most-accurate', 'c'],
    ['least-calibrated', 'b'],
    ['most-costly', 'c'],
  ])('of the %s is certain on a fully labelled file', (task, name) => {
    const answer = answerQuestion(FULL, ranking(task));
    expect(answer).toMatchObject({ certainty: 1, settled: true });
    expect(answer.leaders[0]).toEqual({ name, probability: 1 });
  });

  it('names the worst m', () => {
    const { leaders } = answerQuestion(FULL, ranking('least-accurate', 2));
    expect(leaders.map(({ name, probability }) => [name, probability])).toEqual([
      ['a', 1],
      ['b', 1],
      ['c', 0],
    ]);
  });

  it('is settled by a tie that no label could break', () => {
    const tied = classCases([...rowsOf('a', 0.7, { a: 3, b: 1 }), ...rowsOf('b', 0.7, { b: 6, a: 2 })]);
    const { leaders, settled } = answerQuestion(classInput(tied), ranking('least-accurate'));
    expect(settled).toBe(true);
    expect(leaders.map(({ probability }) => probability)).toEqual([0.5, 0.5]);
  });

  it('is not settled while a confident class has never been checked', () => {
    const answerWith = (checked) => {
      const cases = classCases([...ROWS, ...rowsOf('d', 0.9999, { d: checked }, 100 - checked)]);
      return answerQuestion(classInput(cases, { origin: 'chosen' }), ranking('least-accurate', 2));
    };
    expect(answerWith(0).settled).toBe(false);
    expect(answerWith(10).settled).toBe(true);
  });
});

describe('a comparison', () => {
  it('has the three probabilities that integration gives', () => {
    const cases = classCases([...rowsOf('a', 0.7, { a: 14, b: 6 }), ...rowsOf('b', 0.7, { b: 15, a: 5 })]);
    const found = compareSlices(classInput(cases, { options: { prior: 'uniform' } }), {
      by: null,
      first: 'a',
      second: 'b',
    });
    const grid = Array.from({ length: 2000 }, (_, step) => (step + 0.5) / 2000);
    const below = (edge) =>
      grid.reduce((sum, x) => sum + jStat.beta.pdf(x, 16, 6) * jStat.beta.cdf(x + edge, 15, 7), 0) /
      grid.length;
    expect(Math.abs(found.pBelow - below(-0.05))).toBeLessThan(0.02);
    expect(Math.abs(found.pAbove - (1 - below(0.05)))).toBeLessThan(0.02);
    expect(found.pBelow + found.pWithin + found.pAbove).toBeCloseTo(1, 12);
    expect(found.verdict).toBe('inconclusive');
  });
});

describe('an estimate', () => {
  it('is settled once its margin is within the tolerance', () => {
    const cases = classCases([...rowsOf('a', 0.7, { a: 70, b: 30 }, 900)]);
    const answerAt = (tolerance) =>
      answerQuestion(classInput(cases, { analysis: { tolerance } }), { task: 'estimate-accuracy', by: null });
    const halfWidth = (jStat.beta.inv(0.975, 71.4, 30.6) - jStat.beta.inv(0.025, 71.4, 30.6)) / 2;
    expect(answerAt(0.05).margin).toBeCloseTo(halfWidth, 5);
    expect([0.05, 0.1].map((tolerance) => answerAt(tolerance).settled)).toEqual([false, true]);
  });
});

describe('a question that the file cannot answer', () => {
  it.each([
    [ranking('least-accurate', 4), /only 3 to rank/],
    [{ ...ranking('least-accurate'), by: 'race' }, /no attribute named "race"/],
    [{ task: 'compare', by: null, first: 'a', second: 'a' }, /with itself/],
    [
      { task: 'compare', by: null, first: 'a', second: 'z' },
      /No row is predicted as "z". Choose one of "a", "b", "c"/,
    ],
  ])('is refused with its cause', (question, message) => {
    expect(() => answerQuestion(FULL, question)).toThrow(message);
  });

  it('includes calibration where no confidence is stated', () => {
    const input = classInput({ ...classCases(ROWS), confidence: null });
    expect(() => answerQuestion(input, ranking('least-calibrated'))).toThrow(/states no probabilities/);
  });
});
