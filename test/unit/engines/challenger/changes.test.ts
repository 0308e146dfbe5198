import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { BinaryCases } from '../../../../src-main/engines/cases';
import { isDisputed } from '../../../../src-main/engines/challenger/cells';
import { revealLabels } from '../../../../src-main/engines/replay/gap-runs';
import { Random } from '../../../../src-main/stats/random';
import { mean, variance } from '../../../../src-main/stats/summaries';
import { withChallenger } from '../../../support/binary-cases';
import { afterLabelling, TRUTHS, twoScoreCases } from '../../../support/challenger-trials';
import { analyseFairness, fairnessInput } from '../../../support/fairness-inputs';
import { casesOfFile } from '../../../support/scored-files';
import { hasSharedData } from '../../../support/shared-data';

const analyse = (cases: BinaryCases, analysis = {}, effort: 'quick' | 'full' = 'quick') =>
  analyseFairness(fairnessInput(cases, { analysis }), effort);

/** Scores in tenths, so that every band holds one value. */
function coarseCases(seed: number, rows = 600): BinaryCases {
  const cases = twoScoreCases(TRUTHS['Only the challenger is right'], rows, seed);
  const [own, theirs] = [cases, cases.challenger].map(({ score }) =>
    score.values.map((value) => Math.floor(10 * value) / 10),
  );
  return withChallenger({ ...cases, score: { ...cases.score, values: own } }, theirs);
}

describe('with every outcome known', () => {
  const cases = coarseCases(1);
  const { changes } = analyse(cases, {}, 'full').challenger;
  const rows = [...cases.outcome.keys()];
  const errorOf = ({ lower, upper }) => (upper - lower) / 2 / 1.96;

  it('gives the paired count of right predictions, with its standard error', () => {
    const gains = rows.map(
      (row) =>
        Number(cases.challenger.predicted[row] === cases.outcome[row]) -
        Number(cases.predicted[row] === cases.outcome[row]),
    );
    expect(changes.accuracy.mean).toBeCloseTo(mean(gains), 12);
    expect(errorOf(changes.accuracy) / Math.sqrt(variance(gains) / rows.length)).toBeCloseTo(1, 1);
  });

  it('gives the change in AUC that counting every pair does, with DeLong’s paired error', () => {
    const [others, events] = [0, 1].map((outcome) => rows.filter((row) => cases.outcome[row] === outcome));
    const gain = (event: number, other: number) =>
      [cases, cases.challenger]
        .map(({ score: { values } }) => Math.sign(values[event] - values[other]) / 2)
        .reduce((own, theirs) => theirs - own);
    const ofEvents = events.map((event) => mean(others.map((other) => gain(event, other))));
    const ofOthers = others.map((other) => mean(events.map((event) => gain(event, other))));
    const error = Math.sqrt(variance(ofEvents) / events.length + variance(ofOthers) / others.length);
    expect(changes.auc.mean).toBeCloseTo(mean(ofEvents), 12);
    expect(errorOf(changes.auc) / error).toBeCloseTo(1, 1);
  });

  it('gives each model the figures that it has alone, and each threshold its own', () => {
    const figures = ({ attributes }) =>
      attributes[0].groups.map(({ metrics, counts }) => [counts, metrics.fpr, metrics.auc]);
    fc.assert(
      fc.property(fc.nat(), fc.boolean(), (seed, reversed) => {
        const { challenger, ...first } = coarseCases(seed, 300);
        const at = (threshold: number) => ({
          ...first,
          score: { ...first.score, threshold, reversed },
          predicted: Uint8Array.from(first.score.values, (value) => Number(value >= threshold !== reversed)),
        });
        const own = at(0.5);
        const both = analyse({ ...own, challenger }, { scope: 'file' });
        expect(figures(both)).toEqual(figures(analyse(own, { scope: 'file' })));
        expect(figures(both.challenger)).toEqual(
          figures(analyse({ ...first, ...challenger }, { scope: 'file' })),
        );

        const moved = at(0.3);
        const rates = analyse(moved).attributes[0].groups.map(({ rows, favourable }) => favourable / rows);
        const point = both.tradeOff.find(({ threshold }) => threshold === 0.3);
        expect(point.accuracy.mean).toBeCloseTo(
          mean(moved.predicted.map((side, row) => Number(side === moved.outcome[row]))),
          12,
        );
        expect(point.attributes[0].ratio).toBeCloseTo(Math.min(...rates) / Math.max(...rates), 12);
      }),
      { seed: 1, numRuns: 4 },
    );
  });

  it.skipIf(!hasSharedData)('gives the published figures of the violent decile', () => {
    const file = {
      file: 'compas-proxied.csv',
      outcome: 'rearrested',
      scale: 'points',
      threshold: 5,
      references: { true_race: 'White' },
    } as const;
    const [own, theirs] = ['decile', 'violent_decile'].map((score) => casesOfFile({ ...file, score }));
    const { overall, attributes, changes } = analyse(withChallenger(own, theirs.score.values, 5)).challenger;
    const [black, , , white] = attributes[0].groups;
    const found = [
      overall.auc,
      changes.auc,
      black.ratios.favourableRate,
      black.metrics.fpr,
      white.metrics.fpr,
    ];
    expect(found.map(({ mean }) => mean)).toEqual(
      [0.6721, 0.6721 - 0.7022, 0.7088, 0.3304, 0.1552].map((value) => expect.closeTo(value, 3.7)),
    );
  });
});

