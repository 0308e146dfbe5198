import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { placeRows, type GroupColumn } from '../../../src-main/engines/population';

function attribute(name: string, groups: string[], groupOfRow: number[], reference = 0): GroupColumn {
  return { name, groups, reference, groupOfRow: Uint16Array.from(groupOfRow) };
}

const allOf = (rows: number) => new Uint8Array(rows).fill(1);

describe('placing rows', () => {
  it('has one profile when there is no attribute', () => {
    const { population, profileOfRow } = placeRows(Uint8Array.of(1, 0, 1), [], []);
    expect([population, [...profileOfRow]]).toEqual([{ profiles: 1, partitions: [] }, [0, -1, 0]]);
  });

  it('drops a group with no analysed row, and keeps the reference', () => {
    const race = attribute('race', ['a', 'b', 'c'], [0, 1, 2], 2);
    const [partition] = placeRows(Uint8Array.of(0, 1, 1), [race], []).population.partitions;
    expect([partition.groups, partition.reference]).toEqual([['b', 'c'], 1]);
  });

  it('refers an intersection to those in every reference group, or else to its largest group', () => {
    const referenceWith = (sexOfRow: number[]) => {
      const attributes = [
        attribute('race', ['a', 'b'], [0, 1, 1]),
        attribute('sex', ['F', 'M'], sexOfRow, 1),
      ];
      const { name, groups, reference } = placeRows(allOf(3), attributes, [['sex', 'race']]).population
        .partitions[2];
      return [name, groups[reference]];
    };
    expect(referenceWith([1, 0, 0])).toEqual(['sex × race', 'M × a']);
    expect(referenceWith([0, 1, 1])).toEqual(['sex × race', 'M × b']);
  });

  it('takes 20,000 combinations of groups, and names the attribute that makes more', () => {
    const groups = Array.from({ length: 200 }, (_, group) => `${group}`);
    const place = (count: number) => {
      const rows = Array.from({ length: count }, (_, row) => row);
      const county = attribute(
        'county',
        groups,
        rows.map((row) => row % 200),
      );
      const branch = attribute(
        'branch',
        groups,
        rows.map((row) => Math.floor(row / 200)),
      );
      return placeRows(allOf(count), [county, branch], []);
    };
    expect(place(20_000).population.profiles).toBe(20_000);
    expect(() => place(20_001)).toThrow(/"branch".*20,000 combinations/);
  });

  it("leads from each row to the row's own groups, whatever the order of the rows", () => {
    const names = ['x', 'y', 'z'];
    const row = fc.record({ analysed: fc.boolean(), groups: fc.tuple(fc.nat(2), fc.nat(2), fc.nat(2)) });
    fc.assert(
      fc.property(fc.array(row, { maxLength: 40 }), (drawn) => {
        const rows = [{ analysed: true, groups: [0, 0, 0] }, ...drawn];
        const place = (order: typeof rows) =>
          placeRows(
            Uint8Array.from(order, ({ analysed }) => Number(analysed)),
            names.map((name, at) =>
              attribute(
                name,
                ['0', '1', '2'],
                order.map(({ groups }) => groups[at]),
              ),
            ),
            [['z', 'x']],
          );
        const { population, profileOfRow } = place(rows);
        const found = Array.from(profileOfRow, (profile) =>
          profile < 0
            ? null
            : population.partitions.map(({ groups, groupOfProfile }) => groups[groupOfProfile[profile]]),
        );
        expect(found).toEqual(
          rows.map(({ analysed, groups: [x, y, z] }) =>
            analysed ? [`${x}`, `${y}`, `${z}`, `${z} × ${x}`] : null,
          ),
        );
        expect(place(rows.toReversed()).population).toEqual(population);
      }),
      { seed: 5 },
    );
  });
});
