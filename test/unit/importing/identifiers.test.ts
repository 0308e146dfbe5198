import { describe, expect, it } from 'vitest';
import { findRows, idOf } from '../../../src-main/importing/identifiers';
import { failureOf, mapBinary, sourceOf } from '../../support/tables';

const withIds = (id: string[]) => sourceOf({ id, score: id.map((_, row) => row % 2) });

describe('identifiers', () => {
  it('are text, so that 007 is not 7 and the twentieth digit counts', () => {
    const ids = ['007', '7', '12345678901234567890', '12345678901234567891', 'a', 'A', 'NA'];
    expect(mapBinary(withIds(ids), { id: 'id' }).summary.analysed).toBe(7);
    expect(ids.map(idOf)).toEqual(ids);
    expect([...findRows(withIds(ids), 'id', ids).values()]).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  it('may not repeat', () => {
    const { message, details } = failureOf(() => mapBinary(withIds(['a', 'b', 'c', ' b']), { id: 'id' }));
    expect(details).toMatchObject({ line: 5, column: 'id', setting: 'id' });
    expect(message).toContain('a repeat of line 3');
    expect(failureOf(() => mapBinary(withIds(['1.23E+19', '1.23E+19']), { id: 'id' })).message).toContain(
      'rounded',
    );
  });

  it('are found when they come back guarded, but an exact match comes first', () => {
    const source = withIds(['=1+1', '-5', "'x", 'x', '="007"', '12']);
    const found = findRows(source, 'id', ["'=1+1", "'-5", "'x", '007', '12.0', '7', '']);
    expect(Object.fromEntries(found)).toEqual({ "'=1+1": 0, "'-5": 1, "'x": 2, '007': 4, '12.0': 5 });
  });

  it('are row numbers from 1 when no column is chosen', () => {
    expect([...findRows(withIds(['a', 'b']), null, ['0', '1', '2', '3', '02', 'a'])]).toEqual([
      ['1', 0],
      ['2', 1],
    ]);
  });
});
