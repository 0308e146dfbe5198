import { dot } from '../../stats/cross-products';
import { sum } from '../../stats/sums';
import { strikeLacking, type Control, type Factor, type Measure, type Members } from './columns';
import { inOrder, runColumn, runProduct, sortIntoRuns, type Runs } from './runs';

/** The columns of the design that one control fills. */
export interface Term {
  column: string;
  columns: number[];
  /** A number has three: low, middle and high. */
  levels: readonly string[];
  /** Fills in the place among `levels` of each of a run's rows. */
  placeRows(run: Run, places: Float64Array): void;
}

/** Rows that are alike in every level and in their group, where that is certain. */
export interface Run {
  from: number;
  count: number;
  /** The columns in which all of them have a 1, in rising order. */
  ones: number[];
  group: number;
}

const ONES = runColumn().fill(1);
const SCALED = runColumn();
/** Of the mean distance from the mean. It parts a bell curve into thirds, and any two values from each other. */
const MIDDLE = 0.5;

/** In place. Scaled by the mean distance from the mean, which one wild value moves far less than it does a standard deviation. */
function standardised(entries: Float64Array, frequencies: Float64Array, people: number): Float64Array {
  const centre = dot(entries, frequencies) / people;
  let distance = 0;
  for (let at = 0; at < entries.length; at++) distance += frequencies[at] * Math.abs(entries[at] - centre);
  const factor = distance > 0 ? people / distance : 0;
  for (let at = 0; at < entries.length; at++) entries[at] = (entries[at] - centre) * factor;
  return entries;
}

/**
 * The design matrix: the intercept, the controls and last the groups. Its rows are sorted into runs, so that only the
 * numbers are held and multiplied row by row, and levels cost next to nothing however many there are.
 */
export class Design {
  readonly terms: Term[];
  /** -1 for the reference. */
  readonly columnOfGroup: Int32Array;
  readonly firstGroup: number;
  /** By row of the file: 1 where it is analysed and has the measure and every control. */
  readonly complete: Uint8Array;
  readonly people: number;
  size = 1;

  // These are in the order of the runs.
  readonly values: Float64Array;
  readonly frequencies: Float64Array;
  /** Frequencies times sampling weights, which average 1 over all people. */
  readonly masses: Float64Array;
  /** By group, where groups are proxied. */
  readonly chances: Float64Array[] | null;

  private readonly sorted: Runs;
  private readonly numbers: { column: number; entries: Float64Array }[] = [];
  private readonly factors: { levelOfRow: Uint16Array; columnOfLevel: Int32Array }[] = [];

  constructor(
    readonly members: Members,
    readonly measure: Measure,
    controls: readonly Control[],
  ) {
    const { groups, reference, groupOfRow, analysed, frequency, weight, chances } = members;
    this.complete = [measure, ...controls].reduce<Uint8Array>(
      (marks, column) => strikeLacking(column, marks),
      analysed.slice(),
    );
    const levels = controls.flatMap((control) =>
      'levels' in control ? { ...control, levels: control.levels.length + 1 } : [],
    );
    this.sorted = sortIntoRuns(
      this.complete,
      chances ? levels : [...levels, { levels: groups, levelOfRow: groupOfRow }],
    );
    const { order } = this.sorted;
    this.values = inOrder(this.sorted, measure.values);
    const frequencies = (this.frequencies = frequency
      ? inOrder(this.sorted, frequency)
      : new Float64Array(order.length).fill(1));
    this.people = frequency ? sum(frequencies) : order.length;
    const weights = weight && inOrder(this.sorted, weight);
    const scale = weights ? this.people / dot(frequencies, weights) : 1;
    this.masses = weights ? weights.map((own, at) => own * scale * frequencies[at]) : frequencies;

    this.terms = controls.map((control) => ({
      column: control.column,
      ...('values' in control ? this.addNumber(control.values) : this.addFactor(control)),
    }));
    this.firstGroup = this.size;
    this.columnOfGroup = Int32Array.from({ length: groups }, (_, group) =>
      group === reference ? -1 : this.size++,
    );
    this.chances = chances && this.addChances(chances);
    if (!chances) this.factors.push({ levelOfRow: groupOfRow, columnOfLevel: this.columnOfGroup });
  }

