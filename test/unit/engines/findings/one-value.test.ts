// A figure that is reported in two places is the same number in both.
import { describe, expect, it } from 'vitest';
import { METHODS } from '../../../../shared/settings';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { compareSlices } from '../../../../src-main/engines/findings/answer';
import { assess } from '../../../../src-main/engines/findings/assessment';
import { describeGaps } from '../../../../src-main/engines/findings/results';
import { requireBinary } from '../../../../src-main/engines/input';
import { placeRows } from '../../../../src-main/engines/population';
import { Random } from '../../../../src-main/stats/random';
import { binaryCases, groupColumn } from '../../../support/binary-cases';
import { classInput, syntheticClassCases, syntheticCosts } from '../../../support/class-cases';

const ROWS = 400;
const random = new Random(1);
const scores = Array.from({ length: ROWS }, () => (random.integer(10) + 0.5) / 10);
const outcomes = scores.map((score) => Number(random.uniform() < score));
const attributes = [
  { name: 'race', values: scores.map(() => 'ABC'[random.integer(3)]), reference: 'A' },
  { name: 'sex', values: scores.map(() => 'FM'[random.integer(2)]), reference: 'M' },
];
const BINARY = binaryCases({ scores, outcomes, attributes });
const CLASSES = syntheticClassCases({ classes: 5, rows: ROWS });

const KEEP = { partly: (row) => row % 3 === 0, fully: () => true };
const settingsFor = (methods) =>
  methods.flatMap((method) =>
    ['process', 'file'].flatMap((scope) =>
      Object.keys(KEEP).map((labelled) => ({ method, scope, labelled })),
    ),
  );
const fitOf = (cases, { labelled, ...analysis }, choices = {}) =>
  fitAudit(classInput(cases, { analysis, keep: KEEP[labelled], ...choices }), 'quick');
const interval = ({ mean, lower, upper }) => ({ mean, lower, upper });

describe.each(settingsFor(['robust', 'counts']))(
  'many classes: $method, $scope, $labelled labelled',
  (settings) => {
    const { classes, attributes, accuracy, expectedCost } = assess(fitOf(CLASSES, settings));

    it('a class has one accuracy, in its table and on the diagonal', () => {
      for (const { name, accuracy, confusion } of classes)
        expect(interval(confusion.find(({ truth }) => truth === name))).toEqual(accuracy);
    });

    it('cost without a matrix is 1 - accuracy', () => {
      for (const slice of [{ accuracy, expectedCost }, ...classes, ...attributes[0].groups]) {
        expect(slice.expectedCost.mean).toBeCloseTo(1 - slice.accuracy.mean, 12);
        expect(slice.expectedCost.lower).toBeCloseTo(1 - slice.accuracy.upper, 9);
        expect(slice.expectedCost.upper).toBeCloseTo(1 - slice.accuracy.lower, 9);
      }
    });

    it.each([
      ['least-accurate', 1, null, 'pWorst'],
      ['least-accurate', 2, null, 'pAmongWorst'],
      ['most-accurate', 1, null, 'pBest'],
      ['least-accurate', 1, 'sex', 'pWorst'],
    ])('the %s %d by %s has the chance that its table has', (task, top, by, chance) => {
      const found = assess(fitOf(CLASSES, settings, { question: { task, top, by } }));
      const table = by ? found.attributes[0].groups : found.classes;
      for (const { name, probability } of found.answer.leaders)
        expect(probability).toBe(table.find((slice) => slice.name === name).rank[chance]);
      expect(found.classes.map((slice) => slice.accuracy)).toEqual(classes.map((slice) => slice.accuracy));
    });
  },
);