describe('from few labels', () => {
  it.each(Object.keys(TRUTHS))('finds the true changes where %s', (name) => {
    const full = fairnessInput(twoScoreCases(TRUTHS[name], 3000), {
      analysis: { scope: 'file', level: 0.99 },
    });
    const [truth, found] = [analyseFairness(full, 'quick').challenger, afterLabelling(full, 200, 1)];
    const changes = ({ changes }) => [
      changes.accuracy,
      changes.auc,
      changes.attributes[0].groups[0].gaps.fpr,
    ];
    changes(found).forEach((change, index) => {
      for (const { lower, upper } of [change, change.modelFree]) {
        expect(lower).toBeLessThan(changes(truth)[index].mean);
        expect(upper).toBeGreaterThan(changes(truth)[index].mean);
      }
    });
    const counted = 2 * 2.576 * Math.sqrt(found.disputed.rows / 3000 / 200);
    expect(found.changes.accuracy.upper - found.changes.accuracy.lower).toBeLessThan(0.7 * counted);
  });

  const cases = twoScoreCases(
    (own, theirs) => (own >= 0.5 === theirs >= 0.5 ? Number(own >= 0.5) : Number(own < 0.5)),
    3000,
  );
  const full = fairnessInput(cases, { analysis: { scope: 'file' } });
  const aim = { ...full.analysis, figures: ['fpr'], strategy: 'default' } as const;
  const labels = revealLabels(full.pool, full.labels, aim, 200, new Random(1));

  it('does not take the disputed cases, which it asks for most, to stand for the others', () => {
    expect(labels.filter(({ cell }) => isDisputed(full.pool, cell))).toHaveLength(130);
    // The audited model is wrong exactly where it is disputed, so its labels, pooled, would put its accuracy at 0.35.
    const { attributes, challenger } = analyseFairness({ ...full, labels }, 'quick');
    const { metrics, crossCheck } = attributes[0].groups[0];
    for (const accuracy of [metrics.accuracy, crossCheck.accuracy.metric])
      expect(Math.abs(accuracy.mean - (1 - challenger.disputed.rows / 3000))).toBeLessThan(0.12);
  });

  it('gives a change in decisions that no label and no seed moves', () => {
    const [first, ...others] = [0, 40, 200].map((count) => {
      const analysis = { ...full.analysis, scope: 'process', seed: count } as const;
      const { changes } = analyseFairness(
        { ...full, analysis, labels: labels.slice(0, count) },
        'quick',
      ).challenger;
      const [{ gaps, impactRatio }] = changes.attributes[0].groups;
      return [gaps.favourableRate, impactRatio];
    });
    expect(first[0].upper).toBeGreaterThan(first[0].lower);
    expect(others).toEqual([first, first]);
  });

  it('refuses an estimator that reads one score, and invents no outcome for those who were refused', () => {
    const analysis = { ...full.analysis, method: 'counts' } as const;
    expect(() => analyseFairness({ ...full, labels, analysis }, 'quick')).toThrow(
      'cannot judge the challenger',
    );
    const outcome = cases.outcome.map((known, row) => (cases.predicted[row] ? -1 : known));
    const { changes } = analyse({ ...cases, outcome, unobservable: 'positive' }).challenger;
    const [{ gaps, impactRatio }] = changes.attributes[0].groups;
    expect([changes.accuracy, changes.auc, gaps.fpr]).toEqual([null, null, null]);
    expect(impactRatio.upper).toBeGreaterThan(impactRatio.lower);
  });
});
