import type { Amount } from '../../../shared/settings';

// What comparisons of like with like read. Every array has one entry for each row of the file.

/** Level 0 is a missing value, and level i is `levels[i - 1]`. */
export interface Factor {
  levels: string[];
  levelOfRow: Uint16Array;
}

/** NaN where a value is missing. */
export interface Numbers {
  values: Float64Array;
}

export type Control = { column: string } & (Factor | Numbers);

/** Each combination of the columns to compare within. */
export type Strata = Factor & { columns: string[] };

export interface ControlColumns {
  strata: Strata | null;
  controls: Control[];
  amounts: (Required<Amount> & Numbers)[];
  /** The column that the decision is read from, if there is one. */
  decidedBy: string | null;
}

/** The groups of one partition, and how much each row counts. */
export interface Members {
  groups: number;
  reference: number;
  /** 1 for a row that is analysed. */
  analysed: Uint8Array;
  groupOfRow: Uint16Array;
  /** For proxied groups, in place of `groupOfRow`'s group: a row's chance of each. */
  chances: ((row: number) => Float64Array) | null;
  frequency?: ArrayLike<number>;
  weight?: ArrayLike<number>;
}

/** An amount, or a decision as 1 where it is favourable and 0 where it is not. */
export interface Measure extends Numbers {
  kind: 'rate' | 'amount';
}

/** Sets to 0 the mark of each row that has no value in the column. */
export function strikeLacking(column: Factor | Numbers, marks: Uint8Array): Uint8Array {
  if ('values' in column) {
    const { values } = column;
    for (let row = 0; row < marks.length; row++) if (Number.isNaN(values[row])) marks[row] = 0;
  } else {
    const { levelOfRow } = column;
    for (let row = 0; row < marks.length; row++) if (levelOfRow[row] === 0) marks[row] = 0;
  }
  return marks;
}
