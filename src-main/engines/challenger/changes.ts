import type { ChallengerResults, Change, GroupChanges } from '../../../shared/challenger';
import { EvenhandError } from '../../../shared/errors';
import type { Estimate } from '../../../shared/estimates';
import { byFigure, type Figure } from '../../../shared/figures';
import type { AttributeResult, GroupResult, Results } from '../../../shared/results';
import { summarise } from '../../stats/summaries';
import { modelFree } from '../estimators/model-free';
import { accuracies } from '../figures/accuracy';
import type { BinaryFit } from '../figures/group-rates';
import { around, defined, estimateOf, isMostlyDefined, once, subtract } from '../figures/quantities';
import { describeAttributes } from '../findings/gaps';
import type { Guard } from '../findings/guard';
import { withProxies } from '../findings/proxied';
import { countByCell, isFullyLabelled } from '../input';
import type { BinaryPool } from '../pool';
import { bestRates } from '../proxies/rates';
import { describeOverall } from '../ranking/describe';
import { wholePool } from '../slices';
import { unweighted } from '../weights';
import { isDisputed } from './cells';
import { PairedAuc } from './paired-auc';
import { pairedRates, pairsOf, type PairedRates } from './paired-tables';
import { rivalFit } from './rival-fit';
import { tradeOff } from './trade-off';

/** A figure as it is reported of the audited model, and of the challenger. */
type Reported = readonly ({ mean: number | null } | null | undefined)[];

interface Pairing {
  rival: BinaryFit;
  /** The audit's own, and the model-free one if it differs. */
  fits: BinaryFit[];
}

/** The challenger's own figures, and how each differs from the audited model's. */
export function describeChallenger(
  fit: BinaryFit,
  own: Pick<Results, 'attributes' | 'overall'>,
  guard: Guard,
): { challenger?: ChallengerResults } {
  const { pool, analysis } = fit;
  if (!pool.challenger?.score) return {};
  const rival = rivalFit(fit, pool.challenger);
  const hasOutcomes = rival.labels.length > 0;
  if (hasOutcomes) requireBothScoresFitted(fit);
  const fits = hasOutcomes && fit.posterior ? [fit, modelFree(fit)] : [{ ...fit, posterior: null }];
  fits[0].posterior?.correct([null, ...own.attributes.keys()].map((each) => pairsOf(pool, rival.pool, each)));

  const attributes = withProxies(rival, describeAttributes(rival, guard));
  const overall = describeOverall(rival);
  const accuracy = [fit, rival].map((each): Estimate | null =>
    hasOutcomes ? estimateOf(accuracies(each, wholePool(each.pool))[0], analysis.level) : null,
  );
  const everybody = drawsOf({ rival, fits }, null)(0, [own.overall?.auc, overall.auc]);
  const people = unweighted(fit);
  const { labelled } = countByCell(people);
  const disputed = [...pool.cells.keys()].filter((cell) => isDisputed(pool, cell));
  return {
    challenger: {
      threshold: pool.challenger.score.threshold,
      disputed: {
        rows: Math.round(disputed.reduce((sum, cell) => sum + people.pool.cells[cell].rows, 0)),
        labelled: Math.round(disputed.reduce((sum, cell) => sum + labelled[cell], 0)),
      },
      auditedAccuracy: accuracy[0],
      overall: { ...overall, accuracy: accuracy[1] },
      attributes,
      tradeOff: pool.challenger.sameScore ? null : tradeOff(rival),
      changes: {
        accuracy: changeOf(accuracy, () => everybody.change('accuracy'), analysis.level),
        auc: aucChange(
          pool,
          changeOf([own.overall?.auc, overall.auc], () => everybody.change('auc'), analysis.level),
        ),
        attributes: attributes.map((theirs, partition) => ({
          name: theirs.name,
          groups: changesByGroup({ rival, fits }, partition, [own.attributes[partition], theirs]),
        })),
      },
    },
  };
}

function requireBothScoresFitted(fit: BinaryFit): void {
  const { method } = fit.analysis;
  if (method === 'robust' || isFullyLabelled(fit)) return;
  throw new EvenhandError(
    'bad-request',
    `The estimator "${method}" does not read the challenger's score, so it cannot judge the challenger fairly. Use "robust".`,
    { setting: 'method' },
  );
}

