import fc from 'fast-check';
import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { shiftCost } from '../../../../src-main/engines/figures/cost-matrix';
import { assess } from '../../../../src-main/engines/findings/assessment';
import { binaryCases } from '../../../support/binary-cases';
import { classCases, classFit, rowsOf, syntheticClassCases } from '../../../support/class-cases';

/** Predicted a: 6 right, 3 really b and 1 really c, of 10 labelled in 40. Predicted b: 9 of 10 in 40. Nothing is predicted c. */
const SAMPLE = classCases([
  ...rowsOf('a', 0.8, { a: 6, b: 3, c: 1 }, 30),
  ...rowsOf('b', 0.95, { b: 9, a: 1 }, 30),
]);
const COSTS = {
  classes: ['c', 'a', 'b'],
  values: [
    [0, 10, 1],
    [1, 0.5, 1],
    [1, 2, 0],
  ],
};

function assessSample(choices = {}) {
  return assess(
    classFit(SAMPLE, { origin: 'random', ...choices, analysis: { method: 'counts', ...choices.analysis } }),
  );
}

function expectBeta(estimate, a, b, mean = a / (a + b)) {
  expect(estimate.mean).toBeCloseTo(mean, 9);
  expect(estimate.lower).toBeCloseTo(jStat.beta.inv(0.025, a, b), 5);
  expect(estimate.upper).toBeCloseTo(jStat.beta.inv(0.975, a, b), 5);
}

function integrate(f, steps = 4000) {
  return Array.from({ length: steps }, (_, step) => f((step + 0.5) / steps)).reduce((a, b) => a + b) / steps;
}

describe('a random sample, by the estimator `counts`', () => {
  it.each([
    ['informative', 2, 7.6, 4.4],
    ['informative', 10, 14, 6],
    ['uniform', 2, 7, 5],
  ])('gives a class its Beta under the %s prior of strength %d', (prior, strength, a, b) => {
    expectBeta(assessSample({ options: { prior, strength } }).classes[0].accuracy, a, b);
  });

  it('gives the whole pool and each bin one Beta', () => {
    const { accuracy, reliability } = assessSample();
    expectBeta(accuracy, 15 + 1.75, 5 + 0.25);
    expect(reliability.map(({ rows }) => rows)).toEqual([0, 0, 0, 0, 0, 0, 0, 40, 0, 40]);
    expectBeta(reliability[7].accuracy, 7.6, 4.4);
    expect(reliability[8].accuracy).toBeNull();
  });

  it('gives the ECE that integration gives', () => {
    const gap = (a, b, confidence) => integrate((x) => Math.abs(x - confidence) * jStat.beta.pdf(x, a, b));
    const { ece, classes, observedEce } = assessSample({ options: { prior: 'uniform' } });
    expect(classes[0].ece.mean).toBeCloseTo(gap(7, 5, 0.8), 2);
    expect(ece.mean).toBeCloseTo((gap(7, 5, 0.8) + gap(10, 2, 0.95)) / 2, 2);
    expect(observedEce).toBeCloseTo((0.2 + 0.05) / 2, 8);
  });

  it('gives the chance of being worst in the file that summation gives', () => {
    const { classes } = assessSample({ options: { prior: 'uniform' } });
    // Each class has 30 rows left, whose right ones are beta-binomial. A tie is shared.
    const chance = (right, a, b) =>
      jStat.combination(30, right) * Math.exp(jStat.betaln(a + right, b + 30 - right) - jStat.betaln(a, b));
    let lower = 0;
    for (let a = 0; a <= 30; a++)
      for (let b = 0; b <= 30; b++)
        lower += (chance(a, 7, 5) * chance(b, 10, 2) * (1 + Math.sign(9 + b - (6 + a)))) / 2;
    expect(Math.abs(classes[0].rank.pWorst - lower)).toBeLessThan(0.012);
    expect(classes[1].rank.pBest).toBeCloseTo(classes[0].rank.pWorst, 12);
  });

  it('gives each entry of the confusion matrix as the rate of mistakes times its share of them', () => {
    const { confusion } = assessSample({ options: { prior: 'uniform' } }).classes[0];
    expect(confusion.map(({ truth, count }) => [truth, count])).toEqual([
      ['a', 6],
      ['b', 3],
      ['c', 1],
    ]);
    // The rate of mistakes is Beta(5, 7), and they divide as Dirichlet(4, 2).
    expectBeta(confusion[0], 7, 5);
    const below = (edge, a, b) =>
      integrate((rate) => jStat.beta.pdf(rate, 5, 7) * jStat.beta.cdf(Math.min(1, edge / rate), a, b), 400);
    for (const { count, mean, lower, upper } of confusion.slice(1)) {
      expect(mean).toBeCloseTo(((5 / 12) * (count + 1)) / 6, 9);
      expect(Math.abs(below(lower, count + 1, 5 - count) - 0.025)).toBeLessThan(0.01);
      expect(Math.abs(below(upper, count + 1, 5 - count) - 0.975)).toBeLessThan(0.01);
    }
  });

  it('prices a prediction down its column of the cost matrix, matching classes by name', () => {
    const { expectedCost } = assessSample({ options: { prior: 'uniform', costs: COSTS } }).classes[0];
    // The prior price of a mistake, 6, falls by what the five labelled mistakes saved, 8, shared among six.
    const exact = (7 / 12) * 0.5 + (5 / 12) * ((3 * 2 + 10 + 2 * (6 - 8 / 6)) / 6);
    expect(Math.abs(expectedCost.mean - exact)).toBeLessThan(0.03);
  });

  it('completes the file with a beta-binomial in scope file', () => {
    const { accuracy } = assessSample({ analysis: { scope: 'file' } }).classes[0];
    expect(accuracy.mean).toBeCloseTo((6 + (30 * 7.6) / 12) / 40, 2);
    expect(accuracy.lower).toBeGreaterThan(assessSample().classes[0].accuracy.lower);
  });

  it('leaves a class that is never predicted undefined', () => {
    expect(assessSample().classes[2]).toMatchObject({
      rows: 0,
      accuracy: null,
      ece: null,
      rank: null,
      confusion: [],
    });
  });

  it('repeats for a seed and not for another', () => {
    expect(assessSample()).toEqual(assessSample());
    expect(assessSample({ analysis: { seed: 2 } }).ece).not.toEqual(assessSample().ece);
  });
});