describe.each(settingsFor(METHODS))('two classes: $method, $scope, $labelled labelled', (settings) => {
  const expectAlike = (fit, figure) => {
    const [assessed, gaps] = [assess(fit), describeGaps(requireBinary(fit))];
    expect(assessed.attributes.map(({ groups }) => groups.map(({ accuracy }) => accuracy))).toEqual(
      gaps.attributes.map(({ groups }) => groups.map(({ metrics }) => metrics[figure])),
    );
    const compared = compareSlices(fit, { by: 'race', first: 'B', second: 'A' });
    const gap = gaps.attributes[0].groups[1].gaps[figure];
    for (const key of ['mean', 'lower', 'upper', 'pBelow', 'pWithin', 'pAbove'])
      expect(compared[key]).toBe(gap[key]);
    return assessed;
  };

  it('a group has one accuracy, and a comparison is its gap', () => {
    expectAlike(fitOf(BINARY, settings), 'accuracy');
  });

  it.each([
    ['declared', 'positive'],
    ['noticed', null],
  ])('with a side %s unobservable, that accuracy is the other side’s predictive value', (_, unobservable) => {
    const outcome = BINARY.outcome.map((known, row) => (BINARY.predicted[row] ? -1 : known));
    const { warnings } = expectAlike(fitOf({ ...BINARY, outcome, unobservable }, settings), 'npv');
    expect(warnings.filter(({ code }) => code === 'one-sided-labels')).toHaveLength(1);
  });
});

describe.each(['process', 'file'])('with every outcome known, in scope %s', (scope) => {
  const question = { task: 'most-costly', by: null, top: 1 };
  const assessed = (cases, names, seed) => {
    const options = { costs: syntheticCosts(names) };
    return { ...assess(fitOf(cases, { scope, seed, labelled: 'fully' }, { options, question })), seed: 0 };
  };

  it('nothing depends on the seed', () => {
    expect(assessed(CLASSES, CLASSES.classes, 1)).toEqual(assessed(CLASSES, CLASSES.classes, 3));
    expect(assessed(BINARY, ['negative', 'positive'], 1)).toEqual(
      assessed(BINARY, ['negative', 'positive'], 3),
    );
  });

  it('each figure is the counted one', () => {
    const { predicted, outcome, confidence, classes: names } = CLASSES;
    const { values } = syntheticCosts(names);
    const found = assessed(CLASSES, names, 1);
    [...found.classes, found].forEach((slice, index) => {
      const rows = [...predicted.keys()].filter((row) => slice === found || predicted[row] === index);
      const average = (valueOf) => rows.reduce((sum, row) => sum + valueOf(row), 0) / rows.length;
      const isRight = (row) => Number(outcome[row] === predicted[row]);
      const gapIn = (bin) =>
        average((row) => (Math.ceil(10 * confidence[row]) === bin + 1 ? isRight(row) - confidence[row] : 0));
      expect(slice.accuracy.mean).toBeCloseTo(average(isRight), 12);
      expect(slice.expectedCost.mean).toBeCloseTo(
        average((row) => values[outcome[row]][predicted[row]]),
        12,
      );
      expect(slice.ece.mean).toBeCloseTo(
        [...Array(10).keys()].reduce((sum, bin) => sum + Math.abs(gapIn(bin)), 0),
        7,
      );
      for (const { truth, mean } of slice.confusion ?? [])
        expect(mean).toBeCloseTo(
          average((row) => Number(names[outcome[row]] === truth)),
          12,
        );
    });
  });
});

it.each([
  ['two classes', BINARY],
  ['many', CLASSES],
])('ticking an intersection moves no other number, with %s', (_, cases) => {
  const [without, ticked] = [[], [['race', 'sex']]].map((intersections) => {
    const placed = placeRows(new Uint8Array(ROWS).fill(1), attributes.map(groupColumn), intersections);
    const question = { task: 'least-calibrated', by: 'race', top: 1 };
    return assess(fitOf({ ...cases, ...placed }, { labelled: 'partly' }, { question }));
  });
  expect(ticked.attributes).toHaveLength(3);
  expect({ ...ticked, attributes: ticked.attributes.slice(0, 2) }).toEqual(without);
});
