import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseNumber } from '../../../../src-main/importing/values/numbers';

describe('parseNumber', () => {
  it.each<[string, number]>([
    [' 0.25 ', 0.25],
    ['.5', 0.5],
    ['+3', 3],
    ['2.1E-11', 2.1e-11],
    ['1,234,567.5', 1234567.5],
    ['12,34,567', 1234567],
    ["1'234.5", 1234.5],
    ['$1,200', 1200],
    ['-$5', -5],
    ['($5.50)', -5.5],
    ['\u22122', -2],
    ['5-', -5],
    ['="0.5"', 0.5],
    ['０.５', 0.5],
    ['57%', 0.57],
    ['1.1 %', 0.011],
  ])('reads %s with a decimal point', (text, value) => {
    expect(parseNumber(text, 'point')).toBe(value);
  });

  it.each<[string, number]>([
    ['0,25', 0.25],
    ['1.234,5', 1234.5],
    ['1\u202F234,5 €', 1234.5],
    ['5,2E-06', 5.2e-6],
    ['12,5\u00A0%', 0.125],
  ])('reads %s with a decimal comma', (text, value) => {
    expect(parseNumber(text, 'comma')).toBe(value);
  });

  it.each([
    '',
    ' ',
    '-',
    '.',
    '%',
    '0x10',
    'Infinity',
    '1e999',
    '1,23,4',
    '1.2.3',
    '2024-01-02',
    '>74',
    '1 2',
    'e5',
  ])('finds no number in %j', (text) => {
    expect([parseNumber(text, 'point'), parseNumber(text, 'comma')]).toEqual([NaN, NaN]);
  });

  it('reads back what Intl writes in several languages', () => {
    const styles = (
      [
        ['en-US', 'point'],
        ['en-IN', 'point'],
        ['de-CH', 'point'],
        ['de-DE', 'comma'],
        ['fr-FR', 'comma'],
        ['sv-SE', 'comma'],
      ] as const
    ).map(([locale, mark]) => ({ mark, style: new Intl.NumberFormat(locale, { maximumFractionDigits: 4 }) }));
    fc.assert(
      fc.property(fc.integer(), fc.constantFrom(...styles), (units, { style, mark }) => {
        expect(parseNumber(style.format(units / 100), mark)).toBe(units / 100);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
