import { BLOCK_ROWS, blockColumn, slotOf, type Slot } from './block';
import {
  strikeLacking,
  type Control,
  type Factor,
  type Measure,
  type Members,
  type Numbers,
} from './columns';

/** The columns of the design that one control fills. */
export interface Term {
  column: string;
  columns: number[];
}

/** For each row of a block: a group, and the chance of belonging to it. */
interface Membership {
  groups: Int32Array;
  chances: Float64Array;
}

/**
 * The design matrix: the intercept, the numbers, the levels and last the groups. Only a block of its rows is held at a
 * time, and a row costs the same however many levels there are.
 */
export class Design {
  readonly terms: Term[];
  /** -1 for the reference. */
  readonly columnOfGroup: Int32Array;
  readonly firstGroup: number;
  /** 1 for a row that is analysed and has the measure and every control. */
  readonly complete: Uint8Array;
  readonly people: number;
  size = 1;

  // The block that was loaded last.
  readonly slots = [slotOf(0)];
  /** Without those of the groups. */
  readonly controlSlots: Slot[];
  /** One where groups are certain, and otherwise one for each group. */
  readonly memberships: Membership[];
  readonly values = blockColumn();
  /** They average 1 over all people. */
  readonly weights = blockColumn();
  readonly masses = blockColumn();
  private readonly rows = new Int32Array(BLOCK_ROWS);
  private readonly loaders: ((count: number) => void)[] = [];
  private readonly weightScale: number;

  constructor(
    readonly members: Members,
    readonly measure: Measure,
    controls: readonly Control[],
  ) {
    const { groups, reference, weight, chances } = members;
    this.complete = completeRows(members, [measure, ...controls]);
    this.people = this.sum(this.complete);
    this.weightScale = weight ? this.people / this.sum(weight) : 1;

    this.slots[0].entries.fill(1);
    const columnsOf = new Map<Control, number[]>();
    for (const control of controls)
      if ('values' in control) columnsOf.set(control, [this.addNumber(control.values)]);
    for (const control of controls) if ('levels' in control) columnsOf.set(control, this.addFactor(control));
    this.terms = controls.map((control) => ({
      column: control.column,
      columns: columnsOf.get(control) ?? [],
    }));
    this.controlSlots = [...this.slots];
    this.firstGroup = this.size;
    this.columnOfGroup = Int32Array.from({ length: groups }, (_, group) =>
      group === reference ? -1 : this.size++,
    );
    this.memberships = chances ? this.addChances(chances) : [this.addGroups()];
  }

  /** Over the people of the complete rows. */
  sum(values: ArrayLike<number>): number {
    const [{ complete }, { frequency }] = [this, this.members];
    let sum = 0;
    for (let row = 0; row < complete.length; row++)
      if (complete[row]) sum += frequency ? frequency[row] * values[row] : values[row];
    return sum;
  }

  /** Loads every `stride`th row that is complete, a block at a time, and yields how many rows each block has. */
  *blocks(stride = 1): Generator<number> {
    for (let row = 0; row < this.complete.length; row += stride * BLOCK_ROWS) {
      const count = this.loadPeople(row, stride);
      for (const load of this.loaders) load(count);
      yield count;
    }
  }

  private loadPeople(first: number, stride: number): number {
    const { complete, rows, values, weights, masses, weightScale, measure } = this;
    const { frequency, weight } = this.members;
    const end = Math.min(complete.length, first + stride * BLOCK_ROWS);
    let count = 0;
    for (let row = first; row < end; row += stride) {
      if (!complete[row]) continue;
      rows[count] = row;
      values[count] = measure.values[row];
      weights[count] = weight ? weight[row] * weightScale : 1;
      masses[count] = frequency ? frequency[row] * weights[count] : weights[count];
      count++;
    }
    return count;
  }

  /** Scaled by the mean distance from the mean, which one wild value moves far less than it does a standard deviation. */
  private addNumber(values: Float64Array): number {
    const [{ complete, rows }, { frequency }] = [this, this.members];
    const centre = this.sum(values) / this.people;
    let distance = 0;
    for (let row = 0; row < values.length; row++)
      if (complete[row]) distance += (frequency ? frequency[row] : 1) * Math.abs(values[row] - centre);
    const factor = distance > 0 ? this.people / distance : 0;
    const slot = slotOf(this.size);
    const { entries } = slot;
    this.slots.push(slot);
    this.loaders.push((count) => {
      for (let at = 0; at < count; at++) entries[at] = (values[rows[at]] - centre) * factor;
    });
    return this.size++;
  }

  /** A column for each level that occurs, but for the commonest. */
  private addFactor({ levels, levelOfRow }: Factor): number[] {
    const [{ complete }, { frequency }] = [this, this.members];
    const sizes = new Float64Array(levels.length + 1);
    for (let row = 0; row < levelOfRow.length; row++)
      if (complete[row]) sizes[levelOfRow[row]] += frequency ? frequency[row] : 1;
    const commonest = sizes.indexOf(Math.max(...sizes));
    const columnOfLevel = Int32Array.from(sizes, (size, level) =>
      size > 0 && level !== commonest ? this.size++ : -1,
    );
    this.addLevels(levelOfRow, columnOfLevel);
    return [...columnOfLevel].filter((column) => column >= 0);
  }

  /** A level with no column adds nothing, to the intercept's. */
  private addLevels(levelOfRow: ArrayLike<number>, columnOfLevel: Int32Array): void {
    const slot = slotOf();
    const [{ entries, columns }, { rows }] = [slot, this];
    const entryOfLevel = Float64Array.from(columnOfLevel, (column) => Number(column >= 0));
    const placeOfLevel = columnOfLevel.map((column) => Math.max(0, column));
    this.slots.push(slot);
    this.loaders.push((count) => {
      for (let at = 0; at < count; at++) {
        const level = levelOfRow[rows[at]];
        entries[at] = entryOfLevel[level];
        columns[at] = placeOfLevel[level];
      }
    });
  }

  private addGroups(): Membership {
    const [{ rows }, { groupOfRow }] = [this, this.members];
    const groups = new Int32Array(BLOCK_ROWS);
    this.addLevels(groupOfRow, this.columnOfGroup);
    this.loaders.push((count) => {
      for (let at = 0; at < count; at++) groups[at] = groupOfRow[rows[at]];
    });
    return { groups, chances: blockColumn().fill(1) };
  }

  private addChances(chancesOf: (row: number) => Float64Array): Membership[] {
    const slots = Array.from(this.columnOfGroup, (column) => slotOf(column));
    this.slots.push(...slots.filter((_, group) => group !== this.members.reference));
    this.loaders.push((count) => {
      for (let at = 0; at < count; at++) {
        const chances = chancesOf(this.rows[at]);
        for (let group = 0; group < slots.length; group++) slots[group].entries[at] = chances[group];
      }
    });
    return slots.map(({ entries }, group) => ({
      groups: new Int32Array(BLOCK_ROWS).fill(group),
      chances: entries,
    }));
  }
}

function completeRows({ groupOfRow }: Members, columns: readonly (Factor | Numbers)[]): Uint8Array {
  const complete = new Uint8Array(groupOfRow.length);
  for (let row = 0; row < complete.length; row++) if (groupOfRow[row] >= 0) complete[row] = 1;
  for (const column of columns) strikeLacking(column, complete);
  return complete;
}
