import type { ClassReplayRequest } from '../../../shared/replay';
import { CLASS_STRATEGIES } from '../../../shared/settings';
import { Random } from '../../stats/random';
import type { Progress } from '../cases';
import type { ClassInput } from './input';
import { checkpointsFor, scoringFor } from './simulation/scoring';
import { hideOutcomes, requireEveryLabel } from './simulation/truth';
import { createClassSelector } from './selection';
import { goalOf } from './strategies/goal';

export interface ClassRun {
  run: number;
  /** By strategy, in the request's order, then by checkpoint. */
  scores: number[][];
}

const REPLAY_STREAM = 2;
const SCORE_STEPS = 1e6;

/**
 * Labels a file whose every outcome is known, from nothing, with the selectors of the live queue. A run depends on the
 * seed and its own number alone. Runs end at `horizon`, a share of the rows that bear on the question.
 */
export function replayClassRuns(
  input: ClassInput,
  request: ClassReplayRequest,
  runs: readonly number[],
  onProgress?: Progress,
  horizon = 1,
): ClassRun[] {
  requireEveryLabel(input);
  const { cells, classes } = input.pool;
  const goal = goalOf(input.pool, request.question);
  const scoring = scoringFor(input, goal);
  const checkpoints = checkpointsFor(goal).filter(
    (labels, _, all) => labels <= horizon * all[all.length - 1],
  );
  const unlabelled = { ...input, labels: [], question: request.question };
  const available = Int32Array.from(cells, ({ rows }) => rows);
  const deal = hideOutcomes(input);
  let finished = 0;

  return runs.map((run) => ({
    run,
    scores: request.strategies.map((strategy) => {
      const random = new Random(input.analysis.seed, REPLAY_STREAM, run, CLASS_STRATEGIES.indexOf(strategy));
      const selector = createClassSelector(unlabelled, available, strategy);
      const reveal = deal();
      const mistakes = classes.map(() => new Map<number, number>());
      let labelled = 0;
      const scores = checkpoints.map((checkpoint) => {
        for (; labelled < checkpoint; labelled++) {
          const choice = selector.choose(random);
          if (!choice) break;
          const { predicted } = cells[choice.cell];
          const outcome = reveal(choice.cell, random.uniform());
          selector.observe(choice.cell, outcome);
          if (outcome !== predicted)
            mistakes[predicted].set(outcome, (mistakes[predicted].get(outcome) ?? 0) + 1);
        }
        return Math.round(scoring.score(selector.belief, mistakes) * SCORE_STEPS) / SCORE_STEPS;
      });
      onProgress?.(++finished / (runs.length * request.strategies.length));
      return scores;
    }),
  }));
}
