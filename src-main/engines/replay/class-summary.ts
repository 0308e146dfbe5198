import type { ClassReplay, ClassReplayRequest, StrategyReplay } from '../../../shared/replay';
import { Random } from '../../stats/random';
import { variance } from '../../stats/summaries';
import type { AuditInput } from '../input';
import { goalOf } from '../selection/classes/goal';
import type { ClassRun } from './class-runs';
import { checkpointsFor, scoringFor, type Scoring } from './class-scoring';

const RESAMPLING_STREAM = 3;
const RESAMPLES = 200;
const CURVE_POINTS = 150;

function meanCurve(runs: readonly number[][]): Float64Array {
  const curve = new Float64Array(runs[0].length);
  for (const scores of runs) for (let point = 0; point < curve.length; point++) curve[point] += scores[point];
  return curve.map((sum) => sum / runs.length);
}

/**
 * The first checkpoint that meets the target, counting from the curve's worst point: a prior that happens to hold the
 * right answer, and loses it at the first labels, has found nothing. -1 if there is none.
 */
function firstPassing(curve: Float64Array, { measure, target }: Scoring): number {
  const merit = measure === 'rmse' ? curve.map((error) => -error) : curve;
  const worst = merit.indexOf(Math.min(...merit));
  const passes = (value: number): boolean => (measure === 'rmse' ? -value <= target : value > target);
  return passes(merit[worst]) ? 0 : merit.findIndex((value, point) => point > worst && passes(value));
}

/** `partials` holds the results of `replayClassRuns`, split and ordered in any way. */
export function summariseClassReplay(
  input: AuditInput,
  request: ClassReplayRequest,
  partials: readonly (readonly ClassRun[])[],
): ClassReplay {
  const { seed } = input.analysis;
  const goal = goalOf(input.pool, request.question);
  const scoring = scoringFor(input, goal);
  const checkpoints = checkpointsFor(goal);
  const rows = goal.slicing.rows.reduce((sum, count) => sum + count);
  const runs = partials.flat().sort((a, b) => a.run - b.run);

  const measured = request.strategies.map((strategy, index) => {
    const scores = runs.map((run) => run.scores[index]);
    const curve = meanCurve(scores);
    const passing = firstPassing(curve, scoring);
    const random = new Random(seed, RESAMPLING_STREAM);
    // A resample that never passes is counted at the curve's end.
    const resampled = Array.from({ length: RESAMPLES }, () => {
      const point = firstPassing(meanCurve(scores.map(() => scores[random.integer(scores.length)])), scoring);
      return checkpoints[point < 0 ? curve.length - 1 : point] / rows;
    });
    const stride = Math.ceil(curve.length / CURVE_POINTS);
    return {
      strategy,
      labels: passing < 0 ? null : checkpoints[passing],
      noise: passing < 0 || runs.length < 2 ? null : Math.sqrt(variance(resampled)),
      curve: Array.from(curve, (score, point) => ({ labels: checkpoints[point], score })).filter(
        (_, point) => point % stride === 0 || point === passing || point === curve.length - 1,
      ),
    };
  });
  const atRandom = measured.find(({ strategy }) => strategy === 'random')?.labels ?? null;
  const strategies = measured.map(({ strategy, labels, noise, curve }): StrategyReplay => ({
    strategy,
    labelsNeeded: labels === null ? null : labels / rows,
    noise,
    labelsSaved: labels === null || atRandom === null ? null : atRandom - labels,
    curve,
  }));
  const { measure, target, truth } = scoring;
  const { labelsNeeded } = strategies[0];
  return {
    rows,
    runs: runs.length,
    seed,
    question: request.question,
    measure,
    target,
    truth,
    labelsNeeded,
    strategies,
  };
}
