import { hasValue, type Control, type Factor, type Measure, type Members } from './columns';

/** The columns of the design that one control fills. */
export interface Term {
  column: string;
  columns: number[];
}

interface Scaled {
  values: ArrayLike<number>;
  centre: number;
  factor: number;
}

/**
 * The design matrix, a row at a time: the intercept, the numbers, the levels and last the groups. It is never held,
 * and a row costs the same however many levels there are.
 */
export class Design {
  readonly size: number;
  readonly terms: Term[] = [];
  /** -1 for the reference. */
  readonly columnOfGroup: Int32Array;
  readonly firstGroup: number;
  /** 1 for a row that is analysed and has the measure and every control. */
  readonly complete: Uint8Array;
  readonly people: number;
  /** The entries of the row that was loaded last, in rising order of column. */
  readonly columns: Int32Array;
  readonly entries: Float64Array;
  /** Makes the sampling weights average 1. */
  private readonly weightScale: number;
  private readonly numbers: Scaled[] = [];
  private readonly factors: { levelOfRow: Uint16Array; columnOfLevel: Int32Array }[] = [];

  constructor(
    readonly members: Members,
    readonly measure: Measure,
    controls: readonly Control[],
  ) {
    const { groupOfRow, groups, reference, weight } = members;
    const complete = (this.complete = new Uint8Array(groupOfRow.length));
    for (let row = 0; row < complete.length; row++)
      complete[row] = Number(groupOfRow[row] >= 0 && !Number.isNaN(measure.values[row]));
    for (const control of controls)
      for (let row = 0; row < complete.length; row++) if (!hasValue(control, row)) complete[row] = 0;
    this.people = this.sum(() => 1);
    this.weightScale = weight ? this.people / this.sum((row) => weight[row]) : 1;

    let size = 1;
    const take = (): number => size++;
    const columnsOf = new Map<Control, number[]>();
    for (const control of controls)
      if ('values' in control) {
        this.numbers.push(this.scaled(control.values));
        columnsOf.set(control, [take()]);
      }
    for (const control of controls)
      if ('levels' in control) columnsOf.set(control, this.addFactor(control, take));
    this.terms = controls.map((control) => ({
      column: control.column,
      columns: columnsOf.get(control) ?? [],
    }));
    this.firstGroup = size;
    this.columnOfGroup = Int32Array.from({ length: groups }, (_, group) =>
      group === reference ? -1 : take(),
    );
    this.size = size;
    this.columns = new Int32Array(controls.length + groups).map((_, place) => place);
    this.entries = new Float64Array(controls.length + groups).fill(1);
  }

  frequencyOf(row: number): number {
    return this.members.frequency ? this.members.frequency[row] : 1;
  }

  weightOf(row: number): number {
    return this.members.weight ? this.members.weight[row] * this.weightScale : 1;
  }

  /** Over the people of the complete rows. */
  sum(term: (row: number) => number): number {
    let sum = 0;
    for (let row = 0; row < this.complete.length; row++)
      if (this.complete[row]) sum += this.frequencyOf(row) * term(row);
    return sum;
  }

  /** Loads the intercept and the controls, and returns how many entries that is. */
  loadControls(row: number): number {
    const { numbers, factors, columns, entries } = this;
    let count = 1;
    for (let at = 0; at < numbers.length; at++) {
      const { values, centre, factor } = numbers[at];
      entries[count++] = (values[row] - centre) * factor;
    }
    for (let at = 0; at < factors.length; at++) {
      const column = factors[at].columnOfLevel[factors[at].levelOfRow[row]];
      if (column < 0) continue;
      columns[count] = column;
      entries[count++] = 1;
    }
    return count;
  }

  load(row: number): number {
    const { columns, entries, columnOfGroup } = this;
    const { groupOfRow } = this.members;
    const chances = this.members.chances?.(row);
    let count = this.loadControls(row);
    const first = chances ? 0 : groupOfRow[row];
    const last = chances ? chances.length - 1 : first;
    for (let group = first; group <= last; group++) {
      if (columnOfGroup[group] < 0) continue;
      columns[count] = columnOfGroup[group];
      entries[count++] = chances ? chances[group] : 1;
    }
    return count;
  }

  /** The loaded row's first `count` entries, times the coefficients. */
  predict(coefficients: Float64Array, count: number): number {
    let sum = 0;
    for (let at = 0; at < count; at++) sum += this.entries[at] * coefficients[this.columns[at]];
    return sum;
  }

  addRow(sums: Float64Array, count: number, factor: number): void {
    for (let at = 0; at < count; at++) sums[this.columns[at]] += factor * this.entries[at];
  }

  /** To the lower triangle. */
  addSquare(matrix: Float64Array, count: number, factor: number): void {
    const { columns, entries, size } = this;
    for (let i = 0; i < count; i++) {
      const start = columns[i] * size;
      const scaled = factor * entries[i];
      for (let j = 0; j <= i; j++) matrix[start + columns[j]] += scaled * entries[j];
    }
  }

  /** By the mean distance from the mean, which one wild value moves far less than it does a standard deviation. */
  private scaled(values: Float64Array): Scaled {
    const centre = this.sum((row) => values[row]) / this.people;
    const distance = this.sum((row) => Math.abs(values[row] - centre)) / this.people;
    return { values, centre, factor: distance > 0 ? 1 / distance : 0 };
  }

  /** A column for each level that occurs, but for the commonest. */
  private addFactor({ levels, levelOfRow }: Factor, take: () => number): number[] {
    const sizes = new Float64Array(levels.length + 1);
    for (let row = 0; row < levelOfRow.length; row++)
      if (this.complete[row]) sizes[levelOfRow[row]] += this.frequencyOf(row);
    const commonest = sizes.indexOf(Math.max(...sizes));
    const columnOfLevel = Int32Array.from(sizes, (size, level) =>
      size > 0 && level !== commonest ? take() : -1,
    );
    this.factors.push({ levelOfRow, columnOfLevel });
    return [...columnOfLevel].filter((column) => column >= 0);
  }
}
