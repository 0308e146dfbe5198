import { EvenhandError } from '../../../../shared/errors';
import type { ClassQuestion, ClassStrategy } from '../../../../shared/settings';
import type { AuditInput } from '../../input';
import type { BanditArms } from './arms';
import { Availability } from './availability';
import { Bandit } from './bandit';
import { BoundaryRule } from './boundary';
import { comparisonArms, confusionArms, varianceArms } from './estimation-arms';
import { goalOf, type ClassSelector, type Goal } from './goal';
import { accuracyArms, calibrationArms, costArms } from './ranking-arms';

const PUBLISHED_ARMS: Record<ClassQuestion['task'], (input: AuditInput, goal: Goal) => BanditArms> = {
  'estimate-accuracy': varianceArms,
  'estimate-confusion': confusionArms,
  'least-accurate': accuracyArms,
  'most-accurate': accuracyArms,
  'least-calibrated': calibrationArms,
  'most-costly': costArms,
  compare: comparisonArms,
};

/** `cases` counts, by cell, those that can be handed out. */
export function createClassSelector(
  input: AuditInput,
  cases: Int32Array,
  strategy: ClassStrategy,
): ClassSelector {
  if (!input.question) {
    throw new EvenhandError('bad-request', 'The queue has no question to serve. Choose one first.', {
      setting: 'question',
    });
  }
  const goal = goalOf(input.pool, input.question);
  const available = new Availability(goal.slicing, cases);
  const seen = { ...input, labels: input.labels.filter(({ cell }) => goal.slicing.partOfCell[cell] >= 0) };
  if (strategy === 'default') return new BoundaryRule(seen, goal, available);
  return new Bandit(PUBLISHED_ARMS[input.question.task](seen, goal), goal, available, strategy);
}
