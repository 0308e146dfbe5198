import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createProjectFile } from '../../../src-main/store/project-file';
import { RowWriter, StoredRows } from '../../../src-main/store/source-rows';

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.constantFrom("'); DROP TABLE cells; --", '\0', '\ud800', '007'),
);
const row = fc.record({ a: text, b: text, skipped: fc.nat(2), faulty: fc.boolean() });

it('gives back every cell, line and fault as written, however the rows are cut into blocks', () => {
  fc.assert(
    fc.property(fc.array(fc.array(row, { minLength: 1 }), { minLength: 1, maxLength: 5 }), (blocks) => {
      const connection = createProjectFile(':memory:');
      const writer = new RowWriter(connection);
      let line = 1;
      const lines = blocks.map((rows) => rows.map(({ skipped }) => (line += 1 + skipped)));
      blocks.forEach((rows, block) =>
        writer.add({
          cells: [rows.map(({ a }) => a), rows.map(({ b }) => b)],
          lines: lines[block],
          faults: rows.flatMap(({ faulty }, index) => (faulty ? [{ row: index, cause: 'ragged' }] : [])),
        }),
      );

      const all = blocks.flat();
      const stored = new StoredRows(connection, 'file.csv', ['a', 'b'], all.length);
      const backwards = [...all.keys()].reverse();
      expect([...stored.blocks('a')].flat()).toEqual(all.map(({ a }) => a));
      expect(stored.cells('b', backwards)).toEqual(backwards.map((index) => all[index].b));
      expect(all.map((_, index) => stored.lineOf(index))).toEqual(lines.flat());
      expect([...stored.faults()].map((fault) => fault.row)).toEqual(
        [...all.keys()].filter((index) => all[index].faulty),
      );
      expect(stored.digests()).toEqual(writer.digests());
      connection.close();
    }),
    { seed: 1, numRuns: 60 },
  );
});