/** A threshold does not move a score's AUC, though the two are estimated from different draws. */
function aucChange({ challenger }: BinaryPool, found: Change | null): Change | null {
  const none = { lower: 0, upper: 0 };
  return found && challenger?.sameScore ? { mean: 0, ...none, modelFree: none } : found;
}

function differenceIn([before, after]: Reported): number {
  return (after?.mean ?? NaN) - (before?.mean ?? NaN);
}

/** Its centre is the difference of the two figures as they are reported, so that a reader can redo it. */
function changeOf(reported: Reported, draws: () => Float64Array[], level: number): Change | null {
  const centre = differenceIn(reported);
  if (Number.isNaN(centre)) return null;
  const intervals = draws().map((each) => (isMostlyDefined(each) ? summarise(defined(each), level) : null));
  const [fitted, free] = [intervals[0], intervals.at(-1)];
  if (!fitted || !free || !Number.isFinite(fitted.upper - fitted.lower)) return null;
  // With the scope of the file and every outcome known, rounding is all that lies between the ends.
  const estimate = around(centre, fitted.lower === fitted.upper ? { lower: centre, upper: centre } : fitted);
  const { lower, upper } = free.lower === fitted.lower && free.upper === fitted.upper ? estimate : free;
  return { ...estimate, modelFree: { lower, upper } };
}

interface GroupDraws {
  /** Of the favourable rate, under each model. */
  favourable: Float64Array[];
  /** From the fit, and then from the labels alone where outcomes are needed and missing. */
  change(figure: Figure | 'auc'): Float64Array[];
}

function drawsOf(
  { rival, fits }: Pairing,
  partition: number | null,
): (group: number, auc: Reported) => GroupDraws {
  const pairs = pairsOf(fits[0].pool, rival.pool, partition);
  const paired = once(() => new PairedAuc(fits[0], rival, partition));
  const proxied = [fits[0], rival].map((fit) => {
    const summary = partition === null ? null : fit.pool.proxies?.[partition];
    return summary && bestRates(fit, summary);
  });
  // A change in decisions must not move with the labels, the seed, or the outcome that is being described.
  const unlabelled = { ...fits[0], posterior: null, counts: countByCell({ ...fits[0], labels: [] }) };
  return (group, auc) => {
    const rates: PairedRates[] = fits.map((fit) => pairedRates(fit, pairs, group));
    const ofAuc = once(() => paired().draws(group, differenceIn(auc)));
    // A proxy's best reading is not drawn in pairs. Taking the two models as independent errs on the wide side.
    const [before, after] = proxied.map((each) => each?.[group]?.draws());
    const favourable =
      before && after
        ? [before, after.toReversed()]
        : pairedRates(unlabelled, pairs, group).map(({ favourableRate }) => favourableRate);
    return {
      favourable,
      change: (figure) =>
        figure === 'favourableRate'
          ? [subtract(favourable[1], favourable[0])]
          : figure === 'auc'
            ? ofAuc()
            : rates.map(([own, theirs]) => subtract(theirs[figure], own[figure])),
    };
  };
}

function changesByGroup(
  pairing: Pairing,
  partition: number,
  results: readonly AttributeResult[],
): GroupChanges[] {
  const { pool, analysis } = pairing.fits[0];
  const { groups, reference } = pool.population.partitions[partition];
  const reported = (group: number, read: (result: GroupResult) => Reported[number]): Reported =>
    results.map((result) => read(result.groups[group]));
  const drawsIn = drawsOf(pairing, partition);
  const base = drawsIn(
    reference,
    reported(reference, ({ metrics }) => metrics.auc),
  );
  return groups.flatMap((name, group) => {
    if (group === reference) return [];
    const own = drawsIn(
      group,
      reported(group, ({ metrics }) => metrics.auc),
    );
    const inGap = (figure: Figure | 'auc'): Change | null =>
      changeOf(
        reported(group, ({ gaps }) => gaps?.[figure]),
        () => own.change(figure).map((draws, fit) => subtract(draws, base.change(figure)[fit])),
        analysis.level,
      );
    const [before, after] = own.favourable.map((rates, model) =>
      rates.map((rate, draw) => rate / base.favourable[model][draw]),
    );
    return {
      name,
      gaps: {
        ...byFigure((figure) => (figure === 'baseRate' ? null : inGap(figure))),
        auc: aucChange(pool, inGap('auc')),
      },
      impactRatio: changeOf(
        reported(group, ({ ratios }) => ratios?.favourableRate),
        () => [subtract(after, before)],
        analysis.level,
      ),
    };
  });
}