it('spreads the cost of a mistake as a dear one is found to be commoner than the prior had it', () => {
  const costing = (share) => ({ mean: 1 + 4 * share, meanSquare: 1 + 24 * share, low: 1, high: 5 });
  expect(shiftCost(costing(0.001), 4 * 0.099).meanSquare).toBeCloseTo(costing(0.1).meanSquare, 9);
});

describe('a cost matrix that does not fit', () => {
  it.each([
    [
      {
        classes: ['a', 'b'],
        values: [
          [0, 1],
          [1, 0],
        ],
      },
      /leaves out "c"/,
    ],
    [{ ...COSTS, classes: ['a', 'b', 'd'] }, /names "d"/],
    [{ ...COSTS, classes: ['a', 'b', 'a'] }, /repeats "a"/],
  ])('is refused', (costs, message) => {
    const input = classFit(SAMPLE);
    expect(() => assess({ ...input, assessment: { ...input.assessment, costs } })).toThrow(message);
  });
});

describe('a binary model', () => {
  const cases = binaryCases({ scores: [0.1, 0.3, 0.6, 0.9], outcomes: [0, 1, 1, 1], attributes: [] });

  it('is as confident as the stated chance of its prediction, in bins closed on the right', () => {
    const { reliability, classes } = assess(classFit(cases));
    expect(reliability.map(({ rows }) => rows)).toEqual([0, 0, 0, 0, 0, 1, 1, 0, 2, 0]);
    expect(classes.map(({ name, correct }) => [name, correct])).toEqual([
      ['negative', 1],
      ['positive', 2],
    ]);
  });

  it('has no calibration when its score is in points', () => {
    const points = { ...cases, score: { ...cases.score, scale: 'points' } };
    const assessment = assess(classFit(points));
    expect(assessment).toMatchObject({ ece: null, observedEce: null, eceNoiseFloor: null, reliability: [] });
    expectBeta(assessment.accuracy, 3.5, 1.5, 3 / 4);
  });

  it('leaves out the cases whose outcome can never be seen, and says so', () => {
    const { rows, warnings } = assess(classFit({ ...cases, unobservable: 'positive' }));
    expect(rows).toBe(2);
    expect(warnings.map(({ code }) => code)).toContain('one-sided-labels');
  });
});

it('counts the observed ECE with each labelled row at the mean confidence of its cell', () => {
  const observed = (rest) =>
    assess(classFit(classCases([...rowsOf('a', 0.91, { a: 1 }), ...rest, ...rowsOf('b', 0.6, {}, 1)])))
      .observedEce;
  expect(observed(rowsOf('a', 0.99, {}, 3))).toBeCloseTo(1 - (0.91 + 3 * 0.99) / 4, 8);
  expect(observed(rowsOf('a', 0.99, { a: 3 }))).toBeCloseTo((0.09 + 3 * 0.01) / 4, 8);
});

