import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { answerQuestion, compareSlices } from '../../../../src-main/engines/findings/answer';
import { answerSentence, settledSentence } from '../../../../shared/presentation/answer';
import { chanceLowest } from '../../../../src-main/engines/figures/ranks';
import { classCases, classFit, rowsOf } from '../../../support/class-cases';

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
const FULL = classFit(classCases(ROWS), { options: { costs, prior: 'uniform' } });
const ranking = (task, top = 1) => ({ task, by: null, top });
const SETTINGS = { mapping: { kind: 'classes' }, analysis: FULL.analysis };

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
    const answer = answerQuestion(classFit(tied), ranking('least-accurate'));
    expect(answer).toMatchObject({ settled: true, certainty: 0.5, tied: ['a', 'b'] });
    expect(answer.leaders.map(({ probability }) => probability)).toEqual([0.5, 0.5]);
    expect(answerSentence(answer, SETTINGS)).toMatch(/a. and .b. are tied/);
  });

  it('is settled by such a tie for its last place, while other classes have cases left', () => {
    const cases = classCases([
      ...rowsOf('a', 0.7, { a: 2, b: 8 }),
      ...rowsOf('b', 0.7, { b: 5, a: 5 }),
      ...rowsOf('c', 0.7, { c: 10, a: 10 }),
      ...rowsOf('d', 0.7, { d: 30 }, 10),
    ]);
    const answer = answerQuestion(classFit(cases, { origin: 'random' }), ranking('least-accurate', 2));
    expect(answer).toMatchObject({ settled: true, certainty: 0.5, tied: ['b', 'c'] });
    expect(answerSentence(answer, SETTINGS)).toMatch(
      /includes .a.\. For the rest of it, .b. and .c. are tied/,
    );
  });

  it('is as certain as its leader is likely, where a tie is likely but labels could break it', () => {
    const cases = classCases(['a', 'b', 'c'].flatMap((name) => rowsOf(name, 1, { [name]: 20 }, 80)));
    const { certainty, leaders, settled, tied } = answerQuestion(classFit(cases), ranking('least-accurate'));
    expect(certainty).toBeCloseTo(leaders[0].probability, 9);
    expect([settled, tied]).toEqual([false, []]);
  });

  it('gives two places among four that are level a chance of one in six', () => {
    const draws = [0, 1, 1, 1, 1, 2].map((value) => Float64Array.of(value));
    expect(chanceLowest(draws, new Set([0, 1, 2]))).toBeCloseTo(1 / 6, 12);
    expect(chanceLowest(draws, new Set([1, 2, 3]))).toBe(0);
  });

  it('is not settled while a confident class has never been checked', () => {
    const answerWith = (checked) => {
      const cases = classCases([...ROWS, ...rowsOf('d', 0.9999, { d: checked }, 100 - checked)]);
      return answerQuestion(classFit(cases, { origin: 'chosen' }), ranking('least-accurate', 2));
    };
    expect(answerWith(0).settled).toBe(false);
    // To displace b, at 0.7, it would be wrong in a third of its other rows. Five checks miss that one time in seven.
    expect(answerWith(5)).toMatchObject({ settled: false, unexamined: ['d'] });
    expect(answerWith(15).settled).toBe(true);
  });

  it('is not settled by a class’s doubtful cases, while its sure ones could hide as many mistakes', () => {
    const answerWith = (checked) => {
      const cases = classCases([
        ...rowsOf('a', 0.9, { a: 900, b: 100 }),
        ...rowsOf('b', 0.5, { b: 10, a: 10 }),
        ...rowsOf('b', 0.9999, { b: checked }, 980 - checked),
      ]);
      return answerQuestion(classFit(cases, { origin: 'chosen' }), ranking('least-accurate'));
    };
    expect(answerWith(10)).toMatchObject({ settled: false, unexamined: ['b'] });
    expect(answerWith(60).settled).toBe(true);
  });
});

