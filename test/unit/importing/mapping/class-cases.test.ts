import { describe, expect, it } from 'vitest';
import { settingsSchema } from '../../../../shared/settings';
import { mapCases } from '../../../../src-main/importing/map-cases';
import { failureOf, sourceOf } from '../../../support/tables';

const TOP = { form: 'top-class', predicted: 'predicted', confidence: 'confidence' };
const EACH = { form: 'probabilities', prefix: 'p_' };

function mapClasses(columns: Parameters<typeof sourceOf>[0], prediction: object, more = {}) {
  const mapping = { kind: 'classes', prediction, truth: 'truth' in columns ? 'truth' : null, ...more };
  const { cases, summary } = mapCases(sourceOf(columns), settingsSchema.parse({ mapping }));
  if (cases.kind !== 'classes') throw new Error('expected classes');
  return { cases, summary };
}

describe('a predicted class with its confidence', () => {
  const columns = {
    predicted: ['10', '2', '2', '', '2'],
    confidence: ['90%', '0.5', '0.6', '0.7', ''],
    truth: ['10.0', '3', '', '2', '2'],
  };

  it('lists predicted classes, then true ones, then added ones', () => {
    const { cases, summary } = mapClasses(columns, TOP, { extraClasses: ['4', '2'] });
    expect(summary.classes).toEqual([
      { name: '2', rows: 2 },
      { name: '10', rows: 1 },
      { name: '3', rows: 0 },
      { name: '4', rows: 0 },
    ]);
    expect([[...cases.predicted.slice(0, 3)], [...cases.outcome], cases.confidence?.[0]]).toEqual([
      [1, 0, 0],
      [1, 2, -1, -1, -1],
      0.9,
    ]);
    expect(summary).toMatchObject({ analysed: 3, supplied: 2, binary: null });
    expect(summary.warnings[0].message).toContain('never predicts "3"');
  });

  it('stops at a confidence that is no probability', () => {
    expect(failureOf(() => mapClasses({ predicted: ['a'], confidence: [85] }, TOP)).details).toMatchObject({
      line: 2,
      setting: 'confidence',
    });
  });

  it('stops when the truth is written in other terms', () => {
    expect(
      failureOf(() => mapClasses({ predicted: [0, 1], confidence: [1, 1], truth: ['cat', 'dog'] }, TOP))
        .details.setting,
    ).toBe('truth');
  });

  it('takes 1,000 classes and refuses 1,001', () => {
    const withClasses = (count: number) => {
      const predicted = Array.from({ length: count }, (_, index) => index);
      return mapClasses({ predicted, confidence: predicted.map(() => 1) }, TOP);
    };
    expect(withClasses(1000).cases.classes).toHaveLength(1000);
    expect(failureOf(() => withClasses(1001)).code).toBe('limit-exceeded');
  });
});

describe('a probability for each class', () => {
  it('predicts the likeliest, and averages the probabilities by prediction', () => {
    const { cases, summary } = mapClasses(
      { p_b: [0.75, 0.5, 0.125, ''], p_a: [0.25, 0.5, 0.875, 1], truth: ['B', 'a', '', 'a'] },
      EACH,
    );
    expect(cases.classes).toEqual(['b', 'a']);
    expect([[...cases.predicted.slice(0, 3)], [...cases.outcome]]).toEqual([
      [0, 0, 1],
      [0, 1, -1, -1],
    ]);
    expect([...(cases.meanProbabilities ?? [])]).toEqual([0.625, 0.375, 0.125, 0.875]);
    expect(summary.analysed).toBe(3);
  });

  it('keeps apart classes whose columns differ only in case', () => {
    expect([...mapClasses({ p_AA: [1, 0], p_Aa: [0, 1], truth: ['Aa', 'AA'] }, EACH).cases.outcome]).toEqual([
      1, 0,
    ]);
  });

  it('warns when a class seems to have no column', () => {
    expect(mapClasses({ p_a: [0.5], p_b: [0.2] }, EACH).summary.warnings[0].message).toContain(
      'do not add up to 1',
    );
  });

  it('explains a prefix that fits nothing, or too much', () => {
    expect(failureOf(() => mapClasses({ a: [1], b: [0] }, EACH)).details.setting).toBe('probabilities');
    expect(failureOf(() => mapClasses({ p_a: [1], p_b: [0], p_name: [''] }, EACH)).details.column).toBe(
      'p_name',
    );
  });
});
