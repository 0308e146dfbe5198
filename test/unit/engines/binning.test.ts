import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RULES } from '../../../src-main/editions/edition-2';
import { binCases, withThreshold } from '../../../src-main/engines/binning';
import { logistic, logit } from '../../../src-main/stats/elementary';
import { Random } from '../../../src-main/stats/random';
import { binaryCases } from '../../support/binary-cases';

function casesOf(scores, options = {}, groupOf = (score) => (Math.floor(score * 1e4) % 3 ? 'A' : 'B')) {
  const attributes = [{ name: 'group', values: scores.map(groupOf), reference: groupOf(scores[0]) }];
  return binaryCases({ scores, outcomes: scores.map(() => -1), attributes, ...options });
}

const binned = (cases) => binCases(cases, 10, RULES.binning);

const files = fc.record({
  scores: fc.array(
    fc.oneof(
      fc.double({ min: 0, max: 1, noNaN: true }),
      fc.nat(1000).map((n) => n / 1000),
    ),
    { minLength: 1, maxLength: 400, size: 'max' },
  ),
  threshold: fc.nat(1000).map((n) => n / 1000),
  scale: fc.constantFrom('probability', 'points'),
});

describe('binning scores', () => {
  it('keeps every row, in a cell of its own group and prediction whose band holds its score and never the threshold', () => {
    fc.assert(
      fc.property(files, ({ scores, ...options }) => {
        const cases = casesOf(scores, options);
        const { pool, cellOfRow } = binned(cases);
        const misplaced = scores.filter((score, row) => {
          const { profile, predicted, band } = pool.cells[cellOfRow[row]];
          const { low, high } = pool.bands[band];
          return (
            profile !== cases.profileOfRow[row] ||
            predicted !== cases.predicted[row] ||
            score < low ||
            score > high
          );
        });
        expect(misplaced).toEqual([]);
        expect(
          pool.bands.filter(({ low, high }) => low < options.threshold && high >= options.threshold),
        ).toEqual([]);
        expect(pool.cells.reduce((sum, { rows }) => sum + rows, 0)).toBe(scores.length);
        const total = pool.cells.reduce((sum, { rows, scoreMean }) => sum + rows * scoreMean, 0);
        expect(total).toBeCloseTo(
          scores.reduce((sum, score) => sum + score),
          5,
        );
      }),
      { seed: 1 },
    );
  });

  it('gives the same cells whatever the order of the rows', () => {
    fc.assert(
      fc.property(files, ({ scores, ...options }) => {
        const [forwards, backwards] = [scores, scores.toReversed()].map(
          (order) => binned(casesOf(order, options)).pool.cells,
        );
        expect(backwards).toEqual(forwards);
      }),
      { seed: 1 },
    );
  });

  it('does not grow with the rows, and still divides scores that are crowded together', () => {
    const random = new Random(1);
    const bandsOf = (draw) => binned(casesOf(Array.from({ length: 50_000 }, draw))).pool.bands.length;
    expect(bandsOf(() => random.uniform())).toBeLessThanOrEqual(71);
    expect(bandsOf(() => 0.41 + random.uniform() / 100)).toBe(20);
  });

  const deciles = Array.from({ length: 100 }, (_, row) => 1 + (row % 10));
  const poolOf = (threshold, scores = deciles) =>
    binned(casesOf(scores, { scale: 'points', threshold }, () => 'A')).pool;

  it('reads points by mid-rank, with the threshold at one half, whatever their units', () => {
    const expected = deciles
      .slice(0, 10)
      .map((decile) => expect.closeTo(logistic(logit((decile - 0.5) / 10) - logit(0.7)), 12));
    expect(poolOf(8).cells.map(({ probability }) => probability)).toEqual(expected);
    expect(
      poolOf(
        512,
        deciles.map((decile) => decile ** 3),
      ).cells.map(({ probability }) => probability),
    ).toEqual(expected);
  });

  it('moves the threshold as binning afresh would', () => {
    expect(withThreshold(poolOf(8), 3)).toEqual(poolOf(3));
  });
});
