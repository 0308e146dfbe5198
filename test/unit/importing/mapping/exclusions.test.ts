import { describe, expect, it } from 'vitest';
import type { Exclusion } from '../../../../shared/settings';
import { exclusionTest } from '../../../../src-main/importing/mapping/exclusions';
import { failureOf, sourceOf } from '../../../support/tables';

function excluded(cells: string[], test: Exclusion['test'], value: string) {
  const exclusion = { column: 'x', test, value, reason: 'Out of scope' };
  const meets = exclusionTest(sourceOf({ x: cells }), exclusion, { missing: ['-1'], decimalMark: 'auto' });
  return cells.filter((_, row) => meets(row));
}

describe('exclusions', () => {
  const numbers = ['-31', '30', '30.5', '', '-1', '1,000'];

  it.each<[string[], Exclusion['test'], string, string[]]>([
    [['Auto', 'AUTO ', 'auto loan', ''], 'is', 'auto', ['Auto', 'AUTO ']],
    [['Auto', 'home', ''], 'is-not', 'auto', ['home', '']],
    [['Auto loan', 'home'], 'contains', 'LOAN', ['Auto loan']],
    [['7', '7.0', '007'], 'is', '7', ['7', '7.0']],
    [['0,50', '50%', '5'], 'is', '0.5', ['0,50', '50%']],
    [numbers, 'below', '30', ['-31']],
    [numbers, 'at-most', '30', ['-31', '30']],
    [numbers, 'above', '30', ['30.5', '1,000']],
    [numbers, 'at-least', '30', ['30', '30.5', '1,000']],
    [numbers, 'missing', '', ['', '-1']],
    [['2024-01-31 17:00', '2024-02-01', ''], 'at-most', '2024-01-31', ['2024-01-31 17:00']],
    [['2024-01-31T17:00:00Z', '2024-02-01'], 'is', '2024-01-31', ['2024-01-31T17:00:00Z']],
    [['01/02/2024', '13/01/2024'], 'below', '2024-02-01', ['13/01/2024']],
    [['01/02/2024', '02/13/2024'], 'below', '2024-02-01', ['01/02/2024']],
    [['01.02.2024', '31JAN2024', 'January 5, 2024'], 'below', '2024-02-01', ['31JAN2024', 'January 5, 2024']],
  ])('of %j, %s %s', (cells, test, value, expected) => {
    expect(excluded(cells, test, value)).toEqual(expected);
  });

  it('never guesses whether the day or the month comes first', () => {
    const failure = failureOf(() => excluded(['01/01/2024', '01/02/2024'], 'below', '2024-02-01'));
    expect(failure).toMatchObject({ code: 'ambiguous-file', details: { line: 3 } });
  });

  it('stops at a comparison that could never hold', () => {
    expect(failureOf(() => excluded(['1'], 'below', 'soon')).message).toContain('Give a number');
    expect(failureOf(() => excluded(['a'], 'below', '5')).message).toContain('no numbers');
  });

  it('does not let a cell that cannot be compared slip into the analysis', () => {
    expect(failureOf(() => excluded(['30', '>74'], 'above', '70')).details.line).toBe(3);
    expect(failureOf(() => excluded(['2024-01-01', 'spring'], 'below', '2024-02-01')).details.line).toBe(3);
  });
});
