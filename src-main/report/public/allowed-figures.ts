import type { Assessment, SliceAssessment } from '../../../shared/assessment';
import type { AdjustedDecisions } from '../../../shared/controls';
import type { Estimate, Ruling } from '../../../shared/estimates';
import { needsOutcomes, type PlannedFigure } from '../../../shared/figures';
import {
  AMOUNT_GAPS,
  type PublicAdjustment,
  type PublicAttribute,
  type PublicGap,
  type PublicGroup,
} from '../../../shared/public-copy';
import type { AttributeResult, GroupResult, Results } from '../../../shared/results';
import type { Clearance, Level } from '../../engines/disclosure/clearance';

type Rounding = (value: number) => number;
type Figures = Record<keyof Estimate, number | null> | null | undefined;

/** A rate of a cleared group says no more than its counts do. */
export const FINE: Rounding = (value) => Number(value.toFixed(6));
/** These pool strata, scores or people that were never cleared, and every further digit is an equation about them. */
export const COARSE: Rounding = (value) => Number(value.toFixed(2));
const TWO_DIGITS: Rounding = (value) => Number(value.toPrecision(2));

/** Two digits of a gap near zero could be five decimals, so no digit is kept that is far finer than the interval. */
function inItsUnit(gap: Estimate | null | undefined): Rounding {
  const { lower = 0, upper = 0 } = gap ?? {};
  const size = Math.max((upper - lower) / 4, Math.max(-lower, upper) / 10);
  const step = Number(`1e${size.toExponential().split('e')[1]}`);
  return (value) => Number((Math.round(value / step) * step).toPrecision(12));
}

/** The level that a group needs for each figure, and how finely it is given. A figure that is not here is withheld. */
const ALLOWED: Partial<Record<PlannedFigure, [Level, Rounding]>> = {
  favourableRate: ['decisions', FINE],
  accuracy: ['outcomes', FINE],
  tpr: ['outcomes', FINE],
  fpr: ['outcomes', FINE],
  fnr: ['outcomes', FINE],
  tnr: ['outcomes', FINE],
  ppv: ['outcomes', FINE],
  npv: ['outcomes', FINE],
  baseRate: ['outcomes', FINE],
  auc: ['outcomes', COARSE],
  riskAtEqualScore: ['outcomes', COARSE],
};

export function rounded(figures: Figures, round: Rounding): Estimate | undefined {
  const { mean = null, lower = null, upper = null } = figures ?? {};
  if (mean === null || lower === null || upper === null) return undefined;
  return { mean: round(mean), lower: round(lower), upper: round(upper) };
}

function judged(
  gap: (Figures & Ruling & Pick<PublicGap, 'conceals'>) | null | undefined,
  round: Rounding,
): PublicGap | undefined {
  const estimate = rounded(gap, round);
  return gap && estimate
    ? { ...estimate, verdict: gap.verdict, firm: gap.firm, conceals: gap.conceals }
    : undefined;
}

function adjustment(adjusted: AdjustedDecisions | undefined, minCell: number): PublicAdjustment | undefined {
  if (!adjusted || adjusted.compared < minCell) return undefined;
  return {
    gap: judged(adjusted.gap, COARSE),
    unfavourableRatio: judged(adjusted.unfavourableRatio, TWO_DIGITS),
  };
}

function sized({ name, rows }: Pick<GroupResult, 'name' | 'rows'>): PublicGroup {
  return {
    name,
    rows,
    favourable: null,
    counts: null,
    metrics: {},
    gaps: {},
    ratios: {},
  };
}

interface Context {
  clearance: Clearance;
  minCell: number;
}

