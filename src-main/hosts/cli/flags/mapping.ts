import { binaryColumnOf, readTypedCodes } from '../../../../shared/codes';
import { isAmountsOnly } from '../../../../shared/controls';
import type {
  BinaryColumn,
  BinaryMapping,
  ClassMapping,
  Mapping,
  SettingsInput,
} from '../../../../shared/settings';
import { challengerFrom } from './challenger';
import { CONTROL_FLAGS, controlsFrom, type ControlFlags } from './controls';
import type { Flags } from './definitions';
import { outcomesFrom } from './outcomes';
import { noteRepeat } from './repeats';
import { scoreFrom, type Columns, type Reading } from './score';
import { tiersFrom, tierStart } from './tiers';
import { flagName, given, splitColumn, splitList, usageError } from './values';

export function hasClassFlags({
  truth,
  predicted,
  confidence,
  probabilities,
  probabilityColumns,
}: Flags): boolean {
  return (truth ?? predicted ?? confidence ?? probabilities ?? probabilityColumns) !== undefined;
}

const BINARY_FLAGS = [
  'score',
  'decision',
  'outcome',
  'threshold',
  'scale',
  'reversed',
  'bands',
  'tiers',
  'tierNames',
  'observable',
  'alsoOutcome',
  'started',
  'windowDays',
  'asOf',
  'challenger',
  ...CONTROL_FLAGS.map((option) => option.attributeName() as keyof ControlFlags),
] as const;

function refuseBinaryFlags(flags: Flags): void {
  const stray = BINARY_FLAGS.find((flag) => flags[flag] !== undefined);
  if (stray === undefined) return;
  throw usageError(
    `${flagName(stray)} describes a model with two outcomes, and this one has classes. ${stray === 'outcome' ? 'Name the column of true classes with --truth.' : 'Give the flags of one kind of model only.'}`,
  );
}

/** Run before the import, which can take minutes. */
export function requireModelFlags(flags: Flags): void {
  if (hasClassFlags(flags)) {
    refuseBinaryFlags(flags);
    predictionFrom(flags, null);
    return;
  }
  if (flags.hmda) return;
  if ((flags.score ?? flags.decision ?? flags.amount) === undefined)
    throw usageError(
      'Say which column holds what the model said: --score, or --decision, or for a model with classes --predicted or --probabilities. To compare only prices, give --amount; for a HMDA register, --hmda.',
    );
  favourableFrom(flags, null);
}

/** `base` is the project's present mapping, whose other parts are kept. */
export async function mappingFrom(
  flags: Flags,
  base: Mapping | null,
  columns: Columns,
): Promise<SettingsInput['mapping']> {
  const reading: Reading = {
    id: base?.id ?? null,
    ...(flags.missing
      ? readTypedCodes(flags.missing, columns.names)
      : { missing: base?.missing ?? [], missingIn: base?.missingIn }),
    decimalMark: flags.decimalMark ?? base?.decimalMark ?? 'auto',
  };
  const binaryFlags = (flags.score ?? flags.decision) !== undefined;
  if (hasClassFlags(flags) || (base?.kind === 'classes' && !binaryFlags)) {
    refuseBinaryFlags(flags);
    const was = base?.kind === 'classes' ? base : null;
    return { ...was, ...reading, kind: 'classes', prediction: predictionFrom(flags, was) };
  }
  const was = base?.kind === 'binary' ? base : null;
  const score = await scoreFrom(
    { ...flags, threshold: tierStart(flags, was) },
    was?.score ?? null,
    reading,
    columns,
  );
  return {
    ...was,
    ...reading,
    ...given({
      decision: binaryColumnFrom('--decision', flags.decision, columns),
      outcome: binaryColumnFrom('--outcome', flags.outcome, columns),
    }),
    ...controlsFrom(flags, was, columns.names),
    ...outcomesFrom(flags, was, columns.names),
    kind: 'binary',
    favourable: favourableFrom(flags, was),
    score,
    ...tiersFrom(flags, was, score?.bands ?? []),
    challenger: await challengerFrom(flags, was?.challenger, score, (own, before, flag) =>
      scoreFrom(own, before, reading, columns, flag),
    ),
  };
}

/** Repeats add positive values to one column. */
function binaryColumnFrom(
  flag: string,
  texts: string[] | undefined,
  { names }: Columns,
): BinaryColumn | undefined {
  if (!texts) return undefined;
  const parts = texts.map((text) => ({ text, ...splitColumn(text, names) }));
  const { column } = parts[parts.length - 1];
  const dropped = parts.filter((part) => part.column !== column).map(({ text }) => text);
  if (dropped.length > 0) noteRepeat(flag, column, dropped);
  const values = parts.flatMap((part) => (part.column === column ? (part.value ?? []) : []));
  return binaryColumnOf(column, [...new Set(values)]);
}

function favourableFrom(
  { favourable, score, decision }: Flags,
  was: BinaryMapping | null,
): BinaryMapping['favourable'] {
  const before = was && !isAmountsOnly(was) ? was.favourable : undefined;
  // With amounts alone nothing is predicted, and the side is never read.
  const side = favourable ?? before ?? ((score ?? decision) === undefined && 'positive');
  if (side) return side;
  throw usageError(
    'Say which prediction is good for the person: --favourable negative if the score predicts something bad (reoffends, defaults), or --favourable positive if it predicts something good (repays). There is no safe default.',
  );
}

function predictionFrom(
  { probabilities, probabilityColumns, predicted, confidence }: Flags,
  was: ClassMapping | null,
): ClassMapping['prediction'] {
  const ways = [probabilities, probabilityColumns, predicted ?? confidence].filter(
    (way) => way !== undefined,
  );
  if (ways.length === 0 && was) return was.prediction;
  if (ways.length === 1) {
    if (probabilities) return { form: 'probabilities', prefix: probabilities };
    if (probabilityColumns !== undefined)
      return { form: 'probabilities', prefix: '', columns: splitList(probabilityColumns) };
    if (predicted !== undefined) return { form: 'top-class', predicted, confidence: confidence ?? '' };
  }
  throw usageError(
    'Give one of these: --predicted, with --confidence if the model states one; --probabilities with the prefix of the class columns; or --probability-columns with their names.',
  );
}
