import { describe, expect, it } from 'vitest';
import { assess } from '../../src-main/engines/findings/assessment';
import { classFit, classInput, sharedClassCases } from '../support/class-cases';
import { replayOf, selectorOf } from '../support/class-selectors';
import { hasSharedData, readSharedCsv } from '../support/shared-data';

describe.skipIf(!hasSharedData)('public classifiers (skipped without the public data)', () => {
  it.each([
    ['cifar100', 0.7414, 0.0987, 4],
    ['svhn', 0.96754, 0.01095, 5],
    ['imagenet', 0.77374, 0.0491, 4],
    ['20news', 0.92339, 0.2011, 4],
  ])('%s has accuracy %d and ECE %d', (file, accuracy, ece, digits) => {
    const { classes, rows, observedEce, ...figures } = assess(classFit(sharedClassCases(file)));
    expect(classes.reduce((sum, { correct }) => sum + correct, 0) / rows).toBeCloseTo(accuracy, 5);
    expect(figures.accuracy.mean).toBeCloseTo(accuracy, 5);
    expect(observedEce).toBeCloseTo(ece, digits);
  });

  it("CIFAR-100 matches its authors' table class by class", () => {
    const { classes } = assess(classFit(sharedClassCases('cifar100')));
    const reference = readSharedCsv('reference/cifar100-classes.csv');
    expect(reference).toHaveLength(classes.length);
    for (const row of reference) {
      const found = classes.find(({ name }) => name === row.class);
      expect([found.rows, found.correct]).toEqual([Number(row.rows), Number(row.correct)]);
      expect(found.confidence).toBeCloseTo(Number(row.confidence), 6);
      expect(found.observedEce).toBeCloseTo(Number(row.ece), 6);
    }
  });

  it.each([
    [1, 0.18],
    [10, 0.38],
  ])('the default finds the worst %d of CIFAR-100 within %d of the pool', (top, share) => {
    const input = classInput(sharedClassCases('cifar100'), {
      question: { task: 'least-accurate', by: null, top },
    });
    expect(replayOf(input, selectorOf('default'), 30, share).labelsNeeded).toBeGreaterThan(0);
  });
});
