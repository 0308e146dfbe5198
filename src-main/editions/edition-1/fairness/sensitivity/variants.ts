import { type Method } from '../../../../../shared/settings';
import { withThreshold } from '../binning';
import type { FairnessInput } from '../input';
import type { Evidence } from '../results/evidence';
import { SMALL_GROUP } from '../results/examiner';
import { bothSides, countBy, SIDES } from '../tallies';
import { unseenSide } from '../unseen-side';
import type { Finding } from './alternative';
import { METHODS } from '../../types';

export interface Variant<Choice> {
  choice: Choice;
  input: FairnessInput;
  /** It would need outcomes that cannot be seen, so only the figures that need none are given. */
  extrapolates?: boolean;
}

type Breadth = 'wide' | 'narrow';

/** Each other threshold moves about this share of the way from the audit's own to the end of the rows, on each side. */
const THRESHOLD_STEPS: Record<Breadth, number[]> = { wide: [0.1, 0.25, 0.45, 0.7], narrow: [0.15, 0.45] };

/** Deciles and other short scales are tried at every step. */
const FEW_BINS = 11;

const PRIOR_FACTORS: Record<Breadth, number[]> = { wide: [0.25, 0.5, 2, 4], narrow: [0.5, 2] };
const MOST_REFERENCES = 5;

export function otherThresholds(input: FairnessInput, breadth: Breadth): Variant<number>[] {
  const { pool, labels } = input;
  if (!pool.score || pool.recordedDecisions) return [];
  const { threshold } = pool.score;
  const sizes = countBy(pool, [], pool.bins.length, ({ bin }) => bin).map(({ rows }) => rows);
  const bins = sizes.map((_, bin) => bin);
  const firstAbove = bins.filter((bin) => pool.bins[bin].low < threshold).length;
  // A cut at a bin's low end. Moving down takes that bin across; moving up takes the one before it.
  const down = bins.slice(1, firstAbove).reverse();
  const up = bins.slice(firstAbove + 1);
  const steps = THRESHOLD_STEPS[breadth];
  const cuts =
    breadth === 'wide' && bins.length <= FEW_BINS
      ? [...down, ...up]
      : [...spaceOut(down, steps, (cut) => sizes[cut]), ...spaceOut(up, steps, (cut) => sizes[cut - 1])];

  const unobservable = unseenSide(pool, labels);
  return cuts.map((cut) => {
    const choice = roundestBetween(pool.bins[cut - 1].high, pool.bins[cut].low);
    const moved = withThreshold({ ...pool, unobservable }, choice);
    const extrapolates = pool.cells.some(
      ({ predicted }, cell) => SIDES[predicted] === unobservable && moved.cells[cell].predicted !== predicted,
    );
    return { choice, input: { ...input, pool: moved }, extrapolates };
  });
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

/** Every threshold above one bin and not above the next gives the same predictions: this has the fewest digits. */
function roundestBetween(above: number, atMost: number): number {
  for (let digits = 0; digits <= 12; digits++) {
    const candidate = Math.floor(atMost * 10 ** digits) / 10 ** digits;
    if (candidate > above && candidate <= atMost) return candidate;
  }
  return atMost;
}

export function otherMethods(input: FairnessInput): Variant<Method>[] {
  // The published curves need a score.
  const methods: readonly Method[] = input.pool.score ? METHODS : ['robust', 'counts'];
  return methods
    .filter((method) => method !== input.analysis.method)
    .map((method) => ({
      choice: method,
      input: { ...input, analysis: { ...input.analysis, method } },
    }));
}

export function otherPriorScales(input: FairnessInput, breadth: Breadth): Variant<number>[] {
  if (input.analysis.method === 'counts') return [];
  return PRIOR_FACTORS[breadth]
    .map((factor) => factor * input.analysis.priorScale)
    .map((priorScale) => ({
      choice: priorScale,
      input: { ...input, analysis: { ...input.analysis, priorScale } },
    }));
}

/** The largest groups other than the finding's own and its reference. Nobody would choose a small one. */
export function otherReferences({ pool, tallies }: Evidence, { partition, group }: Finding): number[] {
  const { reference } = pool.population.partitions[partition];
  const sizes = tallies[partition].map((tally) => bothSides(tally).rows);
  return sizes
    .map((_, index) => index)
    .filter((index) => index !== group && index !== reference && sizes[index] >= SMALL_GROUP)
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, MOST_REFERENCES);
}
