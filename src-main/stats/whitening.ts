import type { Target } from './nuts';

const NUDGE = 1e-6;

/** Adds minus the Hessian of the first `size` coordinates to `sum`, by differencing the exact gradient. */
export function addCurvature(target: Target, position: Float64Array, size: number, sum: Float64Array): void {
  const nudged = position.slice();
  const here = new Float64Array(target.dimension);
  const there = new Float64Array(target.dimension);
  target.logDensity(position, here);
  for (let i = 0; i < size; i++) {
    nudged[i] += NUDGE;
    target.logDensity(nudged, there);
    nudged[i] = position[i];
    for (let j = 0; j < size; j++) sum[i * size + j] += (here[j] - there[j]) / NUDGE;
  }
}

/**
 * The target in coordinates y = L'x, where LL' is its mean curvature: there it is close to a standard normal. This is
 * a dense metric on the first `size` coordinates and a unit one on the rest.
 */
export class WhitenedTarget implements Target {
  readonly dimension: number;
  private readonly factor: Float64Array;
  private readonly reciprocals: Float64Array;
  private readonly original: Float64Array;

  constructor(
    private readonly target: Target,
    curvature: Float64Array,
    private readonly size: number,
  ) {
    this.dimension = target.dimension;
    this.factor = positiveFactor(curvature, size);
    this.reciprocals = Float64Array.from({ length: size }, (_, i) => 1 / this.factor[i * size + i]);
    this.original = new Float64Array(target.dimension);
  }

  whiten(position: Float64Array): Float64Array {
    const { factor, size } = this;
    return position.map((value, i) => {
      if (i >= size) return value;
      let sum = 0;
      for (let j = i; j < size; j++) sum += factor[j * size + i] * position[j];
      return sum;
    });
  }

  /** The result is overwritten by the next call. */
  restore(whitened: Float64Array): Float64Array {
    const { factor, reciprocals, size, original } = this;
    for (let i = size; i < original.length; i++) original[i] = whitened[i];
    for (let i = size - 1; i >= 0; i--) {
      let sum = whitened[i];
      for (let j = size - 1, at = i * size + j; j > i; j--, at--) sum -= factor[at] * original[j];
      original[i] = sum * reciprocals[i];
    }
    return original;
  }

  logDensity(whitened: Float64Array, gradient: Float64Array): number {
    const { factor, reciprocals, size } = this;
    const logDensity = this.target.logDensity(this.restore(whitened), gradient);
    for (let i = 0; i < size; i++) {
      let sum = gradient[i];
      for (let j = 0, at = i * size; j < i; j++, at++) sum -= factor[at] * gradient[j];
      gradient[i] = sum * reciprocals[i];
    }
    return logDensity;
  }
}

/** Models are scaled so that their priors have a curvature near 1; far less than that is noise in the estimate. */
const LEAST_CURVATURE = 0.05;

/** Away from the mode a Hessian need not be definite, so a ridge is raised until it is. */
function positiveFactor(curvature: Float64Array, size: number): Float64Array {
  for (let ridge = 0; ridge < 1e12; ridge = Math.max(0.25, ridge * 2)) {
    const factor = cholesky(curvature, size, ridge);
    if (factor) return factor;
  }
  return Float64Array.from(curvature, (_, at) => (at % (size + 1) === 0 ? 1 : 0));
}

/** L below the diagonal and L' above it, so that both solves read along rows. Null if a pivot is too small. */
function cholesky(matrix: Float64Array, size: number, ridge: number): Float64Array | null {
  const factor = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = (matrix[i * size + j] + matrix[j * size + i]) / 2 + (i === j ? ridge : 0);
      for (let k = 0; k < j; k++) sum -= factor[i * size + k] * factor[j * size + k];
      if (i === j && !(sum > LEAST_CURVATURE && sum < Infinity)) return null;
      factor[i * size + j] = factor[j * size + i] = i === j ? Math.sqrt(sum) : sum / factor[j * size + j];
    }
  }
  return factor;
}
