import { EvenhandError } from '../../../../../shared/errors';
import type { Diagnostics } from '../../../../../shared/results';
import type { Analysis } from '../../../../../shared/settings';
import { Random } from '../../stats/random';
import type { LabelCount, Progress } from '../../../../engines/cases';
import type { Partition } from '../../../../engines/population';
import type { FairnessPool } from '../pool';
import { DRAWS_PER_CHAIN, hasAttempt, planOf } from './attempts';
import { countsPosterior } from './counts';
import { CHAINS, CurveFit, STREAMS } from './curve-fit';
import type { CurveModel } from './curve-model';
import { checkSampling, worstOf } from './monitor';
import type { Effort, Posterior } from './posterior';
import { publishedModel } from './published-models';
import { robustModel } from './robust-model';
import { clipped, stratify } from './strata';
import { completeTables, widenToProcess } from './tables';

interface Job {
  pool: FairnessPool;
  labels: readonly LabelCount[];
  analysis: Analysis;
  effort: Effort;
}

interface Fitted {
  tables: Float64Array[][];
  chanceInCell: ((cell: number) => Float64Array) | null;
  diagnostics: Diagnostics | null;
}

/** The joint posterior of every reported group's confusion table, by the analysis's method. */
export function drawPosterior(
  pool: FairnessPool,
  labels: readonly LabelCount[],
  analysis: Analysis,
  effort: Effort,
  onProgress?: Progress,
): Posterior {
  const { method, priorScale } = analysis;
  const { partitions } = pool.population;
  const job = { pool, labels, analysis, effort };
  const draws = CHAINS * DRAWS_PER_CHAIN[effort];
  if (method === 'counts') return countsPosterior(pool, labels, analysis, draws);
  if (method === 'robust')
    return { draws, ...fitModel(job, robustModel(pool, priorScale), partitions, onProgress) };

  if (!pool.score) {
    throw new EvenhandError(
      'bad-request',
      `The estimator "${method}" fits a curve to scores, and these decisions come with none. Use "robust" or "counts".`,
      { setting: 'method' },
    );
  }
  const fits = partitions.map((partition, index) =>
    fitModel(job, publishedModel(method, partition, priorScale), [partition], (share) =>
      onProgress?.((index + share) / partitions.length),
    ),
  );
  const curves = fits.flatMap(({ chanceInCell }) => chanceInCell ?? []);
  const checks = fits.flatMap(({ diagnostics }) => diagnostics ?? []);
  return {
    draws,
    tables: fits.map(({ tables }) => tables[0]),
    chanceInCell: curves.length > 0 ? (cell, partition = 0) => curves[partition](cell) : null,
    diagnostics: checks.length > 0 ? checks.reduce(worstOf) : null,
  };
}

/** The shares of one attempt's progress that sampling and completing the tables take. */
const SAMPLING = 0.6;
const COMPLETING = 0.3;

function fitModel(
  { pool, labels, analysis, effort }: Job,
  model: CurveModel,
  partitions: readonly Partition[],
  onProgress?: Progress,
): Fitted {
  const { seed, method, scope } = analysis;
  const strata = stratify(pool, labels, model);
  const draws = DRAWS_PER_CHAIN[effort];
  const tablesFrom = (fit: CurveFit | null, report?: Progress): Float64Array[][] => {
    const coin = method === 'robust' ? new Random(seed, STREAMS.outcomes) : null;
    const tables = completeTables(partitions, strata, { fit, draws: CHAINS * draws, coin }, report);
    if (coin && scope === 'process') for (const table of tables.flat()) widenToProcess(table, coin);
    return tables;
  };
  if (strata.every(({ rows, labelled }) => labelled === rows)) {
    return { tables: tablesFrom(null), chanceInCell: null, diagnostics: null };
  }

  for (let attempt = 0; ; attempt++) {
    // A further attempt takes most of what is left of the bar, so that it never runs backwards.
    const report = (share: number): void => onProgress?.(1 - 0.1 ** attempt * (1 - share));
    const fit = new CurveFit(model, strata, planOf(effort, attempt), seed, (share) => {
      report(SAMPLING * share);
    });
    const tables = tablesFrom(fit, (share) => {
      report(SAMPLING + COMPLETING * share);
    });
    const checks =
      fit.divergences === null
        ? null
        : checkSampling(fit, fit.divergences, partitions, strata, tables, effort);
    if (checks && !checks.reliable && hasAttempt(effort, attempt + 1)) continue;
    const chanceInCell = (cell: number): Float64Array =>
      fit.chances({ ...pool.cells[cell], probability: clipped(pool.cells[cell].probability, model.clip) });
    return { tables, chanceInCell, diagnostics: checks && { ...checks, attempts: attempt + 1 } };
  }
}
