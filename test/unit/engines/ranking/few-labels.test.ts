import { describe, expect, it } from 'vitest';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { gapReader } from '../../../../src-main/engines/figures/planned-gaps';
import { forecastLabels } from '../../../../src-main/engines/planner/forecast';
import { ScoreFigures } from '../../../../src-main/engines/ranking/score-figures';
import { meanOutcomes } from '../../../../src-main/engines/ranking/score-tables';
import { covers } from '../../../../src-main/engines/replay/gap-summary';
import { replayedGaps } from '../../../../src-main/engines/replay/true-gaps';
import { Random } from '../../../../src-main/stats/random';
import { queueLabels } from '../../../support/coverage-trials';
import { analyseFairness, casesOfBlocks, fairnessInput, type Block } from '../../../support/fairness-inputs';

const SCORES = [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.75];
const FIGURES = ['auc', 'riskAtEqualScore'] as const;

function blocks(group: string, rows: (score: number) => number, chance: (score: number) => number): Block[] {
  return SCORES.map((score) => {
    const events = Math.round(rows(score) * chance(score));
    return [group, score, events, rows(score) - events];
  });
}

/** Synthetic. Below the threshold B's scores run backwards, which leaves its confusion table just like A's. */
const whole = fairnessInput(
  casesOfBlocks([
    ...blocks(
      'A',
      () => 400,
      (score) => score,
    ),
    ...blocks(
      'B',
      () => 200,
      (score) => (score < 0.5 ? 0.5 - score : score),
    ),
  ]),
  { analysis: { scope: 'file' }, plan: { primaryFigures: [...FIGURES], labelBudget: 500 } },
);
const truths = replayedGaps(whole, FIGURES);
const labels = queueLabels(whole, 500, new Random(1));

describe('from a few hundred labels', () => {
  const results = analyseFairness({ ...whole, labels }, 'quick');
  const { gaps } = results.attributes[0].groups[1];

  it('finds a ranking that fails inside one side, where no rate shows it', () => {
    expect(truths[0].truth).toBeLessThan(-0.15);
    expect(gaps.auc).toMatchObject({ verdict: 'gap', firm: true });
    expect(covers(gaps.auc, truths[0].truth)).toBe(true);
    expect(gaps.riskAtEqualScore.verdict).toBe('inconclusive');
    expect(results.openVerdicts).toBe(1);
  });

  it('moves events along the scores, and changes no group’s number of them', () => {
    const figures = new ScoreFigures(fitAudit({ ...whole, labels }, 'quick'), 0);
    const [tilted, fitted] = [figures.of(1).means(), meanOutcomes(figures.tables.completed(1))].map(
      ({ events }) => events,
    );
    expect(tilted[0] - fitted[0]).toBeGreaterThan(20);
    expect(tilted.reduce((sum, events, level) => sum + events - fitted[level], 0)).toBeCloseTo(0, 8);
  });

  it('is not firm while unanswered cases could overturn it', () => {
    const unanswered = whole.pool.cells.flatMap(({ profile }, cell) =>
      new Array(profile === 1 ? 12 : 0).fill(cell),
    );
    expect(
      analyseFairness({ ...whole, labels, unanswered }, 'quick').attributes[0].groups[1].gaps.auc,
    ).toMatchObject({ firm: false, overturnable: true });
  });

  it.each(FIGURES)('forecasts the labels that narrow the gap in %s', (figure) => {
    const input = { ...whole, labels: labels.slice(0, 150) };
    const { labelsNeeded } = forecastLabels(input, {
      attribute: 'group',
      group: 'B',
      figure,
      goal: { kind: 'width', width: 0.1 },
    });
    const later = { ...whole, labels: queueLabels(whole, 150 + labelsNeeded, new Random(1)) };
    const { lower, upper } = gapReader(fitAudit(later, 'quick'))({ partition: 0, group: 1, figure });
    expect(Math.abs(upper - lower - 0.1)).toBeLessThan(0.03);
  });
});

it('gives the error rates at the audited cut between tiers one value', () => {
  const cases = casesOfBlocks(
    ['A', 'B'].flatMap((group) =>
      blocks(
        group,
        () => 100,
        (score) => score,
      ),
    ),
  );
  const tiers = { cuts: [0.5, 0.7], names: ['Low', 'Medium', 'High'] };
  const input = fairnessInput({ ...cases, score: { ...cases.score, tiers } });
  const { attributes } = analyseFairness(
    { ...input, labels: queueLabels(input, 60, new Random(1)) },
    'quick',
  );
  for (const {
    metrics,
    crossCheck,
    tierCuts: [audited, higher],
  } of attributes[0].groups) {
    for (const figure of ['fpr', 'fnr'] as const) {
      const { lower, upper } = crossCheck[figure].metric;
      expect(audited[figure]).toEqual({ ...metrics[figure], modelFree: { lower, upper } });
    }
    expect(higher.fpr.mean).toBeLessThan(audited.fpr.mean);
  }
});

it('has model-free intervals that hold, and are no wider than they need be', () => {
  const analysis = { ...whole.analysis, method: 'counts' as const };
  const found = Array.from({ length: 100 }, (_, seed) => {
    const sample = { labels: queueLabels(whole, 120, new Random(2, seed)), analysis: { ...analysis, seed } };
    return truths.map(gapReader(fitAudit({ ...whole, ...sample }, 'quick'), true));
  });
  truths.forEach(({ truth }, index) => {
    const own = found.map((gaps) => gaps[index]);
    const error = Math.sqrt(own.reduce((sum, { mean }) => sum + (mean - truth) ** 2, 0) / own.length);
    expect(own.filter((gap) => covers(gap, truth)).length).toBeGreaterThanOrEqual(90);
    expect(own.reduce((sum, { lower, upper }) => sum + upper - lower, 0) / own.length).toBeLessThan(
      1.25 * 3.92 * error,
    );
  });
});

it('labels the reference where the group’s scores are, when the risk at equal score is planned', () => {
  const skewed = casesOfBlocks([
    ...blocks(
      'A',
      (score) => (score < 0.5 ? 1000 : 300),
      (score) => score,
    ),
    ...blocks(
      'B',
      (score) => (score < 0.5 ? 50 : 1000),
      (score) => score,
    ),
  ]);
  const [equal, base] = ['riskAtEqualScore', 'baseRate'].map((figure) => {
    const input = fairnessInput(skewed, { plan: { primaryFigures: [figure] } });
    const cells = queueLabels(input, 600, new Random(3)).map(({ cell }) => input.pool.cells[cell]);
    return cells.filter(({ profile, predicted }) => profile === 0 && predicted === 1).length;
  });
  expect(equal).toBeGreaterThan(3 * base);
});
