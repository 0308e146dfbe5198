import { describe, expect, it } from 'vitest';
import { agreementOf } from '../../../../src-main/engines/outcomes/agreement';
import { Random } from '../../../../src-main/stats/random';

/** `table[first][second]` cases. */
function pairsOf(table: number[][]): [string, string][] {
  return table.flatMap((row, first) =>
    row.flatMap((cases, second) => Array(cases).fill([`${first}`, `${second}`])),
  );
}

describe('agreement between two readers', () => {
  // statsmodels: cohens_kappa(table).kappa
  it.each([
    [
      [
        [20, 5],
        [10, 15],
      ],
      0.4,
    ],
    [
      [
        [22, 2, 1],
        [3, 14, 0],
        [0, 4, 9],
      ],
      0.715026,
    ],
  ])('is Cohen’s kappa', (table, kappa) => {
    expect(agreementOf(pairsOf(table), 0.95).kappa?.mean).toBeCloseTo(kappa, 5);
  });

  it('is not certain after 30 cases that all agree, and is undefined where all are alike', () => {
    const { kappa } = agreementOf(
      pairsOf([
        [18, 0],
        [0, 12],
      ]),
      0.95,
    );
    expect(kappa).toMatchObject({ mean: 1, upper: 1 });
    expect(kappa?.lower).toBeLessThan(0.85);
    expect(agreementOf(pairsOf([[30]]), 0.95)).toMatchObject({ cases: 30, agreed: 30, kappa: null });
  });

  it.each([
    [0.4, 0.05],
    [0.12, 0.03],
  ])('covers the true kappa from 40 cases, at a base rate of %d and an error of %d', (rate, error) => {
    const random = new Random(5);
    const seen = rate * (1 - error) + (1 - rate) * error;
    const truth = 1 - (error * (1 - error)) / (seen * (1 - seen));
    const covered = Array.from({ length: 400 }, () => {
      const pairs = Array.from({ length: 40 }, () => {
        const event = random.uniform() < rate;
        const read = (): string => String(event !== random.uniform() < error);
        return [read(), read()] as const;
      });
      const { kappa } = agreementOf(pairs, 0.95);
      return !kappa || (kappa.lower <= truth && truth <= kappa.upper);
    });
    expect(covered.filter(Boolean).length / covered.length).toBeGreaterThan(0.92);
  });
});
