import type { ChallengerResults, Change, GroupChanges } from '../../../shared/challenger';
import { EvenhandError } from '../../../shared/errors';
import { byFigure, needsOutcomes } from '../../../shared/figures';
import type { AttributeResult } from '../../../shared/results';
import { summarise } from '../../stats/summaries';
import { modelFree } from '../estimators/model-free';
import { accuracies } from '../figures/accuracy';
import type { BinaryFit } from '../figures/group-rates';
import { around, defined, estimateOf, isMostlyDefined } from '../figures/quantities';
import { describeAttributes } from '../findings/gaps';
import type { Guard } from '../findings/guard';
import { isFullyLabelled } from '../input';
import { wholePool } from '../slices';
import { isDisputed } from './cells';
import { pairedRates, pairsOf, type PairedRates } from './paired-tables';
import { rivalFit } from './rival-fit';

type Reported = { mean: number | null } | null | undefined;

/** The challenger's own figures, and how each differs from the audited model's in `attributes`. */
export function describeChallenger(
  fit: BinaryFit,
  attributes: readonly AttributeResult[],
  guard: Guard,
): { challenger?: ChallengerResults } {
  const { pool, counts, analysis } = fit;
  if (!pool.challenger?.score) return {};
  const rival = rivalFit(fit, pool.challenger);
  const hasOutcomes = rival.labels.length > 0;
  requireBothScoresFitted(fit, hasOutcomes);
  const splits = [null, ...attributes.keys()].map((partition) => pairsOf(pool, rival.pool, partition));
  const fits = hasOutcomes && fit.posterior ? [fit, modelFree(fit)] : [{ ...fit, posterior: null }];
  fits[0].posterior?.correct(splits);
  const ratesOf = (split: number, group: number): PairedRates[] =>
    fits.map((each) => pairedRates(each, splits[split], group));

  /** Its centre is the difference of the two figures as they are reported, so that a reader can redo it. */
  const changeOf = (
    before: Reported,
    after: Reported,
    drawsIn: (fit: number, model: number) => Float64Array,
    isCounted = false,
  ): Change | null => {
    if (typeof before?.mean !== 'number' || typeof after?.mean !== 'number') return null;
    const centre = after.mean - before.mean;
    const [own, free = own] = fits.slice(0, isCounted ? 1 : 2).map((_, index) => {
      const theirs = drawsIn(index, 0);
      const draws = drawsIn(index, 1).map((value, draw) => value - theirs[draw]);
      return isMostlyDefined(draws) ? summarise(defined(draws), analysis.level) : null;
    });
    if (!own || !free || !Number.isFinite(own.upper - own.lower)) return null;
    const { lower, upper } = own === free ? around(centre, own) : free;
    return { ...around(centre, own), modelFree: { lower, upper } };
  };

  const theirs = describeAttributes(rival, guard);
  const changesIn = (
    { name, groups }: AttributeResult,
    partition: number,
  ): { name: string; groups: GroupChanges[] } => {
    const base = ratesOf(partition + 1, pool.population.partitions[partition].reference);
    const changes = groups.flatMap(({ name, gaps, ratios }, group) => {
      if (!gaps) return [];
      const [own, after] = [ratesOf(partition + 1, group), theirs[partition].groups[group]];
      return {
        name,
        gaps: byFigure((figure) =>
          figure === 'baseRate'
            ? null
            : changeOf(
                gaps[figure],
                after.gaps?.[figure],
                (index, model) =>
                  own[index][model][figure].map((rate, draw) => rate - base[index][model][figure][draw]),
                !needsOutcomes(figure),
              ),
        ),
        impactRatio: changeOf(
          ratios?.favourableRate,
          after.ratios?.favourableRate,
          (index, model) =>
            own[index][model].favourableRate.map(
              (rate, draw) => rate / base[index][model].favourableRate[draw],
            ),
          true,
        ),
      };
    });
    return { name, groups: changes };
  };

  const [before, accuracy] = [fit, rival].map((each) =>
    hasOutcomes ? estimateOf(accuracies(each, wholePool(each.pool))[0], analysis.level) : null,
  );
  const everybody = ratesOf(0, 0);
  const disputed = [...pool.cells.keys()].filter((cell) => isDisputed(pool, cell));
  return {
    challenger: {
      threshold: pool.challenger.score.threshold,
      disputed: {
        rows: disputed.reduce((sum, cell) => sum + pool.cells[cell].rows, 0),
        labelled: disputed.reduce((sum, cell) => sum + counts.labelled[cell], 0),
      },
      overall: { accuracy },
      attributes: theirs,
      changes: {
        accuracy: changeOf(before, accuracy, (index, model) => everybody[index][model].accuracy),
        attributes: attributes.map(changesIn),
      },
    },
  };
}

function requireBothScoresFitted(fit: BinaryFit, hasOutcomes: boolean): void {
  const { method } = fit.analysis;
  if (method === 'robust' || !hasOutcomes || isFullyLabelled(fit)) return;
  throw new EvenhandError(
    'bad-request',
    `The estimator "${method}" does not read the challenger's score, so it cannot judge the challenger fairly. Use "robust".`,
    { setting: 'method' },
  );
}
