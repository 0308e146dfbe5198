import type { ClassQuestion, ClassStrategy } from '../../../shared/settings';
import { EvenhandError } from '../../../shared/errors';
import type { ClassInput } from './input';
import type { Arms } from './strategies/arms';
import { Bandit } from './strategies/bandit';
import { BoundaryRule } from './strategies/boundary';
import { comparisonArms, confusionArms, varianceArms } from './strategies/estimation-arms';
import { goalOf, type ClassSelector, type Goal } from './strategies/goal';
import { accuracyArms, calibrationArms, costArms } from './strategies/ranking-arms';
import { Stock } from './strategies/stock';

const PUBLISHED_ARMS: Record<ClassQuestion['task'], (input: ClassInput, goal: Goal) => Arms> = {
  'estimate-accuracy': varianceArms,
  'estimate-confusion': confusionArms,
  'least-accurate': accuracyArms,
  'most-accurate': accuracyArms,
  'least-calibrated': calibrationArms,
  'most-costly': costArms,
  compare: comparisonArms,
};

/** `available` counts, by cell, the cases that can be handed out. */
export function createClassSelector(
  input: ClassInput,
  available: Int32Array,
  strategy: ClassStrategy,
): ClassSelector {
  if (!input.question) {
    throw new EvenhandError('bad-request', 'The queue has no question to serve. Choose one first.', {
      setting: 'question',
    });
  }
  const goal = goalOf(input.pool, input.question);
  const stock = new Stock(goal.slicing, available);
  if (strategy === 'default') return new BoundaryRule(input, goal, stock);
  return new Bandit(PUBLISHED_ARMS[input.question.task](input, goal), goal, stock, strategy);
}
