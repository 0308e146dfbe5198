import type { Amount, BinaryMapping, Control, Stratifier } from '../../../../shared/settings';
import { cutsFrom, flagName, repeatedFlag, splitColumn, splitNumbers, usageError } from './values';

export interface ControlFlags {
  within?: string[];
  control?: string[];
  asLevels?: string[];
  amount?: string[];
  lowerIsWorse?: string[];
  amountTolerance?: string[];
}

export const CONTROL_FLAGS = [
  repeatedFlag(
    '--within <column[=cuts]>',
    'compare within its values, or within bands, such as fico=660,720',
  ),
  repeatedFlag(
    '--control <column>',
    'hold it equal by regression; numbers enter as they are, and text as levels',
  ),
  repeatedFlag('--as-levels <column>', 'a control whose numbers are codes'),
  repeatedFlag('--amount <column>', 'a price or the like, which needs no score or decision; higher is worse'),
  repeatedFlag('--lower-is-worse <column>', 'an amount such as a credit limit'),
  repeatedFlag(
    '--amount-tolerance <column=size>',
    "the largest gap of no concern, in the amount's unit (default: 0)",
  ),
];

type Chosen = Pick<BinaryMapping, 'within' | 'controls' | 'amounts'>;

/** A repeated flag replaces its whole list. A column that stays keeps its options. */
export function controlsFrom(flags: ControlFlags, was: Chosen | null, columns: readonly string[]): Chosen {
  const parsed = (flag: keyof ControlFlags): ReturnType<typeof splitColumn>[] | undefined =>
    flags[flag]?.map((argument) => splitColumn(argument, columns));
  const listed = <Item extends { column: string }>(
    flag: 'control' | 'amount',
    before: Item[] = [],
    usual: Omit<Item, 'column'>,
  ): Item[] =>
    parsed(flag)?.map(({ column, value }) => {
      if (value !== null)
        throw usageError(`--${flag} takes only a column, and "${column}=${value}" is not one.`);
      return before.find((item) => item.column === column) ?? ({ column, ...usual } as Item);
    }) ?? before;
  const among = (
    flag: keyof ControlFlags,
    items: { column: string }[],
    owner: string,
  ): Map<string, string | null> | undefined => {
    const found = parsed(flag);
    const stray = found?.find(({ column }) => items.every((item) => item.column !== column));
    if (stray)
      throw usageError(`${flagName(flag)} names "${stray.column}", which must also be given as --${owner}.`);
    return found && new Map(found.map(({ column, value }) => [column, value]));
  };

  const within =
    parsed('within')?.map(({ column, value }): Stratifier =>
      value === null ? { column } : { column, cuts: cutsFrom(value, `--within ${column}=`) },
    ) ??
    was?.within ??
    [];

  const named = listed<Control>('control', was?.controls, {});
  const coded = among('asLevels', named, 'control');
  const controls = coded
    ? named.map(({ column }) => ({ column, ...(coded.has(column) && { levels: true }) }))
    : named;

  const priced = listed<Amount>('amount', was?.amounts, { worse: 'higher' });
  const lower = among('lowerIsWorse', priced, 'amount');
  const tolerances = among('amountTolerance', priced, 'amount');
  const amounts = priced.map((amount): Amount => {
    const text = tolerances?.get(amount.column);
    const [tolerance, ...more] = splitNumbers(text ?? '');
    if (text !== undefined && !(tolerance >= 0 && tolerance < Infinity && more.length === 0))
      throw usageError(
        `--amount-tolerance needs a column and a number that is not negative, as in ${amount.column}=0.125.`,
      );
    return {
      ...amount,
      ...(lower && { worse: lower.has(amount.column) ? 'lower' : 'higher' }),
      ...(tolerances && { tolerance: text === undefined ? undefined : tolerance }),
    };
  });
  const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  return { within: unlessEmpty(within), controls: unlessEmpty(controls), amounts: unlessEmpty(amounts) };
}
