import { concernsOutcomes, distinctFigures, FIGURES, needsOutcomes } from '../../../shared/figures';
import type { AttributeResult, Results } from '../../../shared/results';
import { square } from '../../stats/elementary';
import { quantile } from '../../stats/summaries';
import { describeChallenger } from '../challenger/changes';
import { tradeOff } from '../challenger/trade-off';
import type { BinaryFit } from '../figures/group-rates';
import { sidesNeeded } from '../figures/unavailable';
import { describeOverall } from '../ranking/describe';
import { bothSides, countOrigins, tallyGroups, tallyPool } from '../tallies';
import { findingWarnings } from '../warnings/findings';
import { labelWarnings } from '../warnings/labels';
import { methodWarnings } from '../warnings/method';
import { tierWarnings } from '../warnings/tiers';
import { effectiveSize, isWeighted, unweighted } from '../weights';
import { withControlled } from './controlled';
import { describeAttributes } from './gaps';
import { guardOf } from './guard';
import { toleratedRatios } from './judge';
import { lostRowWarnings, withLostRows } from './lost-rows';
import { withOverrides } from './overrides';
import { proxyWarnings, withProxies } from './proxied';

/** Everything that is reported of the gaps between groups. */
export function describeGaps(fit: BinaryFit): Omit<Results, 'edition'> {
  const { pool, labels, analysis, plan, posterior } = unweighted(fit);
  const { rows, labelled } = bothSides(tallyPool(pool, labels));
  const labelDoubts = concernsOutcomes({ ...plan, labelled }) ? labelWarnings(fit) : [];
  const guard = guardOf(fit, labelDoubts);
  const attributes = [withControlled, withOverrides, withProxies].reduce(
    (found, add) => add(fit, found, guard),
    describeAttributes(fit, guard),
  );
  const labelOrigins = countOrigins(labels);
  const overall = pool.score ? describeOverall(fit) : undefined;
  return {
    kind: fit.kind ?? 'classifier',
    rows,
    ...(isWeighted(fit) && { effectiveRows: effectiveSize(fit.pool.cells) }),
    excluded: pool.excluded,
    labelled,
    ...analysis,
    ratioTolerance: toleratedRatios(analysis).lower,
    labelOrigins,
    scale: pool.score?.scale ?? null,
    threshold: pool.score?.threshold ?? null,
    favourable: pool.favourable,
    primaryFigures: plan.primaryFigures,
    firmLevel: guard.firmLevel,
    openVerdicts: countOpenVerdicts(fit, attributes),
    warnings: [
      ...lostRowWarnings(fit),
      ...tierWarnings(fit, attributes),
      ...labelDoubts,
      ...methodWarnings(fit),
      ...findingWarnings(fit, attributes, guard),
      ...proxyWarnings(fit),
    ],
    ...(overall && { overall, tradeOff: tradeOff(fit) }),
    // Last, since no label could mend it and so it keeps no verdict open.
    attributes: withLostRows(fit, attributes),
    ...describeChallenger(fit, { attributes, overall }, guard),
    diagnostics: posterior?.diagnostics ?? null,
    crossCheck: {
      stratified: labelOrigins.chosen > 0,
      unlabelledWorth: unlabelledWorth(fit, attributes, rows, labelled),
    },
  };
}

/** Planned verdicts that are not firm, and that a label could still bear on. */
function countOpenVerdicts(
  { pool, labels, plan, unseen }: BinaryFit,
  attributes: readonly AttributeResult[],
): number {
  const figures = distinctFigures(plan.primaryFigures).filter(needsOutcomes);
  return pool.population.partitions.flatMap((partition, index) => {
    if (partition.proxied) return [];
    const tallies = tallyGroups(pool, labels, partition);
    return attributes[index].groups.flatMap(({ gaps }, group) =>
      figures.filter((figure) => {
        const open = sidesNeeded(figure).filter((side) =>
          [tallies[group], tallies[partition.reference]].some(
            (tally) => tally[side].labelled < tally[side].rows,
          ),
        );
        const gap = gaps?.[figure];
        return (
          gap && !('firm' in gap && gap.firm) && open.length > 0 && !open.some((side) => side === unseen)
        );
      }),
    );
  }).length;
}

/**
 * Without a model, variance falls as one over the labels, so it takes r times as many to match intervals whose squared
 * widths are r times smaller. r is the median over the gaps in the primary figures, or in all if none needs outcomes.
 * Intersections are left out, so that ticking one does not move it.
 */
function unlabelledWorth(
  { analysis, plan, posterior }: BinaryFit,
  attributes: readonly AttributeResult[],
  rows: number,
  labelled: number,
): number | null {
  const figures = plan.primaryFigures.some(needsOutcomes) ? plan.primaryFigures : FIGURES;
  const ratios = attributes
    .filter(({ parts }) => parts.length === 1)
    .flatMap(({ groups }) => groups)
    .flatMap(({ gaps, crossCheck }) =>
      figures.flatMap((figure) => {
        const [modelled, free] = [gaps?.[figure], crossCheck[figure]?.gap];
        if (!free || !modelled || modelled.verdict === 'not-estimable') return [];
        const width = modelled.upper - modelled.lower;
        return width > 0 ? [square((free.upper - free.lower) / width)] : [];
      }),
    );
  if (!posterior || ratios.length === 0) return null;
  const ratio = quantile(Float64Array.from(ratios).sort(), 0.5);
  // Of a finite file, the variance goes as 1 / labels - 1 / rows.
  const needed =
    analysis.scope === 'file' ? 1 / ((1 / labelled - 1 / rows) / ratio + 1 / rows) : labelled * ratio;
  return Math.round(Math.max(0, Math.min(needed, rows) - labelled));
}