function publicGroup(
  group: GroupResult,
  attribute: AttributeResult,
  results: Results,
  { clearance, minCell }: Context,
): PublicGroup {
  const has = (level: Level): boolean => clearance.group(attribute.name, group.name, level);
  // A gap and one side of it give the other side.
  const bothHave = (level: Level): boolean =>
    has(level) && clearance.group(attribute.name, attribute.reference, level);
  const shown = sized(group);
  for (const [figure, [level, round]] of Object.entries(ALLOWED) as [PlannedFigure, [Level, Rounding]][]) {
    if (has(level)) shown.metrics[figure] = rounded(group.metrics[figure], round);
    if (bothHave(level)) shown.gaps[figure] = judged(group.gaps?.[figure], round);
  }
  if (shown.metrics.favourableRate) shown.favourable = group.favourable;
  const { tp, fp, tn, fn } = group.counts;
  if (has('outcomes') && results.labelled === results.rows) shown.counts = { tp, fp, tn, fn };
  if (has('tiers'))
    shown.tiers = group.tiers?.map(({ name, rows, rate }) => ({ name, rows, rate: rounded(rate, FINE) }));
  if (!bothHave('decisions')) return shown;

  const reference = attribute.groups.find(({ name }) => name === attribute.reference);
  const amounts = group.amounts
    ?.filter(({ rows }, index) => Math.min(rows, reference?.amounts?.[index].rows ?? 0) >= minCell)
    .map((amount) => ({
      name: amount.name,
      worse: amount.worse,
      tolerance: amount.tolerance,
      ...Object.fromEntries(AMOUNT_GAPS.map((key) => [key, judged(amount[key], inItsUnit(amount[key]))])),
    }));
  return {
    ...shown,
    ratios: { unfavourableRate: judged(group.ratios?.unfavourableRate, FINE) },
    within: adjustment(group.within, minCell),
    adjusted: adjustment(group.adjusted, minCell),
    amounts,
  };
}

export function comparedAttributes(results: Results, context: Context): PublicAttribute[] {
  return results.attributes.map((attribute) => {
    const { name, parts, reference, groups } = attribute;
    const named = groups.filter((group) => context.clearance.group(name, group.name, 'size'));
    return {
      name,
      isIntersection: parts.length > 1,
      reference: named.some((group) => group.name === reference) ? reference : null,
      groups: named.map((group) => publicGroup(group, attribute, results, context)),
      hasOthers: named.length < groups.length,
    };
  });
}

/** For a model with classes: the accuracy of each predicted class and of each group. */
export function assessedAttributes(
  { classes, attributes }: Assessment,
  clearance: Clearance,
): PublicAttribute[] {
  const of = (attribute: string | null, slices: readonly SliceAssessment[]): PublicAttribute => {
    const groups = slices
      .filter(({ name }) => clearance.group(attribute, name, 'size'))
      .map((slice) => {
        const isCleared = clearance.group(attribute, slice.name, 'outcomes');
        return { ...sized(slice), metrics: isCleared ? { accuracy: rounded(slice.accuracy, FINE) } : {} };
      });
    const hasOthers = groups.length < slices.filter(({ rows }) => rows > 0).length;
    return {
      name: attribute ?? 'predicted class',
      isIntersection: false,
      reference: null,
      groups,
      hasOthers,
    };
  };
  return [of(null, classes), ...attributes.map(({ name, groups }) => of(name, groups))];
}

/** These have verdicts only along with the gap in decisions. */
const WITH_DECISIONS = ['ratios', 'overrideRates'];

/** Of whatever kind, so that a kind which is withheld altogether still counts. */
export function countGaps(value: unknown, planned: readonly string[], key = ''): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (WITH_DECISIONS.includes(key) && !planned.includes('favourableRate')) return 0;
  if ('verdict' in value) return Number(value.verdict === 'gap');
  return Object.entries(value)
    .filter(([name]) => key !== 'gaps' || planned.includes(name))
    .reduce((total, [name, part]) => total + countGaps(part, planned, name), 0);
}

/** A further outcome adds only the figures that need it. */
export function countPlannedGaps({ attributes, otherOutcomes = [], primaryFigures }: Results): number {
  const ofOthers = otherOutcomes.flatMap((outcome) =>
    outcome.attributes.flatMap(({ groups }) => groups.map(({ gaps }) => ({ gaps }))),
  );
  return countGaps(attributes, primaryFigures) + countGaps(ofOthers, primaryFigures.filter(needsOutcomes));
}
