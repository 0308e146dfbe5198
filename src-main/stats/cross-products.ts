/** A column adds nothing if the earlier ones leave less than this share of its sum of squares. */
const REDUNDANT = 1e-9;
const NO_LOADING = 1e-6;

/** The Cholesky factor of a matrix of cross-products, given by its lower triangle. A dropped column's solution is 0. */
export class CrossProducts {
  readonly dropped: number[] = [];
  private readonly factor: Float64Array;

  /** With `without`, exactly those columns are dropped. Otherwise each that the earlier ones already span. */
  constructor(
    private readonly matrix: Float64Array,
    readonly size: number,
    without?: readonly number[],
  ) {
    const factor = (this.factor = new Float64Array(size * size));
    for (let i = 0; i < size; i++) {
      let rest = matrix[i * size + i];
      for (let j = 0; j < i; j++) {
        if (factor[j * size + j] === 0) continue;
        let sum = matrix[i * size + j];
        for (let k = 0; k < j; k++) sum -= factor[i * size + k] * factor[j * size + k];
        const entry = (factor[i * size + j] = sum / factor[j * size + j]);
        rest -= entry * entry;
      }
      const isKept = without ? !without.includes(i) && rest > 0 : rest > REDUNDANT * matrix[i * size + i];
      if (isKept) factor[i * size + i] = Math.sqrt(rest);
      else this.dropped.push(i);
    }
  }

  at(i: number, j: number): number {
    return this.matrix[Math.max(i, j) * this.size + Math.min(i, j)];
  }

  solve(right: ArrayLike<number>): Float64Array {
    const { factor, size } = this;
    const x = Float64Array.from(right);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < i; j++) x[i] -= factor[i * size + j] * x[j];
      x[i] = factor[i * size + i] === 0 ? 0 : x[i] / factor[i * size + i];
    }
    for (let i = size - 1; i >= 0; i--) {
      if (x[i] !== 0) x[i] /= factor[i * size + i];
      for (let j = 0; j < i; j++) if (factor[j * size + j] !== 0) x[j] -= factor[i * size + j] * x[i];
    }
    return x;
  }

  /** The factor times a vector, which gives independent standard normals this matrix as their covariance. */
  times(vector: readonly number[]): number[] {
    return vector.map((_, i) => dot(this.factor.subarray(i * this.size, i * this.size + i + 1), vector));
  }

  /** One entry on the diagonal of the inverse. */
  inverseAt(column: number): number {
    return this.solve(Float64Array.from({ length: this.size }, (_, i) => Number(i === column)))[column];
  }

  /** The kept columns of which a dropped one is a combination. */
  spanOf(column: number): number[] {
    const loadings = this.solve(Float64Array.from({ length: this.size }, (_, i) => this.at(i, column)));
    return [...loadings.keys()].filter(
      (i) =>
        Math.abs(loadings[i]) * Math.sqrt(this.at(i, i)) > NO_LOADING * Math.sqrt(this.at(column, column)),
    );
  }

  /** Of some columns only, in rising order. */
  among(columns: readonly number[]): CrossProducts {
    const entries = columns.flatMap((i) => columns.map((j) => this.at(i, j)));
    return new CrossProducts(Float64Array.from(entries), columns.length);
  }
}

export function dot(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < one.length; i++) sum += one[i] * other[i];
  return sum;
}

/** Adds xx', times a factor, to both triangles of a matrix. */
export function addSquare(matrix: Float64Array, x: Float64Array, factor: number): void {
  for (let i = 0; i < x.length; i++) {
    if (x[i] === 0) continue;
    for (let j = 0; j < x.length; j++) matrix[i * x.length + j] += factor * x[i] * x[j];
  }
}

/** x'Mx, for a symmetric M given by its lower triangle. */
export function quadraticForm(matrix: Float64Array, x: Float64Array): number {
  return x.reduce((sum, value, i) => {
    const start = i * x.length;
    return sum + value * (2 * dot(matrix.subarray(start, start + i), x) + matrix[start + i] * value);
  }, 0);
}
