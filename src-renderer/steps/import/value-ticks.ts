import { binaryColumnOf, positivesOf, type ColumnCode } from '../../../shared/codes';
import type { BinaryColumn } from '../../../shared/settings';
import type { ColumnValue } from '../../../shared/source';

export type Tick = NonNullable<ColumnValue['answer']>;

interface Coding {
  chosen: BinaryColumn;
  missingIn: ColumnCode[] | undefined;
}

/** What has just been ticked shows at once. The rest is as the core last read it. */
export function tickOf({ value, answer }: ColumnValue, { chosen, missingIn }: Coding): Tick | null {
  if (missingIn?.some((code) => code.column === chosen.column && code.value === value)) return 'unknown';
  if (positivesOf(chosen).includes(value)) return 'yes';
  return chosen.negatives?.includes(value) ? 'no' : answer;
}

export function withTick(
  values: readonly ColumnValue[],
  coding: Coding,
  ticked: ColumnValue,
  tick: Tick,
): Coding {
  const { chosen, missingIn = [] } = coding;
  const known = values.filter((each) => each === ticked || tickOf(each, coding) !== 'unknown');
  // Of two values one is yes and the other no, so a single tick settles both.
  const isPair = known.length === 2 && tick !== 'unknown';
  const ticks = known.map((each) =>
    each === ticked ? tick : isPair ? (tick === 'yes' ? 'no' : 'yes') : tickOf(each, coding),
  );
  const those = (wanted: Tick): string[] =>
    known.filter((_, at) => ticks[at] === wanted).map(({ value }) => value);
  // The other of a pair needs no naming, unless it is a word for "missing".
  const negatives = isPair && tickOf(ticked, coding) !== 'unknown' && !chosen.negatives ? [] : those('no');
  const codes = [
    ...missingIn.filter(({ column, value }) => column !== chosen.column || value !== ticked.value),
    ...those('unknown').map((value) => ({ column: chosen.column, value })),
  ];
  return {
    chosen: binaryColumnOf(chosen.column, those('yes'), negatives),
    missingIn: codes.length > 0 ? codes : undefined,
  };
}
