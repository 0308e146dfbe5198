import type { ClassStrategy } from '../../shared/settings';
import type { LabelCount } from '../../src-main/engines/cases';
import { unlabelledByCell, type AuditInput } from '../../src-main/engines/input';
import { prepareReplay, type SelectorMaker } from '../../src-main/engines/replay/class-runs';
import { summariseClassReplay } from '../../src-main/engines/replay/class-summary';
import { createClassSelector } from '../../src-main/engines/selection/classes/selector';
import { checkpointsFor } from '../../src-main/engines/replay/class-scoring';
import { hideOutcomes } from '../../src-main/engines/replay/truth';
import { goalOf } from '../../src-main/engines/selection/classes/goal';
import type { Choice } from '../../src-main/engines/selection/selector';
import { Random } from '../../src-main/stats/random';

export function selectorOf(strategy: ClassStrategy): SelectorMaker {
  return (input, available) => createClassSelector(input, available, strategy);
}

/** As the live queue works: a new selector for each batch, whose labels all come back before the next. */
export function inBatches(strategy: ClassStrategy, size: number): SelectorMaker {
  return (input, available) => {
    const left = available.slice();
    const labels: LabelCount[] = [];
    const batch: Choice[] = [];
    let selector = createClassSelector(input, left, strategy);
    return {
      get belief() {
        return selector.belief;
      },
      choose(random) {
        if (batch.length === 0) {
          selector = createClassSelector({ ...input, labels }, left, strategy);
          for (let choice; batch.length < size && (choice = selector.choose(random));) batch.push(choice);
        }
        return batch.shift() ?? null;
      },
      observe(cell, outcome) {
        left[cell]--;
        labels.push({ cell, outcome, origin: 'chosen', count: 1 });
        selector.observe(cell, outcome);
      },
    };
  };
}

/** The labels that a strategy would have asked for, from a fully labelled input. */
export function* labelsInOrder(
  full: AuditInput,
  strategy: ClassStrategy,
  random: Random,
): Generator<LabelCount> {
  const input = { ...full, labels: [] };
  const selector = createClassSelector(input, unlabelledByCell(input), strategy);
  const reveal = hideOutcomes(full)();
  for (let choice; (choice = selector.choose(random));) {
    const outcome = reveal(choice.cell, random.uniform());
    selector.observe(choice.cell, outcome);
    yield { ...choice, outcome, count: 1 };
  }
}

/** The input with only the first `count` of those. */
export function labelledBy(
  full: AuditInput,
  strategy: ClassStrategy,
  count: number,
  random: Random,
): AuditInput {
  const labels: LabelCount[] = [];
  for (const label of labelsInOrder(full, strategy, random)) if (labels.push(label) >= count) break;
  return { ...full, labels };
}

/** A replay of any selector, which to save time may end at `horizon`, a share of the rows that bear on the question. */
export function replayOf(full: AuditInput, makeSelector: SelectorMaker, runs: number, horizon = 1) {
  const question = full.question;
  const replay = prepareReplay(full, question);
  const all = checkpointsFor(goalOf(full.pool, question));
  const checkpoints = all.filter((labels) => labels <= horizon * all[all.length - 1]);
  const results = Array.from({ length: runs }, (_, run) => ({
    run,
    scores: [replay(makeSelector, checkpoints, new Random(full.analysis.seed, run))],
  }));
  const { rows, strategies } = summariseClassReplay(full, { question, runs, strategies: ['default'] }, [
    results,
  ]);
  return { rows, ...strategies[0] };
}
