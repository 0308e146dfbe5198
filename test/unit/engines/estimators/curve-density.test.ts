import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withSecondScore } from '../../../../src-main/engines/challenger/model';
import { CurveDensity } from '../../../../src-main/engines/estimators/curve/density';
import { publishedModel } from '../../../../src-main/engines/estimators/published-models';
import { robustModel } from '../../../../src-main/engines/estimators/robust-model';
import { stratify } from '../../../../src-main/engines/estimators/curve/strata';
import { logistic } from '../../../../src-main/stats/elementary';
import { Random } from '../../../../src-main/stats/random';
import { binaryCases, withChallenger } from '../../../support/binary-cases';
import { fairnessInput } from '../../../support/fairness-inputs';

/** Three crossed attributes, with strata of one label and of many. */
function crossedCases() {
  const random = new Random(1);
  const column = (draw) => Array.from({ length: 900 }, (_, row) => draw(row));
  const scores = column((row) => (row % 2 ? logistic(2 * random.normal()) : 0.3));
  return binaryCases({
    scores,
    outcomes: column((row) => (row < 700 ? Number(random.uniform() < scores[row]) : -1)),
    attributes: [3, 2, 2].map((groups, i) => ({
      name: `a${i}`,
      values: column(() => String(random.integer(groups))),
      reference: '0',
    })),
    intersections: [['a0', 'a1']],
  });
}

const cases = crossedCases();
const scored = fairnessInput(cases);
const decisions = fairnessInput(
  { ...cases, score: null, recordedDecisions: true },
  { analysis: { priorScale: 2 } },
);
const scores = cases.score.values.map((score, row) => (score + (row % 7) / 6) / 2);
const challenged = fairnessInput(withChallenger(cases, scores));
const MODELS = [
  ['robust with a challenger', withSecondScore(challenged, robustModel), challenged],
  ['robust', robustModel(scored), scored],
  ['robust with no score', robustModel(decisions), decisions],
  ...Object.entries({
    hierarchical: { curve: 'beta', pooled: true },
    llo: { curve: 'log-odds', pooled: true },
    unpooled: { curve: 'beta', pooled: false },
  }).map(([method, curve]) => [
    method,
    publishedModel(curve, scored.pool.population.partitions[0].groupOfProfile, 1),
    scored,
  ]),
];

describe.each(MODELS)('the density of %s', (_, model, input) => {
  const strata = stratify(input, model);
  const density = new CurveDensity(model, strata);
  const scratch = new Float64Array(density.dimension);
  const positionOf = (seed, spread) => {
    const random = new Random(seed);
    return scratch.map(() => spread * random.normal());
  };
  const everywhere = (check) =>
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(0.3, 1, 3), (seed, spread) => check(positionOf(seed, spread))),
      { seed: 1, numRuns: 12 },
    );

  it('has the gradient that finite differences give', () => {
    everywhere((position) => {
      const gradient = scratch.slice();
      density.logDensity(position, gradient);
      gradient.forEach((slope, i) => {
        const [up, down] = [1e-5, -1e-5].map((nudge) =>
          density.logDensity(position.with(i, position[i] + nudge), scratch),
        );
        expect(Math.abs((up - down) / 2e-5 - slope)).toBeLessThan(1e-5 * (1 + Math.abs(slope)));
      });
    });
  });

  it('has the likelihood that the formula gives, stratum by stratum', () => {
    const { terms, effects } = model;
    const logOdds = (point) =>
      terms.reduce((sum, { link, feature }, term) => {
        const coefficient = density.deviations.reduce(
          (total, { effect, group }, i) =>
            effects[effect].groupOfProfile[point.profile] === group
              ? total + (effects[effect].loadings[term] ?? 0) * density.values[density.firstDeviation + i]
              : total,
          density.values[term],
        );
        return sum + (link === 'exp' ? Math.exp(coefficient) : coefficient) * feature(point);
      }, 0);
    everywhere((position) => {
      const found = density.logDensity(position, scratch) - density.decode(position, scratch);
      const expected = strata.reduce((sum, stratum) => {
        const x = logOdds(stratum);
        return (
          sum +
          stratum.positives * x -
          stratum.labelled * (Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))))
        );
      }, 0);
      expect(found / expected).toBeCloseTo(1, 10);
    });
  });
});
