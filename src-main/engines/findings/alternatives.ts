import { ESTIMATORS } from '../../../shared/estimators';
import type { Method } from '../../../shared/settings';
import { power } from '../../stats/elementary';
import { withThreshold } from '../binning';
import { SMALL_GROUP } from '../figures/examiner';
import type { BinaryInput } from '../input';
import { SIDES } from '../pool';
import type { Breadth, Rules } from '../rules';
import { rowsByBand, unseenSide } from '../tallies';

export interface Variant<Choice> {
  choice: Choice;
  input: BinaryInput;
}

/** Deciles and other short scales are tried at every step. */
const FEW_BANDS = 11;

export function otherThresholds(input: BinaryInput, breadth: Breadth): Variant<number>[] {
  const { pool, labels } = input;
  if (!pool.score || pool.recordedDecisions) return [];
  const { threshold } = pool.score;
  const sizes = rowsByBand(pool);
  const bands = sizes.map((_, band) => band);
  const firstAbove = bands.filter((band) => pool.bands[band].low < threshold).length;
  // A cut at a band's low end. Moving down takes that band across; moving up takes the one before it.
  const down = bands.slice(1, firstAbove).reverse();
  const up = bands.slice(firstAbove + 1);
  const steps = input.rules.alternatives.thresholdSteps[breadth];
  const cuts =
    breadth === 'wide' && bands.length <= FEW_BANDS
      ? [...down, ...up]
      : [...spaceOut(down, steps, (cut) => sizes[cut]), ...spaceOut(up, steps, (cut) => sizes[cut - 1])];

  const unobservable = unseenSide(pool, labels);
  const tierAt = (cut: number): number | undefined =>
    pool.tiers?.cuts.find((start) => pool.bands[cut - 1].high < start && start <= pool.bands[cut].low);
  return [...new Set([...cuts, ...[...down, ...up].filter((cut) => tierAt(cut) !== undefined)])].map(
    (cut) => {
      const choice = tierAt(cut) ?? roundestBetween(pool.bands[cut - 1].high, pool.bands[cut].low);
      const moved = withThreshold({ ...pool, unobservable }, choice);
      const extrapolates = pool.cells.some(
        ({ predicted }, cell) =>
          SIDES[predicted] === unobservable && moved.cells[cell].predicted !== predicted,
      );
      // That would need outcomes that cannot be seen, so only the figures that need none are given.
      return { choice, input: { ...input, pool: moved, labels: extrapolates ? [] : labels } };
    },
  );
}

/** From cuts in order of distance, the first that moves each step's share of the rows, with none taken twice. */
function spaceOut(
  cuts: readonly number[],
  steps: readonly number[],
  rowsMoved: (cut: number) => number,
): number[] {
  if (cuts.length <= steps.length) return [...cuts];
  let total = 0;
  const moved = cuts.map((cut) => (total += rowsMoved(cut)));
  let previous = -1;
  return steps.map((share, step) => {
    const wanted = Math.max(
      previous + 1,
      moved.findIndex((rows) => rows >= share * total),
    );
    previous = Math.min(wanted, cuts.length - steps.length + step);
    return cuts[previous];
  });
}

/** Every threshold above one band and not above the next gives the same predictions: this has the fewest digits. */
export function roundestBetween(above: number, atMost: number): number {
  for (let digits = 0; digits <= 12; digits++) {
    const candidate = Math.floor(atMost * power(10, digits)) / power(10, digits);
    if (candidate > above && candidate <= atMost) return candidate;
  }
  return atMost;
}

export function otherMethods(input: BinaryInput): Variant<Method>[] {
  return input.rules.alternatives.methods
    .filter(
      (method) => method !== input.analysis.method && (input.pool.score || !ESTIMATORS[method].needsScore),
    )
    .map((method) => ({
      choice: method,
      input: { ...input, analysis: { ...input.analysis, method } },
    }));
}

export function otherPriorScales(input: BinaryInput, breadth: Breadth): Variant<number>[] {
  if (ESTIMATORS[input.analysis.method].fillsIn === 'nothing') return [];
  return input.rules.alternatives.priorFactors[breadth]
    .map((factor) => factor * input.analysis.priorScale)
    .map((priorScale) => ({
      choice: priorScale,
      input: { ...input, analysis: { ...input.analysis, priorScale } },
    }));
}

/** The largest groups that are not `taken`. Nobody would choose a small one. */
export function otherReferences(
  sizes: readonly number[],
  taken: readonly number[],
  { alternatives }: Rules,
): number[] {
  return [...sizes.keys()]
    .filter((group) => !taken.includes(group) && sizes[group] >= SMALL_GROUP)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, alternatives.references);
}
