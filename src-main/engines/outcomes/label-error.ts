import type { Interval, Warning } from '../../../shared/estimates';
import {
  FRACTIONS,
  needsOutcomes,
  QUADRANTS_OF,
  rateOf,
  type ConfusionTable,
  type PlannedFigure,
  type Quadrant,
  type Side,
} from '../../../shared/figures';
import type { Agreement, ErrorMargin } from '../../../shared/outcomes';
import { referenceOf } from '../../../shared/presentation/compared-gaps';
import { warn } from '../../../shared/presentation/warnings';
import type { EstimatedGap, GroupResult, Results } from '../../../shared/results';

type LabelledFigure = Exclude<PlannedFigure, 'favourableRate'>;

/** Shares are tried in steps of a tenth of a point. */
const STEPS = { inWhole: 1000, tried: 1000 };

/** In shares of the people whose outcomes can be seen. */
function estimatedTable(
  { metrics, rows, favourable: favoured }: GroupResult,
  favourable: Side,
): ConfusionTable {
  const share = metrics.favourableRate?.mean ?? favoured / rows;
  const flagged = favourable === 'positive' ? share : 1 - share;
  const [positive, negative] = [metrics.ppv ? flagged : 0, metrics.npv ? 1 - flagged : 0];
  const [ppv, npv, seen] = [metrics.ppv?.mean ?? 0, metrics.npv?.mean ?? 0, positive + negative];
  const [tp, tn] = [(positive * ppv) / seen, (negative * npv) / seen];
  return { tp, fp: positive / seen - tp, tn, fn: negative / seen - tn };
}

/** A wrong label moves a case between the two quadrants of its own prediction. */
const MENDED: Record<Quadrant, Quadrant> = { tp: 'fp', fp: 'tp', tn: 'fn', fn: 'tn' };

/** A rate is at an extreme when the errors fill one quadrant, and the rest of them one on the other side. */
const PLACINGS = QUADRANTS_OF.positive.flatMap((one) =>
  QUADRANTS_OF.negative.flatMap((other) => [[one], [other], [one, other], [other, one]]),
);

function mended(table: ConfusionTable, placing: readonly Quadrant[], share: number): ConfusionTable {
  const truth = { ...table };
  let left = share;
  for (const quadrant of placing) {
    const moved = Math.min(left, table[quadrant]);
    truth[quadrant] -= moved;
    truth[MENDED[quadrant]] += moved;
    left -= moved;
  }
  return truth;
}

/** How far a figure moves if this share of a group's labels are wrong, wherever they do the most harm. */
function reach(table: ConfusionTable, figure: LabelledFigure, share: number): Interval {
  if (figure === 'riskAtEqualScore') return { lower: -share, upper: share };
  if (figure === 'auc') {
    const most = share / Math.min(table.tp + table.fn, table.fp + table.tn);
    return { lower: -most, upper: most };
  }
  const moves = PLACINGS.map(
    (placing) => rateOf(mended(table, placing, share), FRACTIONS[figure]) - rateOf(table, FRACTIONS[figure]),
  );
  // With no true event left, a rate among those who had it could be anything.
  if (moves.some(Number.isNaN)) return { lower: -1, upper: 1 };
  return { lower: Math.min(0, ...moves), upper: Math.max(0, ...moves) };
}

function stands({ verdict, mean, lower, upper }: EstimatedGap, shift: Interval, tolerance: number): boolean {
  const [least, most] = [lower + shift.lower, upper + shift.upper];
  if (verdict === 'within') return least >= -tolerance && most <= tolerance;
  return mean > 0 ? least > tolerance : most < -tolerance;
}

/** For each planned verdict on outcomes, with the errors in the group and in the reference each running the worst way. */
export function errorMargins(results: Omit<Results, 'edition'>): ErrorMargin[] {
  const { attributes, primaryFigures, favourable, tolerance } = results;
  const figures = primaryFigures.filter(needsOutcomes);
  return attributes.flatMap((attribute) =>
    attribute.groups.flatMap((group) =>
      figures.flatMap((figure) => {
        const gap = group.gaps?.[figure];
        if (gap?.verdict !== 'gap' && gap?.verdict !== 'within') return [];
        const pair = [group, referenceOf(attribute)];
        const shares = Array.from({ length: STEPS.tried }, (_, step) => (step + 1) / STEPS.inWhole);
        const tippingShare = shares.find((share) => {
          const [own, theirs] = pair.map((each) => reach(estimatedTable(each, favourable), figure, share));
          return !stands(
            gap,
            { lower: own.lower - theirs.upper, upper: own.upper - theirs.lower },
            tolerance,
          );
        });
        const { verdict } = gap;
        return {
          attribute: attribute.name,
          group: group.name,
          figure,
          verdict,
          tippingShare: tippingShare ?? null,
        };
      }),
    ),
  );
}

export function labelErrorWarnings({ cases, agreed }: Agreement, margins: readonly ErrorMargin[]): Warning[] {
  const share = (cases - agreed) / cases;
  const verdicts = margins.filter(({ tippingShare }) => (tippingShare ?? 1) <= share).length;
  return verdicts > 0 ? [warn('labelError', { cases, disagreed: cases - agreed, verdicts })] : [];
}
