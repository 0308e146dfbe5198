import { normalQuantile } from './distributions';
import { log } from './elementary';
import { mean, quantile, variance } from './summaries';

/** As Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021) define them. */
export interface Mixing {
  rHat: number;
  bulkEss: number;
  tailEss: number;
}

/**
 * Makes the judge of any series of `length` draws, laid out as an even number from each of `chains` chains in turn.
 * It gives null for draws that are all alike or not all finite.
 */
export function mixingJudge(length: number, chains: number): (draws: Float64Array) => Mixing | null {
  const halves = 2 * chains;
  // Blom's normal scores, at every half rank because ties share the mean of their ranks.
  const scores = Float64Array.from({ length: 2 * length - 1 }, (_, twice) =>
    normalQuantile((twice / 2 + 5 / 8) / (length + 1 / 4)),
  );
  const work = new Float64Array(length);

  return (draws) => {
    if (!Number.isFinite(mean(draws))) return null;
    const order = risingOrder(draws);
    const sorted = new Float64Array(length);
    for (let rank = 0; rank < length; rank++) sorted[rank] = draws[order[rank]];
    if (sorted[0] === sorted[length - 1]) return null;

    writeScores(sorted, order, scores, work);
    const bulkRHat = splitRHat(work, halves);
    const bulkEss = effectiveSize(work, halves);
    const folded = foldAboutMedian(sorted, order);
    writeScores(folded.sorted, folded.order, scores, work);
    const tailRHat = splitRHat(work, halves);
    const tails = [0.05, 0.95].map((p) => {
      const cut = quantile(sorted, p);
      for (let i = 0; i < length; i++) work[i] = draws[i] <= cut ? 1 : 0;
      return effectiveSize(work, halves);
    });
    return { rHat: Math.max(bulkRHat, tailRHat), bulkEss, tailEss: Math.min(...tails) };
  };
}

/** A bucket sort finished by insertion: draws are spread smoothly, so it is close to linear. */
function risingOrder(draws: Float64Array): Int32Array {
  const { length } = draws;
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < length; i++) {
    if (draws[i] < low) low = draws[i];
    if (draws[i] > high) high = draws[i];
  }
  const bucketOf = new Int32Array(length);
  const starts = new Int32Array(length + 1);
  for (let i = 0; i < length; i++) {
    bucketOf[i] = ((draws[i] - low) / (high - low)) * (length - 1);
    starts[bucketOf[i] + 1]++;
  }
  for (let bucket = 1; bucket < length; bucket++) starts[bucket] += starts[bucket - 1];
  const order = new Int32Array(length);
  for (let i = 0; i < length; i++) order[starts[bucketOf[i]]++] = i;
  for (let i = 1; i < length; i++) {
    const moving = order[i];
    let at = i;
    for (; at > 0 && draws[order[at - 1]] > draws[moving]; at--) order[at] = order[at - 1];
    order[at] = moving;
  }
  return order;
}

/** The distances from the median in rising order, by merging outwards from the middle. */
function foldAboutMedian(
  sorted: Float64Array,
  order: Int32Array,
): { sorted: Float64Array; order: Int32Array } {
  const { length } = sorted;
  const median = quantile(sorted, 0.5);
  const folded = { sorted: new Float64Array(length), order: new Int32Array(length) };
  for (let rank = 0, down = length / 2 - 1, up = length / 2; rank < length; rank++) {
    const next = up === length || (down >= 0 && median - sorted[down] <= sorted[up] - median) ? down-- : up++;
    folded.sorted[rank] = Math.abs(sorted[next] - median);
    folded.order[rank] = order[next];
  }
  return folded;
}

function writeScores(sorted: Float64Array, order: Int32Array, scores: Float64Array, out: Float64Array): void {
  for (let first = 0, last = 0; first < sorted.length; first = ++last) {
    while (last + 1 < sorted.length && sorted[last + 1] === sorted[first]) last++;
    for (let rank = first; rank <= last; rank++) out[order[rank]] = scores[first + last];
  }
}

/** The mean variance within the half-chains, and the estimate that adds the variance between them. */
function variances(
  values: Float64Array,
  halves: number,
): { means: number[]; within: number; pooled: number } {
  const size = values.length / halves;
  const means: number[] = [];
  let squares = 0;
  for (let start = 0; start < values.length; start += size) {
    let sum = 0;
    for (let i = start; i < start + size; i++) sum += values[i];
    const centre = sum / size;
    for (let i = start; i < start + size; i++) squares += (values[i] - centre) * (values[i] - centre);
    means.push(centre);
  }
  return {
    means,
    within: squares / (values.length - halves),
    pooled: squares / values.length + variance(means),
  };
}

function splitRHat(values: Float64Array, halves: number): number {
  const { within, pooled } = variances(values, halves);
  return pooled === 0 ? 1 : Math.sqrt(pooled / within);
}

/** Geyer's initial monotone sequence over the chains' joint autocorrelation, as in Stan. Centres `values` in place. */
function effectiveSize(values: Float64Array, halves: number): number {
  const { length } = values;
  const size = length / halves;
  const { means, within, pooled } = variances(values, halves);
  if (pooled === 0) return length;
  for (let half = 0; half < halves; half++) {
    for (let i = half * size; i < (half + 1) * size; i++) values[i] -= means[half];
  }
  const correlationAt = (lag: number): number => {
    let sum = 0;
    for (let start = 0; start < length; start += size) {
      for (let i = start + lag; i < start + size; i++) sum += values[i] * values[i - lag];
    }
    return 1 - (within - sum / length) / pooled;
  };
  let time = -1;
  let ceiling = Infinity;
  for (let lag = 0; lag < size - 1; lag += 2) {
    const even = lag === 0 ? 1 : correlationAt(lag);
    const pair = even + correlationAt(lag + 1);
    if (pair <= 0 || lag >= size - 5) {
      time += Math.max(even, 0);
      break;
    }
    ceiling = Math.min(ceiling, pair);
    time += 2 * ceiling;
  }
  return length / Math.max(time, Math.LN10 / log(length));
}
