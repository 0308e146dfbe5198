import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Chart, IntervalChart } from '../../../../shared/presentation/charts/chart';
import { scaleOf } from '../../../../shared/presentation/charts/chart-parts';
import { chartTable } from '../../../../shared/presentation/charts/chart-table';
import {
  shorten,
  textWidth,
  tooltipHtml,
  wrapLines,
} from '../../../../shared/presentation/charts/chart-text';
import { chartSvg } from '../../../../shared/presentation/charts/draw-chart';
import { intervalPages } from '../../../../shared/presentation/gap-charts';
import { standaloneSvg } from '../../../../shared/presentation/charts/standalone-svg';
import { cellText } from '../../../../shared/presentation/tables';

const SEEDED = { seed: 6, numRuns: 200 };
const ESTIMATE = { mean: 0.2, lower: 0.1, upper: 0.3 };

function intervals(labels: string[]): IntervalChart {
  const rows = labels.map((label, index) => ({ label, estimate: { ...ESTIMATE, upper: 0.3 + index / 100 } }));
  return {
    form: 'intervals',
    title: labels[0],
    caption: labels[0],
    rowLabel: 'Group',
    axis: { label: 'Gap', unit: 'points' },
    level: 0.95,
    rows,
  };
}

function everyForm(name: string): Chart[] {
  const axis = { label: 'Share', unit: 'percent' } as const;
  const curve = {
    name,
    points: [
      { x: 0.1, y: 0.2, label: name },
      { x: 0.5, y: 0.6 },
    ],
  };
  const titled = { title: name, caption: name };
  return [
    intervals([name]),
    {
      form: 'curves',
      ...titled,
      x: axis,
      y: axis,
      curves: [
        { ...curve, style: 'points' },
        { ...curve, name: 'Other', style: 'line' },
      ],
    },
    {
      form: 'matrix',
      ...titled,
      rowLabel: 'Predicted',
      columnLabel: 'Really',
      level: 0.95,
      rows: [name],
      columns: [name],
      cells: [{ row: 0, column: 0, estimate: ESTIMATE, count: 3 }],
    },
  ];
}

describe('a user’s name', () => {
  it.each(['<b>x</b>', '{a|b} {c}', 'A & "B"', 'Łódź ≥ 62'])(
    '%s stays text in every form of chart',
    (name) => {
      for (const chart of everyForm(name)) {
        const svg = standaloneSvg(chart);
        const drawing = svg.slice(svg.indexOf('<g transform'), svg.lastIndexOf('</g>'));
        const texts = [...drawing.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) =>
          text
            .replaceAll('&lt;', '<')
            .replaceAll('&gt;', '>')
            .replaceAll('&quot;', '"')
            .replaceAll('&amp;', '&'),
        );
        expect(texts).toContain(name);
        expect(svg).not.toMatch(/<b>|NaN/);
        expect(chartTable(chart).rows[0].map(cellText)).toContain(name);
      }
    },
  );

  it('opens no tag in a tooltip', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...'<>&"\'a\n') }),
        (name) => !/[<>"']/.test(tooltipHtml([name])),
      ),
      SEEDED,
    );
  });

  it('is fitted to its room, keeping the end by which long names differ', () => {
    expect(shorten('Native Hawaiian or Pacific Islander × Female', 130)).toMatch(/^Native.*….*Female$/);
    fc.assert(
      fc.property(
        fc.string({ unit: 'grapheme', maxLength: 80 }),
        fc.integer({ min: 60, max: 300 }),
        (name, width) => {
          const lines = wrapLines(name, width, 2);
          expect(lines.length).toBeLessThanOrEqual(2);
          for (const line of lines) expect(textWidth(line)).toBeLessThanOrEqual(width + 1e-9);
        },
      ),
      SEEDED,
    );
  });
});

it('scales an axis to take in every value, in a few steps', () => {
  const values = fc.array(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 1 });
  fc.assert(
    fc.property(
      values,
      fc.constantFrom(1e-6, 1e-3, 1),
      fc.integer({ min: 2, max: 10 }),
      (whole, size, steps) => {
        const scaled = whole.map((value) => value * size);
        const { lower, upper, step } = scaleOf({ label: '', unit: 'number' }, scaled, steps);
        expect(lower).toBeLessThanOrEqual(Math.min(...scaled) + step * 1e-6);
        expect(upper).toBeGreaterThanOrEqual(Math.max(...scaled) - step * 1e-6);
        expect((upper - lower) / step).toBeGreaterThan(0.99);
        expect((upper - lower) / step).toBeLessThan(1.25 * steps + 2.01);
      },
    ),
    SEEDED,
  );
});

it('splits a tall chart into parts that hold every row, on one axis', () => {
  const chart = intervals(Array.from({ length: 50 }, (_, index) => `Group ${index}`));
  const parts = intervalPages(chart);
  expect(parts.map(({ rows }) => rows.length)).toEqual([17, 17, 16]);
  expect(parts.flatMap(({ rows }) => rows)).toEqual(chart.rows);
  for (const { axis } of parts) expect(axis.range).toEqual({ lower: 0.1, upper: 0.79 });
});

it('shows a missing estimate as undefined, and gives a spreadsheet points', () => {
  const chart = intervals(['A']);
  chart.rows.push({ label: 'B', estimate: null });
  expect(chartTable(chart).rows).toEqual([
    ['A', { text: '+20.0', value: 20 }, { text: '+10.0 to +30.0', ends: { lower: 10, upper: 30 } }],
    ['B', 'undefined', '–'],
  ]);
  expect(standaloneSvg(chart)).toContain('>undefined</text>');
});

it('prints no guide’s label over another, or off the chart', () => {
  const axis = { label: 'Score', unit: 'number', range: { lower: 0, upper: 10 } } as const;
  const labelled = (values: number[]) => {
    const guides = values.map((value, at) => ({
      axis: 'x' as const,
      value,
      label: at ? `Tier ${at}` : 'Tier 0, the threshold',
    }));
    const chart: Chart = { form: 'curves', title: '', caption: '', x: axis, y: axis, curves: [], guides };
    return [...chartSvg(chart, 'light', 320).matchAll(/<text([^>]*)>(Tier[^<]*)</g)].map(
      ([, attributes, text]) => {
        const before = { start: 0, middle: 0.5, end: 1 }[/text-anchor="(\w+)"/.exec(attributes)[1]];
        const left = Number(/translate\(([\d.]+)/.exec(attributes)[1]) - before * textWidth(text);
        return { left, right: left + textWidth(text) };
      },
    );
  };
  expect(labelled([6, 9])).toHaveLength(2);
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 10 }), { minLength: 1, maxLength: 5 }), (values) => {
      const spans = labelled(values).sort((a, b) => a.left - b.left);
      spans.forEach(({ left }, at) => expect(left).toBeGreaterThan((spans[at - 1]?.right ?? 0) - 0.01));
      expect(spans.at(-1).right).toBeLessThanOrEqual(320);
    }),
    { ...SEEDED, numRuns: 40 },
  );
});
