import type { ClassReplay } from '../../../shared/replay';
import { square } from '../../stats/elementary';
import { regionsOf } from '../../stats/summaries';
import { mistakePrior, priorShare, tallyMistakes } from '../estimators/classes/priors';
import { TIE } from '../figures/ranks';
import type { AuditInput } from '../input';
import { highest, type Belief, type Goal } from '../selection/classes/goal';
import { trueFigures } from './truth';

/** How a run is judged against the fully labelled file. */
export interface Scoring extends Pick<ClassReplay, 'measure' | 'target' | 'truth'> {
  /** `mistakes` counts the run's labelled mistakes, by predicted and then true class. */
  score: (belief: Belief, mistakes: readonly ReadonlyMap<number, number>[]) => number;
}

const RANK_TARGET = 0.99;
const SUCCESS_TARGET = 0.95;
const STEP_GROWTH = 0.03;
const LEAST_STEPS = 500;

export function scoringFor(input: AuditInput, goal: Goal): Scoring {
  const truth = trueFigures(input, goal);
  switch (goal.question.task) {
    case 'estimate-accuracy':
      return accuracyError(goal, truth);
    case 'estimate-confusion':
      return confusionError(input, goal, truth);
    case 'compare':
      return rightRegion(goal, truth, input.analysis.tolerance);
    default:
      return reciprocalRank(goal, truth);
  }
}

function rowsAtStake({ arms, slicing }: Goal): number {
  return arms.reduce((sum, slice) => sum + slicing.rows[slice], 0);
}

/** The numbers of labels at which runs are scored: close together at first, and never further apart than 0.2% of the rows or one label. */
export function checkpointsFor(goal: Goal): number[] {
  const rows = rowsAtStake(goal);
  const checkpoints = [0];
  for (let labels = 0; labels < rows; checkpoints.push(labels)) {
    labels = Math.min(
      rows,
      labels + Math.max(1, Math.floor(Math.min(labels * STEP_GROWTH, rows / LEAST_STEPS))),
    );
  }
  return checkpoints;
}

/** Each of the true m is ranked with the others taken out. Any slice that ties with the m-th may stand for it. */
function reciprocalRank({ arms, slicing, sign, top }: Goal, truth: Float64Array): Scoring {
  const signed = truth.map((figure) => sign * figure);
  const leaders = highest(signed, arms, top);
  const cut = signed[leaders[top - 1]];
  const certain = arms.filter((slice) => signed[slice] > cut + TIE);
  const tied = arms.filter((slice) => Math.abs(signed[slice] - cut) <= TIE);
  const others = arms.filter((slice) => signed[slice] < cut - TIE);
  return {
    measure: 'reciprocal-rank',
    target: RANK_TARGET,
    truth: leaders.map((slice) => slicing.names[slice]),
    score({ estimate }) {
      const believed = estimate.map((figure) => sign * figure);
      let sum = 0;
      for (const slice of [...certain, ...highest(believed, tied, top - certain.length)]) {
        let rank = 1;
        for (const other of others) if (believed[other] >= believed[slice]) rank++;
        sum += 1 / rank;
      }
      return sum / top;
    },
  };
}

function rightRegion({ arms: [first, second] }: Goal, truth: Float64Array, tolerance: number): Scoring {
  const regionOf = (accuracy: Float64Array): number => {
    const { pAbove, pBelow } = regionsOf([accuracy[first] - accuracy[second]], tolerance);
    return pAbove - pBelow;
  };
  const region = regionOf(truth);
  return {
    measure: 'success-rate',
    target: SUCCESS_TARGET,
    truth: [],
    score: ({ estimate }) => Number(regionOf(estimate) === region),
  };
}

function weightedRoot(goal: Goal, squareOf: (slice: number) => number): number {
  const sum = goal.arms.reduce((total, slice) => total + goal.slicing.rows[slice] * squareOf(slice), 0);
  return Math.sqrt(sum / rowsAtStake(goal));
}

/**
 * The file's own sampling error, which raw rates from a random half of it would also have. A file with no mistakes has
 * none, and no prior could meet that, so the target is at least the error of one case in each slice.
 */
function errorTarget(goal: Goal, varianceOfCase: (slice: number) => number): number {
  const { rows } = goal.slicing;
  return Math.max(
    weightedRoot(goal, (slice) => varianceOfCase(slice) / rows[slice]),
    weightedRoot(goal, (slice) => 1 / square(rows[slice])),
  );
}

function accuracyError(goal: Goal, truth: Float64Array): Scoring {
  return {
    measure: 'rmse',
    target: errorTarget(goal, (slice) => truth[slice] * (1 - truth[slice])),
    truth: [],
    score: ({ estimate }) => weightedRoot(goal, (slice) => square(estimate[slice] - truth[slice])),
  };
}

function confusionError(input: AuditInput, goal: Goal, truth: Float64Array): Scoring {
  const { rows } = goal.slicing;
  const columns = tallyMistakes(input).map((mistakes, predicted) => {
    const prior = mistakePrior(input, predicted);
    const entries = [...mistakes]
      .sort(([a], [b]) => a - b)
      .map(([mistake, count]) => ({
        mistake,
        share: count / rows[predicted],
        prior: priorShare(prior, mistake),
      }));
    // A mistake that the file never makes is never labelled, so its estimate is a multiple of its prior share.
    const neverMade = [...rows.keys()].filter((other) => other !== predicted && !mistakes.has(other));
    return {
      entries,
      priorSquares: neverMade.reduce((sum, other) => sum + square(priorShare(prior, other)), 0),
    };
  });
  const impurity = (predicted: number): number =>
    columns[predicted].entries.reduce(
      (rest, { share }) => rest - share * share,
      1 - square(truth[predicted]),
    );
  return {
    measure: 'rmse',
    target: errorTarget(goal, (predicted) => Math.max(0, impurity(predicted))),
    truth: [],
    score: (belief, mistakes) =>
      weightedRoot(goal, (predicted) => {
        const { entries, priorSquares } = columns[predicted];
        const wrong = 1 - belief.estimate[predicted];
        const byPrior = wrong * belief.priorWeight(predicted);
        let seen = 0;
        for (const count of mistakes[predicted].values()) seen += count;
        const byLabel = (wrong - byPrior) / Math.max(1, seen);
        let squares =
          square(belief.estimate[predicted] - truth[predicted]) + byPrior * byPrior * priorSquares;
        for (const { mistake, share, prior } of entries) {
          squares += square(byLabel * (mistakes[predicted].get(mistake) ?? 0) + byPrior * prior - share);
        }
        return squares;
      }),
  };
}
