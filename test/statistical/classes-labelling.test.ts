import { describe, expect, it } from 'vitest';
import { fitAudit } from '../../src-main/engines/estimators/estimators';
import { countByCell } from '../../src-main/engines/input';
import { sliceBy, sumByPart, wholePool } from '../../src-main/engines/slices';
import { Random } from '../../src-main/stats/random';
import { mean, summarise, variance } from '../../src-main/stats/summaries';
import { classInput, syntheticClassCases } from '../support/class-cases';
import { inBatches, labelledBy, replayOf, selectorOf } from '../support/class-selectors';

const question = { task: 'least-accurate', by: null, top: 1 } as const;

/** An overconfident model, whose classes are off by different amounts. */
function overconfident(seed) {
  const random = new Random(seed, 1);
  const effects = Array.from({ length: 20 }, () => 0.4 * random.normal());
  const logOdds = (stated, predicted) => 0.7 * stated + effects[predicted];
  return classInput(syntheticClassCases({ classes: 20, rows: 3000, seed, logOdds }), { question });
}

describe('labels chosen by the default', () => {
  it('leave intervals that hold, for the pool and for each class, and err more by chance than by bias', () => {
    const [whole, classes, errors] = [[], [], []];
    for (let seed = 0; seed < 60; seed++) {
      const full = overconfident(seed);
      const input = labelledBy(full, 'default', 300, new Random(seed, 2));
      const { posterior } = fitAudit(input, 'quick');
      const check = (slicing, held) =>
        sumByPart(slicing, countByCell(full).correct).map((truth, slice) => {
          const estimate = summarise(posterior.correct([slicing])[0][slice], 0.95);
          held.push(Number(estimate.lower <= truth && truth <= estimate.upper));
          return (estimate.mean - truth) / slicing.rows[slice];
        });
      posterior.correct([wholePool(full.pool), sliceBy(full.pool, null)]);
      errors.push(...check(wholePool(full.pool), whole));
      check(sliceBy(full.pool, null), classes);
    }
    expect(mean(whole)).toBeGreaterThan(0.88);
    expect(mean(classes)).toBeGreaterThan(0.92);
    expect(mean(classes)).toBeLessThan(0.99);
    expect(Math.abs(mean(errors))).toBeLessThan(Math.sqrt(variance(errors)) / 2);
  });

  it('find the worst class sooner than Thompson sampling, in the live queue as in the simulator', () => {
    const full = overconfident(1);
    const meanScore = (maker) =>
      mean(
        replayOf(full, maker, 40, 0.15)
          .curve.slice(-30)
          .map(({ score }) => score),
      );
    const [kept, batched, thompson] = [
      selectorOf('default'),
      inBatches('default', 25),
      selectorOf('thompson'),
    ].map(meanScore);
    expect(Math.abs(kept - batched)).toBeLessThan(0.08);
    expect(Math.min(kept, batched)).toBeGreaterThan(thompson + 0.05);
  });

  it('find a class that is confidently wrong', () => {
    const logOdds = (stated, predicted) => (predicted === 7 ? -0.5 : stated);
    const cases = syntheticClassCases({ classes: 30, rows: 3000, logOdds });
    const confidence = cases.confidence.map((stated, row) => (cases.predicted[row] === 7 ? 0.9999 : stated));
    const { curve } = replayOf(
      classInput({ ...cases, confidence }, { question }),
      selectorOf('default'),
      20,
      0.3,
    );
    expect(curve.at(-1).score).toBeGreaterThan(0.9);
  });
});
