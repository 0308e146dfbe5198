import type { Mapping, ScoreColumn } from '../../../../shared/settings';
import { matchColumn } from '../../../importing/columns';
import type { Flags } from './definitions';
import { scoreIn, splitList, usageError } from './values';

/** What the flags are read against. */
export interface Columns {
  names: readonly string[];
  describeScore(column: string, reading: Omit<Reading, 'id'>): Promise<Pick<ScoreColumn, 'scale' | 'bands'>>;
}

export type Reading = Pick<Mapping, 'id' | 'missing' | 'missingIn' | 'decimalMark'>;

/** A score's flags laid over `base`. `flag` is what the errors call its threshold. */
export async function scoreFrom(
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
      : { scale: 'points' as const, bands: splitList(flags.bands) };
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
  const threshold = scoreIn(text, bands);
  if (threshold !== null) return threshold;
  throw usageError(
    `${flag} must be ${bands.length > 0 ? `one of ${bands.join(', ')}` : 'a number, such as 0.5'}, and "${text}" is not.`,
  );
}
