import { STRATEGY_NAMES } from '../../../shared/presentation/terms';
import type { ClassStrategy } from '../../../shared/settings';
import type { Option } from '../../components/option';

const STRATEGY_HINTS: Record<ClassStrategy, string> = {
  default: 'Draws at random from the kind of case that will teach the most.',
  random: 'Every case has the same chance. The simplest to explain, and needs the most labels.',
  thompson: 'As published: follows one plausible guess at the truth for each pick.',
  'top-two': 'Shares the picks between the leader and its closest rival.',
  'epsilon-greedy': 'Follows the current best guess, with some picks at random.',
  'bayes-ucb': 'Gives each class or group the benefit of the doubt.',
};

export function strategyOptions<Strategy extends ClassStrategy>(
  strategies: readonly Strategy[],
): Option<Strategy>[] {
  return strategies.map((value) => ({ value, label: STRATEGY_NAMES[value], hint: STRATEGY_HINTS[value] }));
}
