import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  countOf,
  formatCount,
  formatDate,
  formatDateTime,
  formatEstimate,
  formatExact,
  formatLevel,
  formatProbability,
  formatPValue,
  formatRatio,
  formatTolerance,
  formatValue,
  listOf,
  type Unit,
} from '../../../shared/format';

const SEEDED = { seed: 6, numRuns: 500 };
const UNITS: Unit[] = ['percent', 'points', 'size', 'ratio', 'deviations', 'probability', 'count', 'number'];

const parse = (text: string) => Number(text.replace('−', '-').replace(/[,%+]/g, ''));
const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });

describe('a figure', () => {
  it.each<[number, Unit, string]>([
    [0.4485, 'percent', '44.9%'],
    [0.214, 'points', '+21.4'],
    [-0.214, 'points', '−21.4'],
    [-0.0004, 'points', '0.0'],
    [-0.214, 'size', '21.4'],
    [1.912, 'ratio', '1.91'],
    [-0.307, 'deviations', '−0.31'],
    [1234567, 'count', '1,234,567'],
    [0.012345, 'number', '0.0123'],
    [12345.6, 'number', '12,346'],
  ])('%d as %s is %s', (value, unit, text) => {
    expect(formatValue(value, unit)).toBe(text);
  });

  it.each(UNITS)('that is missing or not finite is undefined as %s, never 0', (unit) => {
    for (const value of [null, NaN, Infinity, -Infinity]) expect(formatValue(value, unit)).toBe('undefined');
    expect(formatEstimate(null, unit)).toBe('undefined');
  });

  it('reads back to within its last digit, and is never a signed zero', () => {
    fc.assert(
      fc.property(between(-1, 1), (share) => {
        for (const unit of ['percent', 'points'] as const) {
          const text = formatValue(share, unit);
          expect(Math.abs(parse(text) - share * 100)).toBeLessThanOrEqual(0.05 + 1e-9);
          expect(text).not.toMatch(/^[−+]0\.0%?$/);
        }
      }),
      SEEDED,
    );
  });

  it('groups digits as English does', () => {
    fc.assert(
      fc.property(fc.maxSafeNat(), (count) => formatCount(count) === count.toLocaleString('en-GB')),
      SEEDED,
    );
  });

  it('has an interval unless it is exact', () => {
    expect(formatEstimate({ mean: 0.449, lower: 0.425, upper: 0.472 }, 'percent')).toBe(
      '44.9% (42.5% to 47.2%)',
    );
    expect(formatEstimate({ mean: 0.5, lower: 0.5, upper: 0.5 }, 'percent')).toBe('50.0%');
  });
});

describe('rounding', () => {
  it('never lifts a ratio to four-fifths, nor drops an exact one below', () => {
    expect(formatRatio(0.4 / 0.5)).toBe('0.80');
    expect(formatRatio(0.7996)).toBe('0.7996');
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e6 }), fc.integer({ min: -3, max: 3 }), (size, offset) => {
        const [own, reference] = [4 * size + offset, 5 * size];
        expect(parse(formatRatio(own / reference)) < 0.8).toBe(offset < 0);
      }),
      SEEDED,
    );
  });

  it('never lifts a probability to the level, and claims no certainty', () => {
    expect([0, 0.9496, 0.95, 1].map(formatProbability)).toEqual(['<0.1%', '94.9%', '95.0%', '>99.9%']);
    expect([0, 0.0105, null].map(formatPValue)).toEqual(['<0.0001', '0.0105', 'undefined']);
    fc.assert(
      fc.property(between(0.001, 0.999), (chance) => parse(formatProbability(chance)) <= chance * 100 + 1e-6),
      SEEDED,
    );
  });

  it('keeps every digit of a number that somebody chose', () => {
    expect([
      formatLevel(0.975),
      formatTolerance(0.07),
      formatTolerance(0.01),
      formatExact(-0.1 - 0.2),
    ]).toEqual(['97.5%', '7 points', '1 point', '−0.3']);
  });
});

it('counts and lists in words', () => {
  expect([0, 1, 3317].map((count) => countOf(count, 'person', 'people'))).toEqual([
    '0 people',
    '1 person',
    '3,317 people',
  ]);
  expect(['', 'A', 'AB', 'ABC', 'ABCD'].map((letters) => listOf([...letters], 2))).toEqual([
    '',
    'A',
    'A and B',
    'A, B and C',
    'A, B and 2 more',
  ]);
});

it('gives dates in UTC, whatever zone they were written in', () => {
  expect(formatDateTime('2026-03-05T23:30:00-05:00')).toBe('6 March 2026, 04:30 UTC');
  expect(formatDate('not a date')).toBe('undefined');
});
