import { binaryColumnOf, readTypedCodes } from '../../../../shared/codes';
import { isAmountsOnly } from '../../../../shared/controls';
import type {
  BinaryColumn,
  BinaryMapping,
  ClassMapping,
  Mapping,
  ScoreColumn,
  SettingsInput,
} from '../../../../shared/settings';
import { matchColumn } from '../../../importing/columns';
import { challengerFrom } from './challenger';
import { CONTROL_FLAGS, controlsFrom } from './controls';
import type { Flags } from './definitions';
import { outcomesFrom } from './outcomes';
import { noteRepeat } from './repeats';
import { tiersFrom, tierStart } from './tiers';
import { given, splitColumn, usageError } from './values';

/** What the flags are read against. */
export interface Columns {
  names: readonly string[];
  describeScore(column: string, reading: Omit<Reading, 'id'>): Promise<Pick<ScoreColumn, 'scale' | 'bands'>>;
}

type Reading = Pick<Mapping, 'id' | 'missing' | 'missingIn' | 'decimalMark'>;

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
  ...CONTROL_FLAGS,
] as const;

function refuseBinaryFlags(flags: Flags): void {
  const stray = BINARY_FLAGS.find((flag) => flags[flag] !== undefined);
  if (stray === undefined) return;
  throw usageError(
    `--${stray.replace(/[A-Z]/g, '-$&').toLowerCase()} describes a model with two outcomes, and this one has classes. ${stray === 'outcome' ? 'Name the column of true classes with --truth.' : 'Give the flags of one kind of model only.'}`,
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
    const columns = probabilityColumns?.split(',').map((name) => name.trim());
    if (columns) return { form: 'probabilities', prefix: '', columns };
    if (predicted !== undefined) return { form: 'top-class', predicted, confidence: confidence ?? '' };
  }
  throw usageError(
    'Give one of these: --predicted, with --confidence if the model states one; --probabilities with the prefix of the class columns; or --probability-columns with their names.',
  );
}

async function scoreFrom(
  flags: Flags,
  base: ScoreColumn | null,
  reading: Reading,
  columns: Columns,
  flag = '--threshold',
): Promise<ScoreColumn | null> {
  const column =
    flags.score === undefined ? base?.column : (matchColumn(columns.names, flags.score) ?? flags.score);
  if (column === undefined) {
    if ((flags.threshold ?? flags.scale ?? flags.reversed ?? flags.bands) === undefined) return null;
    throw usageError(
      '--threshold, --scale, --reversed and --bands describe a score. Name its column with --score, or leave them out.',
    );
  }
  const was = base?.column === column ? base : null;
  const found =
    flags.bands === undefined
      ? (was ?? (await columns.describeScore(column, reading)))
      : { scale: 'points' as const, bands: flags.bands.split(',').map((band) => band.trim()) };
  const scale = flags.scale ?? found.scale;
  const threshold =
    flags.threshold === undefined ? was?.threshold : thresholdFrom(flags.threshold, found.bands, flag);
  if (threshold === undefined && scale === 'points') {
    const kind = found.bands.length > 0 ? `bands (${found.bands.join(', ')})` : 'points, not probabilities';
    throw usageError(
      `The scores in "${column}" are ${kind}, so there is no default threshold. Give ${flag}: a score at or above it is a positive prediction.`,
    );
  }
  return {
    column,
    scale,
    bands: found.bands,
    threshold: threshold ?? 0.5,
    reversed: flags.reversed ?? base?.reversed ?? false,
  };
}

function thresholdFrom(text: string, bands: readonly string[], flag: string): number {
  const band = bands.findIndex((name) => name.toLowerCase() === text.trim().toLowerCase());
  if (band >= 0) return band + 1;
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw usageError(
    `${flag} must be ${bands.length > 0 ? `one of ${bands.join(', ')}` : 'a number, such as 0.5'}, and "${text}" is not.`,
  );
}
