import { describe, expect, it } from 'vitest';
import { scenarioSchema } from '../../../../shared/forecast';
import { forecastLabels } from '../../../../src-main/engines/planner/forecast';
import { forecastScenario } from '../../../../src-main/engines/planner/scenario';
import { Random } from '../../../../src-main/stats/random';
import { mean } from '../../../../src-main/stats/summaries';
import { queueLabels } from '../../../support/coverage-trials';
import {
  analyseFairness,
  casesOfBlocks,
  casesOfProcess,
  fairnessInput,
} from '../../../support/fairness-inputs';

describe('before any data', () => {
  const scenario = (goal, tpr = 0.9) =>
    scenarioSchema.parse({
      groupShare: 0.2,
      group: { baseRate: 0.2, tpr, fpr: 0.1 },
      reference: { baseRate: 0.2, tpr: 0.95, fpr: 0.1 },
      figure: 'tpr',
      goal,
    });

  it('needs about 98,000 labels to land within a point of the TPR gap in the published example', () => {
    const { labelsNeeded, curve } = forecastScenario(scenario({ kind: 'width', width: 0.02 }));
    expect(Math.abs(labelsNeeded - 98_000)).toBeLessThanOrEqual(1000);
    expect(curve[0].labels).toBe(0);
    expect(curve.find(({ labels }) => labels === labelsNeeded).width).toBeCloseTo(0.02, 3);
  });

  it('agrees with the textbook sample size for a two-sided test at 80% power', () => {
    const variance = (0.8 * 0.2) / 0.04 + (0.95 * 0.05) / 0.16;
    const textbook = (variance * (1.96 + 0.842) ** 2) / (0.15 - 0.05) ** 2;
    const { labelsNeeded } = forecastScenario(scenario({ kind: 'verdict' }, 0.8));
    expect(Math.abs(labelsNeeded / textbook - 1)).toBeLessThan(0.08);
  });

  it('expects no verdict ever on a gap that equals the tolerance', () => {
    expect(forecastScenario(scenario({ kind: 'verdict' })).labelsNeeded).toBeNull();
  });
});

describe('for an audit under way', () => {
  const rates = { baseRate: 0.4, tpr: 0.7, fpr: 0.25 };
  const cases = casesOfProcess(
    [
      { name: 'A', rows: 2000, ...rates },
      { name: 'B', rows: 700, ...rates },
    ],
    new Random(1),
  );
  const request = (goal, figure = 'accuracy') => ({ attribute: 'group', group: 'B', figure, goal });
  const labelled = (scope, budget, run) => {
    const input = fairnessInput(cases, { analysis: { scope } });
    return { ...input, labels: queueLabels(input, budget, new Random(run)) };
  };

  it.each(['file', 'process'])(
    'names a number of labels that really gives the width in scope %s',
    (scope) => {
      const widths = [1, 2, 3, 4, 5, 6].map((run) => {
        const { labelsNeeded } = forecastLabels(
          labelled(scope, 100, run),
          request({ kind: 'width', width: 0.12 }),
        );
        const results = analyseFairness(labelled(scope, 100 + labelsNeeded, run), 'quick');
        const { lower, upper } = results.attributes[0].groups[1].gaps.accuracy;
        return upper - lower;
      });
      expect(Math.abs(mean(widths) / 0.12 - 1)).toBeLessThan(0.12);
    },
  );

  it('names a number of labels by which the verdict is usually firm', () => {
    const wide = casesOfProcess(
      [
        { name: 'A', rows: 4000, ...rates },
        { name: 'B', rows: 2000, ...rates, fpr: 0.45 },
      ],
      new Random(1),
    );
    const input = fairnessInput(wide, { analysis: { scope: 'file' }, plan: { primaryFigures: ['fpr'] } });
    const after = (budget, run) => ({ ...input, labels: queueLabels(input, budget, new Random(run)) });
    const isFirm = (budget, run) =>
      Number(analyseFairness(after(budget, run), 'quick').attributes[0].groups[1].gaps.fpr.firm);
    const outcomes = Array.from({ length: 12 }, (_, run) => {
      const { labelsNeeded } = forecastLabels(after(60, run), request({ kind: 'verdict' }, 'fpr'));
      return [isFirm(60, run), isFirm(60 + labelsNeeded, run), labelsNeeded];
    });
    expect(mean(outcomes.map(([now]) => now))).toBeLessThan(0.3);
    expect(mean(outcomes.map(([, then]) => then))).toBeGreaterThan(0.7);
    expect(outcomes.filter(([, , labels]) => labels < 1000).length).toBeGreaterThan(6);
  });

  it('says when the pool cannot settle a question about the process, though it can about the file', () => {
    const narrow = request({ kind: 'width', width: 0.03 });
    const ofProcess = forecastLabels(labelled('process', 100, 1), narrow);
    expect(ofProcess).toMatchObject({ labelsNeeded: null, available: 2600 });
    // The planner knows only what 100 labels say of each accuracy, not its true 73%.
    const [a, b] = analyseFairness(labelled('process', 100, 1), 'quick').attributes[0].groups.map(
      ({ metrics }) => metrics.accuracy.mean,
    );
    const binomial = 2 * 1.96 * Math.sqrt((a * (1 - a)) / 2000 + (b * (1 - b)) / 700);
    expect(ofProcess.curve.at(-1)).toMatchObject({ labels: 2600, width: expect.closeTo(binomial, 3) });
    expect(forecastLabels(labelled('file', 100, 1), narrow).labelsNeeded).toBeLessThan(2600);
  });

  it('plans from no labels, and knows that they do nothing for the favourable rate', () => {
    const input = labelled('file', 0, 1);
    const { curve, labelsNeeded } = forecastLabels(input, request({ kind: 'verdict' }));
    expect(curve[0].pVerdict).toBe(0);
    expect(labelsNeeded).toBeGreaterThan(50);
    expect(forecastLabels(input, request({ kind: 'verdict' }, 'favourableRate')).labelsNeeded).toBe(0);
  });

  it('gives the reason where outcomes can never be seen', () => {
    const blocks = [
      ['A', 0.1, 10, 70, 9],
      ['A', 0.9, 0, 0, 20],
      ['B', 0.1, 12, 48],
      ['B', 0.9, 0, 0, 40],
    ];
    expect(forecastLabels(fairnessInput(casesOfBlocks(blocks)), request({ kind: 'verdict' }))).toMatchObject({
      curve: [],
      labelsNeeded: null,
      available: 9,
      obstacle: expect.stringMatching(/cannot be seen/),
    });
  });

  it.each([
    ['Z', /no group "Z"/],
    ['A', /is the reference group/],
  ])('refuses the group %s', (group, message) => {
    expect(() => forecastLabels(labelled('file', 0, 1), { ...request({ kind: 'verdict' }), group })).toThrow(
      message,
    );
  });
});
