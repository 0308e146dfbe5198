import type { Interval } from '../../../shared/estimates';
import type { PlannedFigure } from '../../../shared/figures';
import {
  ENOUGH_SHARE,
  type FairnessReplay,
  type FairnessReplayRequest,
  type FairnessReplayRow,
  type ReplayConclusion,
} from '../../../shared/replay';
import type { FairnessStrategy } from '../../../shared/settings';
import { Beta } from '../../stats/beta';
import { square } from '../../stats/elementary';
import { mean, variance } from '../../stats/summaries';
import type { BinaryInput } from '../input';
import { rowsOf, trialsOf, type FairnessRun, type Trial } from './gap-runs';
import { replayedGaps, type TrueGap } from './true-gaps';

/** An interval's end and the truth can be one fraction reached by different arithmetic. */
const ROUNDING = 1e-9;

export function covers({ lower, upper }: Interval, truth: number): boolean {
  return lower - ROUNDING <= truth && truth <= upper + ROUNDING;
}

export function summariseFairnessReplay(
  input: BinaryInput,
  request: FairnessReplayRequest,
  outcomes: readonly FairnessRun[],
): FairnessReplay {
  const { pool, analysis } = input;
  const ordered = outcomes.toSorted((a, b) => a.run - b.run);
  const trials = trialsOf(pool, request);
  const average = (values: readonly number[]): number | null => (values.length > 0 ? mean(values) : null);
  const gaps = replayedGaps(input, request.figures);
  const results = gaps.flatMap((gap, gapIndex) =>
    trials.map((trial, trialIndex): FairnessReplayRow => {
      const found = ordered.flatMap(({ estimates }) => estimates[trialIndex][gapIndex] ?? []);
      const { name, groups } = pool.population.partitions[gap.partition];
      return {
        attribute: name,
        group: groups[gap.group],
        figure: gap.figure,
        ...trial,
        truth: gap.truth,
        runs: found.length,
        error: average(found.map((estimate) => Math.abs(estimate.mean - gap.truth))),
        width: average(found.map(({ lower, upper }) => upper - lower)),
        coverage: average(found.map((estimate) => Number(covers(estimate, gap.truth)))),
        errorBound: average(found.flatMap(({ errorBound }) => errorBound ?? [])),
      };
    }),
  );
  const { seed, level, tolerance } = analysis;
  const conclusion = conclude(ordered, trials, gaps, tolerance);
  return { rows: rowsOf(pool), runs: outcomes.length, seed, level, tolerance, conclusion, results };
}

const SIGNIFICANCE = 0.05;

/** Student's paired t test of a strategy's lead, run by run, so that two runs cannot crown a winner by luck. */
function isClear(leads: readonly number[]): boolean {
  const freedom = leads.length - 1;
  const tSquared = (leads.length * square(mean(leads))) / variance(leads);
  return (
    freedom > 0 &&
    mean(leads) > 0 &&
    new Beta(freedom / 2, 0.5).cdf(freedom / (freedom + tSquared)) < SIGNIFICANCE
  );
}

function conclude(
  runs: readonly FairnessRun[],
  trials: readonly Trial[],
  gaps: readonly TrueGap<PlannedFigure>[],
  tolerance: number,
): ReplayConclusion {
  const { method } = trials[0];
  const strategies = [...new Set(trials.map(({ strategy }) => strategy))];
  const ownTrials = (strategy: FairnessStrategy): number[] =>
    [...trials.keys()].filter(
      (trial) => trials[trial].method === method && trials[trial].strategy === strategy,
    );
  const misses = ({ estimates }: FairnessRun, trial: number): number[] =>
    gaps.map(({ truth }, gap) => Math.abs((estimates[trial][gap]?.mean ?? NaN) - truth));

  const ranked = strategies
    .map((strategy) => {
      const byRun = runs.map((run) =>
        mean(
          ownTrials(strategy)
            .flatMap((trial) => misses(run, trial))
            .filter(Number.isFinite),
        ),
      );
      return { strategy, byRun, error: mean(byRun.filter(Number.isFinite)) };
    })
    .filter(({ error }) => Number.isFinite(error))
    .sort((a, b) => a.error - b.error);
  const leads =
    ranked
      .at(1)
      ?.byRun.map((error, run) => error - ranked[0].byRun[run])
      .filter(Number.isFinite) ?? [];

  const enough = [...new Set(gaps.map(({ figure }) => figure))].flatMap((figure) =>
    ranked.map(({ strategy }) => {
      const own = ownTrials(strategy);
      const shortAt = own.findLastIndex((trial) => {
        const errors = runs.flatMap((run) =>
          misses(run, trial).filter((_, gap) => gaps[gap].figure === figure),
        );
        return errors.filter((error) => error <= tolerance + ROUNDING).length < ENOUGH_SHARE * errors.length;
      });
      return { figure, strategy, budget: shortAt + 1 < own.length ? trials[own[shortAt + 1]].budget : null };
    }),
  );
  return {
    method,
    errors: ranked.map(({ strategy, error }) => ({ strategy, error })),
    winner: isClear(leads) ? ranked[0].strategy : null,
    enough,
  };
}
