import { square } from '../../stats/elementary';
import type { Random } from '../../stats/random';
import { drawBeta, drawBinomial, drawIndex } from '../../stats/variates';
import { apartWhereDisputed } from '../challenger/model-free';
import { countByCell } from '../input';
import { cellsByPart } from '../slices';
import { quantilesOfBands } from '../tallies';
import { squared, unweighted } from '../weights';
import type { Fit } from './estimators';
import { labelWeights } from './label-weights';
import { remembering, streamFor, type Posterior } from './posterior';

/** Rows of one arm with neighbouring scores. `right`, `wrong` and `squares` sum the labels' weights, and their squares. */
type Band = Record<'unlabelled' | 'right' | 'wrong' | 'squares', number>;

/** Equal weights must count as the labels that they are, whatever the rounding. */
const ROUNDING = 1e-9;

/** The same audit, with each arm's unlabelled rows filled in from that arm's own labels and nothing else. */
export function modelFree<Own extends Fit>(fit: Own, labels = fit.labels): Own {
  const counts = countByCell({ pool: fit.pool, labels });
  const free = { ...fit, labels, counts, fillsIn: 'outcomes' };
  return { ...free, posterior: remembering(apartWhereDisputed(free, modelFreePosterior)) };
}

function modelFreePosterior(fit: Omit<Fit, 'fillsIn'>): Posterior {
  const { pool, counts, analysis, draws } = fit;
  const { bands, labelsPerBand, weightStrength } = fit.rules.priors.modelFree;
  const weights = labelWeights(unweighted(fit), weightStrength);
  const squares = countByCell(squared(fit)).labelled;

  /** Scores only put the rows in order. A useless order costs width, and never coverage. */
  const bandsOf = (cells: readonly number[]): Band[] => {
    const sizes = pool.bands.map(() => 0);
    for (const cell of cells) sizes[pool.cells[cell].band] += pool.cells[cell].rows;
    const places = quantilesOfBands(sizes, bands);
    const found = Array.from({ length: bands }, () => ({ unlabelled: 0, right: 0, wrong: 0, squares: 0 }));
    for (const cell of cells) {
      const { band, rows } = pool.cells[cell];
      const [own, weight] = [found[places[band]], weights[cell]];
      own.unlabelled += rows - counts.labelled[cell];
      own.right += weight * counts.correct[cell];
      own.wrong += weight * (counts.labelled[cell] - counts.correct[cell]);
      own.squares += square(weight) * squares[cell];
    }
    return mergeThinBands(found, labelsPerBand);
  };
  return {
    correct: (groupings) =>
      groupings.map((grouping) =>
        cellsByPart(grouping).map((cells, part) => {
          const known = cells.reduce((sum, cell) => sum + counts.correct[cell], 0);
          const random = streamFor(analysis.seed, 'model-free', grouping.key, part);
          return completeArm(
            bandsOf(cells),
            grouping.worth[part],
            new Float64Array(draws).fill(known),
            random,
          );
        }),
      ),
    meanAccuracy: (cell) => (counts.correct[cell] + 0.5) / (counts.labelled[cell] + 1),
  };
}

/** Kish's effective number. */
function labelsIn({ right, wrong, squares }: Band): number {
  return squares > 0 ? square(right + wrong) / squares : 0;
}

/** From the lowest scores up, a band with too few labels joins the next; the last joins the one before. */
function mergeThinBands(bands: readonly Band[], fewest: number): Band[] {
  const isThin = (band: Band): boolean => labelsIn(band) < fewest - ROUNDING;
  const join = (one: Band, other: Band): Band => ({
    unlabelled: one.unlabelled + other.unlabelled,
    right: one.right + other.right,
    wrong: one.wrong + other.wrong,
    squares: one.squares + other.squares,
  });
  const merged = [bands[0]];
  for (const band of bands.slice(1)) {
    const last = merged.length - 1;
    if (isThin(merged[last])) merged[last] = join(merged[last], band);
    else merged.push(band);
  }
  if (merged.length > 1 && isThin(merged[merged.length - 1])) merged.push(merged.splice(-2).reduce(join));
  return merged;
}

/**
 * Adds the right predictions among an arm's unlabelled rows to each draw. Two corrections make the interval hold with
 * few labels:
 *
 * - Each draw imagines one more label, at a random unlabelled row, right or wrong with even chances. With one band that
 *   is the mid-p interval, which allows for an outcome that no label has shown yet.
 * - Beta(x, n - x) has the variance p (1 - p) / (n + 1), and the unbiased estimate divides by n - 1. So each band
 *   beyond the first costs the arm two labels.
 */
function completeArm(
  bands: readonly Band[],
  worth: number,
  correct: Float64Array,
  random: Random,
): Float64Array {
  const unlabelled = bands.map((band) => band.unlabelled);
  if (unlabelled.every((rows) => rows === 0)) return correct;
  const shapes = bands.map((band) => {
    const labels = labelsIn(band) - (2 * (bands.length - 1)) / bands.length;
    const scale = labels > 0 ? labels / (band.right + band.wrong) : 0;
    return { right: band.right * scale, wrong: band.wrong * scale };
  });
  for (let draw = 0; draw < correct.length; draw++) {
    const imagined = drawIndex(random, unlabelled);
    const isRight = random.integer(2);
    for (let band = 0; band < bands.length; band++) {
      const right = shapes[band].right + (band === imagined ? isRight : 0);
      const wrong = shapes[band].wrong + (band === imagined ? 1 - isRight : 0);
      const chance = right === 0 ? 0 : wrong === 0 ? 1 : drawBeta(random, right, wrong);
      correct[draw] += drawBinomial(random, unlabelled[band] * worth, chance) / worth;
    }
  }
  return correct;
}
