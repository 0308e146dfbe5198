import { ESTIMATORS } from '../../shared/estimators';
import type { PlannedFigure } from '../../shared/figures';
import {
  FIGURE_NAMES,
  figureName,
  figureMeaning,
  STRATEGY_NAMES,
  type Wording,
} from '../../shared/presentation/terms';
import { METHODS, type ClassStrategy } from '../../shared/settings';

/** One choice of a select, a group of radio buttons or a row of tabs. */
export interface Option<Value> {
  value: Value;
  label: string;
  hint?: string;
}

/** What every control that picks one option is given. */
export interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
}

/** Unless given labels, values are shown as they are stored: columns, groups, classes. */
export function optionsOf<Value>(
  values: readonly Value[],
  labelOf: (value: Value) => string = String,
  hintOf?: (value: Value) => string | undefined,
): Option<Value>[] {
  return values.map((value) => ({ value, label: labelOf(value), hint: hintOf?.(value) }));
}

/** In the order written. */
export function labelled<Value extends string>(labels: Record<Value, string>): Option<Value>[] {
  return optionsOf(Object.keys(labels) as Value[], (value) => labels[value]);
}

/** With a wording, each figure has the audit's own name for it, and its meaning. */
export function figureOptions<Value extends PlannedFigure>(
  figures: readonly Value[],
  wording?: Wording,
): Option<Value>[] {
  return optionsOf(
    figures,
    (figure) => (wording ? figureName(figure, wording) : FIGURE_NAMES[figure]),
    (figure) => wording && figureMeaning(figure, wording),
  );
}

export const METHOD_OPTIONS = optionsOf(
  METHODS,
  (method) => ESTIMATORS[method].name,
  (method) => ESTIMATORS[method].meaning,
);

const STRATEGY_HINTS: Record<ClassStrategy, string> = {
  default: 'Draws at random from the kind of case that will teach the most.',
  random: 'Every case has the same chance. The simplest to explain, and needs the most labels.',
  thompson: 'As published: follows one plausible guess at the truth for each pick.',
  'top-two': 'Shares the picks between the leader and its closest rival.',
  'epsilon-greedy': 'Follows the current best guess, with some picks at random.',
  'bayes-ucb': 'Gives each class or group the benefit of the doubt.',
};

export function strategyOptions<Value extends ClassStrategy>(strategies: readonly Value[]): Option<Value>[] {
  return strategies.map((value) => ({ value, label: STRATEGY_NAMES[value], hint: STRATEGY_HINTS[value] }));
}
