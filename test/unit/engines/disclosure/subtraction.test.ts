import fc from 'fast-check';
import { expect, it } from 'vitest';
import { publishable } from '../../../../src-main/engines/disclosure/subtraction';
import { isDerivable } from '../../../support/derivable';

const CELLS = 8;
const EVERY_SET = Array.from({ length: 2 ** CELLS - 1 }, (_, mask) =>
  [...Array(CELLS).keys()].filter((cell) => ((mask + 1) >> cell) & 1),
);

it('publishes a sum exactly when no set of cells at all would then be both derivable and small', () => {
  const table = fc.array(fc.constantFrom(0, 1, 2, 4, 7, 9, 10, 40), { minLength: CELLS, maxLength: CELLS });
  const sums = fc.array(fc.constantFrom(...EVERY_SET), { minLength: 4, maxLength: 8 });
  fc.assert(
    fc.property(table, table, sums, (first, second, sets) => {
      const tables = [first, second]
        .filter((counts) => counts.some(Boolean))
        .map((counts) => Float64Array.from(counts));
      const small = EVERY_SET.filter((set) =>
        tables.some((counts) => set.reduce((sum, cell) => sum + counts[cell], 0) < 10),
      );
      const expected: number[][] = [];
      for (const set of sets) {
        const derivable = isDerivable([...expected, set], CELLS);
        if (!small.some(derivable)) expected.push(set);
      }
      const found = publishable(
        sets.map((cells) => ({ cells })),
        tables,
        Float64Array.from(first),
        10,
      );
      expect(found.map(({ cells }) => cells)).toEqual(expected);
    }),
    { seed: 1, numRuns: 150 },
  );
});

it('is not defeated by many groups whose every cell is small', () => {
  const [regions, kinds] = [60, 4];
  const counts = Float64Array.from({ length: regions * kinds }, (_, cell) => 3 + (cell % 3));
  const cellsWith = (test: (cell: number) => boolean) => ({ cells: [...counts.keys()].filter(test) });
  const sums = [
    ...Array.from({ length: kinds }, (_, kind) => cellsWith((cell) => cell % kinds === kind)),
    ...Array.from({ length: regions }, (_, region) =>
      cellsWith((cell) => Math.floor(cell / kinds) === region),
    ),
  ];
  expect(publishable(sums, [counts], counts, 10)).toHaveLength(sums.length);
});