describe('a comparison', () => {
  it.each([
    ['the uniform prior', 10, 1],
    ['Jeffreys’ prior, once all is labelled', 0, 0.5],
  ])('has the three probabilities that integration gives under %s', (_, left, prior) => {
    const cases = classCases([
      ...rowsOf('a', 0.7, { a: 14, b: 6 }, left),
      ...rowsOf('b', 0.7, { b: 15, a: 5 }, left),
    ]);
    const found = compareSlices(
      classFit(cases, { options: { prior: 'uniform' }, analysis: { method: 'counts' } }),
      {
        by: null,
        first: 'a',
        second: 'b',
      },
    );
    const grid = Array.from({ length: 2000 }, (_, step) => (step + 0.5) / 2000);
    const below = (edge) =>
      grid.reduce(
        (sum, x) =>
          sum + jStat.beta.pdf(x, 15 + prior, 5 + prior) * jStat.beta.cdf(x + edge, 14 + prior, 6 + prior),
        0,
      ) / grid.length;
    expect(Math.abs(found.pBelow - below(-0.05))).toBeLessThan(0.002);
    expect(Math.abs(found.pAbove - (1 - below(0.05)))).toBeLessThan(0.002);
    expect(found.pBelow + found.pWithin + found.pAbove).toBeCloseTo(1, 12);
    expect(found.verdict).toBe('inconclusive');
  });
});

describe('an estimate', () => {
  it('is settled once its margin is within the tolerance', () => {
    const cases = classCases([...rowsOf('a', 0.7, { a: 70, b: 30 }, 900)]);
    const answerAt = (tolerance) =>
      answerQuestion(classFit(cases, { analysis: { tolerance, method: 'counts' } }), {
        task: 'estimate-accuracy',
        by: null,
      });
    const halfWidth = (jStat.beta.inv(0.975, 71.4, 30.6) - jStat.beta.inv(0.025, 71.4, 30.6)) / 2;
    expect(answerAt(0.05).margin).toBeCloseTo(halfWidth, 5);
    expect([0.05, 0.1].map((tolerance) => answerAt(tolerance).settled)).toEqual([false, true]);
  });
});

describe('a model that is sure of itself', () => {
  const inputWith = (labels, method = 'counts') =>
    classFit(
      classCases([
        ...rowsOf('a', 1, { a: 40 }, 460),
        ...rowsOf('b', 1, { b: labels }, 500 - labels),
        ...rowsOf('c', 1, { a: 3 }),
      ]),
      { origin: 'random', analysis: { method } },
    );
  const comparison = { task: 'compare', by: null, first: 'a', second: 'b' };

  it.each([
    { task: 'estimate-accuracy', by: null },
    { task: 'estimate-confusion' },
    comparison,
    ranking('least-accurate'),
  ])('settles $task only once each class has ten labels, or has run out', (question) => {
    const [early, later] = [9, 10].map((labels) => answerQuestion(inputWith(labels), question));
    expect(early).toMatchObject({ settled: false, unexamined: ['b'] });
    expect(settledSentence(early, SETTINGS)).toMatch(/b. has too few labels/);
    expect(later).toMatchObject({ settled: true, unexamined: [] });
  });

  it('needs labels enough, under the learned model, to show that neither of two is five points worse', () => {
    // A class that is wrong once in twenty passes n checks with chance 0.95^n, which is 0.02 at 77.
    const answerWith = (labels) => {
      const rows = [...rowsOf('a', 1, { a: 200 }, 9800), ...rowsOf('b', 1, { b: labels }, 10_000 - labels)];
      return answerQuestion(classFit(classCases(rows), { origin: 'random' }), comparison);
    };
    expect(answerWith(70)).toMatchObject({
      comparison: { verdict: 'within' },
      unexamined: ['b'],
      settled: false,
    });
    expect(answerWith(85)).toMatchObject({ unexamined: [], settled: true });
  });

  it('gets no verdict on its word alone', () => {
    const [early, later] = [0, 10].map((labels) => compareSlices(inputWith(labels), comparison));
    expect(early.pWithin).toBeGreaterThan(0.95);
    expect([early.verdict, later.verdict]).toEqual(['inconclusive', 'within']);
  });
});

describe('a question that the file cannot answer', () => {
  it.each([
    [ranking('least-accurate', 4), /only 3 to rank/],
    [{ ...ranking('least-accurate'), by: 'race' }, /no attribute named "race"/],
    [{ task: 'compare', by: null, first: 'a', second: 'a' }, /with itself/],
    [
      { task: 'compare', by: null, first: 'a', second: 'z' },
      /No row is predicted as "z". Choose one of "a", "b" and "c"/,
    ],
  ])('is refused with its cause', (question, message) => {
    expect(() => answerQuestion(FULL, question)).toThrow(message);
  });

  it('includes calibration where no confidence is stated', () => {
    const input = classFit({ ...classCases(ROWS), confidence: null });
    expect(() => answerQuestion(input, ranking('least-calibrated'))).toThrow(/states no probabilities/);
  });
});