describe('warnings', () => {
  const cases = syntheticClassCases({ classes: 4, rows: 4000 });
  const messageOf = ({ warnings }, code) => warnings.find((warning) => warning.code === code)?.message;

  it('say how far chance alone lifts the ECE', () => {
    const few = assess(classFit(cases, { keep: (row) => row < 60 }));
    expect(messageOf(few, 'ece-bias')).toContain(`about ${(100 * few.eceNoiseFloor).toFixed(1)} points`);
    expect(messageOf(few, 'few-labels')).toContain('4 of the 4 predicted classes');
    const many = assess(classFit(cases, { keep: (row) => row < 2000 }));
    expect(many.eceNoiseFloor).toBeLessThan(few.eceNoiseFloor / 3);
    expect(messageOf(many, 'few-labels')).toBeUndefined();
    expect(many.adjusted).toBe('none');
  });

  it('count the classes with few labels under the learned model too', () => {
    const chosen = assess(classFit(cases, { keep: (row) => row < 60, origin: 'chosen' }));
    expect(chosen.adjusted).toBe('all');
    expect(messageOf(chosen, 'few-labels')).toContain('4 of the 4 predicted classes');
  });

  it('doubt a confidence that is nearly always 1, until there are labels enough', () => {
    const doubt = (confidence, labels, options = {}) => {
      const sure = classCases([
        ...rowsOf('a', confidence, { a: labels }, 900 - labels),
        ...rowsOf('b', 0.6, {}, 100),
      ]);
      return messageOf(assess(classFit(sure, { options, origin: 'random' })), 'extreme-scores');
    };
    expect(doubt(1, 99)).toContain('above 99% for 90% of the cases');
    expect([doubt(1, 100), doubt(0.98, 1), doubt(1, 1, { prior: 'uniform' })]).toEqual(
      Array(3).fill(undefined),
    );
  });

  it('notice supplied outcomes that are no random sample, and the figures allow for them', () => {
    const truth = assess(classFit(cases, { analysis: { scope: 'file' } })).accuracy.mean;
    const skewed = assess(classFit(cases, { keep: (row) => cases.confidence[row] < 0.8 || row % 10 === 0 }));
    expect(skewed.adjusted).toBe('all');
    expect(messageOf(skewed, 'supplied-labels-not-random')).toBeDefined();
    const raw = skewed.classes.reduce((sum, { correct }) => sum + correct, 0) / skewed.labelled;
    expect(truth - raw).toBeGreaterThan(0.08);
    expect(Math.abs(skewed.accuracy.mean - truth)).toBeLessThan(0.025);
  });
});

describe('any small file', () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const confidence = fc.constantFrom(0, 0.2, 0.5, 0.9, 0.9999, 1);
  const files = (truth) =>
    fc.array(fc.record({ predicted: name, confidence, truth }), { minLength: 1, maxLength: 25 });

  function* estimatesIn(value) {
    if (value === null || typeof value !== 'object') return;
    if ('lower' in value) yield value;
    for (const inner of Object.values(value)) yield* estimatesIn(inner);
  }

  it('has finite, ordered intervals, and chances and columns that add up', () => {
    const choices = fc.record({
      origin: fc.constantFrom('supplied', 'random', 'chosen'),
      analysis: fc.record({
        scope: fc.constantFrom('file', 'process'),
        method: fc.constantFrom('robust', 'counts'),
      }),
      options: fc.record({
        prior: fc.constantFrom('informative', 'uniform'),
        strength: fc.constantFrom(0.01, 2, 1000),
      }),
      question: fc.constant({ task: 'least-calibrated', by: null, top: 1 }),
    });
    const property = fc.property(files(fc.option(name, { freq: 2 })), choices, (rows, chosen) => {
      const assessment = assess(classFit(classCases(rows), chosen));
      for (const { mean, lower, upper } of estimatesIn(assessment)) {
        expect(lower >= 0 && lower <= mean && mean <= upper && upper <= 3).toBe(true);
      }
      expect(assessment.answer.certainty).toBeGreaterThanOrEqual(0);
      const filled = assessment.classes.filter((slice) => slice.rows > 0);
      expect(filled.reduce((sum, { rank }) => sum + rank.pWorst, 0)).toBeCloseTo(1, 9);
      for (const { confusion } of assessment.classes.length > 1 ? filled : []) {
        expect(confusion.reduce((sum, { mean }) => sum + mean, 0)).toBeCloseTo(1, 2);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('is known exactly once fully labelled, in scope file', () => {
    const property = fc.property(files(name), (rows) => {
      const { accuracy, ece, observedEce, expectedCost } = assess(
        classFit(classCases(rows), { analysis: { scope: 'file' } }),
      );
      const share = rows.filter(({ predicted, truth }) => predicted === truth).length / rows.length;
      for (const edge of ['lower', 'upper']) {
        expect(accuracy[edge]).toBeCloseTo(share, 9);
        expect(ece[edge]).toBeCloseTo(observedEce, 9);
        expect(expectedCost[edge]).toBeCloseTo(1 - share, 9);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });
});
