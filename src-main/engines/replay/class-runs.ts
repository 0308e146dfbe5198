import type { ClassReplayRequest } from '../../../shared/replay';
import { CLASS_STRATEGIES, type ClassQuestion } from '../../../shared/settings';
import { Random } from '../../stats/random';
import type { Progress } from '../cases';
import { unlabelledByCell, type AuditInput } from '../input';
import { goalOf, type ClassSelector } from '../selection/classes/goal';
import { createClassSelector } from '../selection/classes/selector';
import { checkpointsFor, scoringFor } from './class-scoring';
import { hideOutcomes, requireEveryLabel } from './truth';

export interface ClassRun {
  run: number;
  /** By strategy, in the request's order, then by checkpoint. */
  scores: number[][];
}

export type SelectorMaker = (input: AuditInput, available: Int32Array) => ClassSelector;

/** Labels the file from nothing, and scores the selector's belief at each number of labels in `checkpoints`. */
type Replay = (makeSelector: SelectorMaker, checkpoints: readonly number[], random: Random) => number[];

const REPLAY_STREAM = 2;
const SCORE_STEPS = 1e6;

export function prepareReplay(input: AuditInput, question: ClassQuestion): Replay {
  requireEveryLabel(input);
  const { cells, classes } = input.pool;
  const scoring = scoringFor(input, goalOf(input.pool, question));
  const unlabelled = { ...input, labels: [], question };
  const available = unlabelledByCell(unlabelled);
  const deal = hideOutcomes(input);

  return (makeSelector, checkpoints, random) => {
    const selector = makeSelector(unlabelled, available);
    const reveal = deal();
    const mistakes = classes.map(() => new Map<number, number>());
    let labelled = 0;
    return checkpoints.map((checkpoint) => {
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
  };
}

/** Replays the selectors of the live queue on a fully labelled file. A run depends on the seed and its own number alone. */
export function replayClassRuns(
  input: AuditInput,
  { question, strategies }: ClassReplayRequest,
  runs: readonly number[],
  onProgress?: Progress,
): ClassRun[] {
  const replay = prepareReplay(input, question);
  const checkpoints = checkpointsFor(goalOf(input.pool, question));
  let finished = 0;
  return runs.map((run) => ({
    run,
    scores: strategies.map((strategy) => {
      const scores = replay(
        (unlabelled, available) => createClassSelector(unlabelled, available, strategy),
        checkpoints,
        new Random(input.analysis.seed, REPLAY_STREAM, run, CLASS_STRATEGIES.indexOf(strategy)),
      );
      onProgress?.(++finished / (runs.length * strategies.length));
      return scores;
    }),
  }));
}