  /** With a stride, each is cut to that fraction of its rows. */
  *runs(stride = 1): Generator<Run> {
    const { order, starts } = this.sorted;
    for (let run = 1; run < starts.length; run++) {
      const from = starts[run - 1];
      const count = Math.floor(starts[run] / stride) - Math.floor(from / stride);
      if (count === 0) continue;
      const ones = [0];
      for (const { levelOfRow, columnOfLevel } of this.factors) {
        const column = columnOfLevel[levelOfRow[order[from]]];
        if (column >= 0) ones.push(column);
      }
      yield { from, count, ones, group: this.members.groupOfRow[order[from]] };
    }
  }

  multiply({ from, count, ones }: Run, coefficients: Float64Array, products: Float64Array): void {
    products.fill(
      ones.reduce((sum, column) => sum + coefficients[column], 0),
      0,
      count,
    );
    for (const { column, entries } of this.numbers) {
      const coefficient = coefficients[column];
      for (let at = 0; at < count; at++) products[at] += coefficient * entries[from + at];
    }
  }

  /** Adds each row, times its factor. */
  addRows({ from, count, ones }: Run, factors: Float64Array, sums: Float64Array): void {
    const total = runProduct(factors, ONES, 0, count);
    for (const column of ones) sums[column] += total;
    for (const { column, entries } of this.numbers) sums[column] += runProduct(factors, entries, from, count);
  }

  /** Adds each row's cross-products, times its factor, to a lower triangle. */
  addSquares({ from, count, ones }: Run, factors: Float64Array, matrix: Float64Array): void {
    const { size, numbers } = this;
    const total = runProduct(factors, ONES, 0, count);
    for (let i = 0; i < ones.length; i++)
      for (let j = 0; j <= i; j++) matrix[ones[i] * size + ones[j]] += total;
    for (let i = 0; i < numbers.length; i++) {
      const { column, entries } = numbers[i];
      let sum = 0;
      for (let at = 0; at < count; at++) sum += SCALED[at] = factors[at] * entries[from + at];
      for (const one of ones) matrix[Math.max(one, column) * size + Math.min(one, column)] += sum;
      for (let j = 0; j <= i; j++)
        matrix[column * size + numbers[j].column] += runProduct(SCALED, numbers[j].entries, from, count);
    }
  }

  private addNumber(values: Float64Array): Omit<Term, 'column'> {
    const entries = standardised(inOrder(this.sorted, values), this.frequencies, this.people);
    this.numbers.push({ column: this.size, entries });
    return {
      columns: [this.size++],
      levels: ['low', 'middle', 'high'],
      placeRows({ from, count }, places) {
        for (let at = 0; at < count; at++)
          places[at] = Number(entries[from + at] >= -MIDDLE) + Number(entries[from + at] > MIDDLE);
      },
    };
  }

  /** A column for each level that occurs, but for the commonest. */
  private addFactor({ levels, levelOfRow }: Factor): Omit<Term, 'column'> {
    const { order, starts } = this.sorted;
    const sizes = new Float64Array(levels.length + 1);
    for (let run = 1; run < starts.length; run++) {
      const from = starts[run - 1];
      sizes[levelOfRow[order[from]]] += runProduct(ONES, this.frequencies, from, starts[run] - from);
    }
    const commonest = sizes.indexOf(Math.max(...sizes));
    const columnOfLevel = Int32Array.from(sizes, (size, level) =>
      size > 0 && level !== commonest ? this.size++ : -1,
    );
    this.factors.push({ levelOfRow, columnOfLevel });
    return {
      columns: [...columnOfLevel].filter((column) => column >= 0),
      levels,
      placeRows: ({ from, count }, places) => places.fill(levelOfRow[order[from]] - 1, 0, count),
    };
  }

  private addChances(chancesOf: (row: number) => Float64Array): Float64Array[] {
    const { order } = this.sorted;
    const byGroup = Array.from(this.columnOfGroup, (column) => ({
      column,
      entries: new Float64Array(order.length),
    }));
    order.forEach((row, at) =>
      chancesOf(row).forEach((chance, group) => (byGroup[group].entries[at] = chance)),
    );
    this.numbers.push(...byGroup.filter(({ column }) => column >= 0));
    return byGroup.map(({ entries }) => entries);
  }
}
