import type { ColumnUse } from '../columns';
import { LIMITS } from '../limits';
import { fold, naturalOrder, tidy } from '../values/spelling';

/** The cells that spell one thing. */
export interface CodedValue {
  key: string;
  /** Its commonest spelling, tidied. */
  name: string;
  spellings: string[];
}

export interface CodedColumn {
  /** The first is the empty cell, whether or not there is one. */
  values: CodedValue[];
  valueOfRow: Uint16Array;
}

/** A column of few distinct values, as small numbers. Null, as soon as that is clear, if it has too many. */
export function codeColumn({ source, column }: ColumnUse, keyOf = fold): CodedColumn | null {
  const valueOfRow = new Uint16Array(source.rows);
  const codes = new Map([['', 0]]);
  let row = 0;
  for (const block of source.blocks(column)) {
    for (const cell of block) {
      let code = codes.get(cell);
      if (code === undefined) {
        if (codes.size > LIMITS.spellings) return null;
        codes.set(cell, (code = codes.size));
      }
      valueOfRow[row++] = code;
    }
  }
  // The cells of a faulty row may belong to other columns.
  for (const fault of source.faults()) valueOfRow[fault.row] = 0;

  const spellings = [...codes.keys()];
  const rows = countCodes(valueOfRow, spellings.length);
  const codesOfKey = new Map<string, number[]>([['', []]]);
  spellings.forEach((spelling, code) => {
    if (rows[code] === 0) return;
    const key = keyOf(spelling);
    codesOfKey.set(key, [...(codesOfKey.get(key) ?? []), code]);
  });
  const valueOfCode = new Uint16Array(spellings.length);
  const values = [...codesOfKey].map(([key, alike], value) => {
    for (const code of alike) valueOfCode[code] = value;
    const ranked = alike
      .sort(
        (a, b) =>
          rows[b] - rows[a] ||
          untidiness(spellings[a]) - untidiness(spellings[b]) ||
          naturalOrder(spellings[a], spellings[b]),
      )
      .map((code) => spellings[code]);
    return { key, name: tidy(ranked[0] ?? ''), spellings: ranked };
  });
  recode(valueOfRow, valueOfCode);
  return { values, valueOfRow };
}

/** Among equally common spellings, "Female" is a better name than "female " or "FEMALE". */
function untidiness(spelling: string): number {
  const oneCase = spelling === spelling.toLowerCase() || spelling === spelling.toUpperCase();
  return Number(oneCase) + Number(spelling !== tidy(spelling));
}

/** Rows for each code; with `among`, only of the rows that it marks; with `frequency`, the people that they stand for. */
export function countCodes(
  codeOfRow: Uint16Array,
  codes: number,
  among?: Uint8Array,
  frequency?: Float64Array,
): Int32Array {
  const counts = new Int32Array(codes);
  for (let row = 0; row < codeOfRow.length; row++)
    counts[codeOfRow[row]] += (among ? among[row] : 1) * (frequency ? frequency[row] : 1);
  return counts;
}

export function recode(codeOfRow: Uint16Array, replacement: ArrayLike<number>): void {
  for (let row = 0; row < codeOfRow.length; row++) codeOfRow[row] = replacement[codeOfRow[row]];
}
