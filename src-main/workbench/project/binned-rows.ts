import { createHash } from 'node:crypto';
import { version } from '../../../package.json';
import type { PopulationSummary } from '../../../shared/population';
import type { Settings } from '../../../shared/settings';
import type { Binned, LabelCount } from '../../engines/cases';
import type { ClassPool } from '../../engines/classes/pool';
import type { FairnessPool } from '../../engines/fairness/pool';

export interface Binning<Pool> extends Binned<Pool> {
  /** The outcomes that came with the file. */
  supplied: LabelCount[];
}

/** All that labelling and the engines need from the rows under one set of settings. */
export interface BinnedRows {
  summary: PopulationSummary;
  /** By row: the outcome that came with the file, or -1. */
  suppliedOutcome: Int16Array;
  /** Null for a model with classes. */
  fairness: Binning<FairnessPool> | null;
  /** A binary model is a classifier too, whose classes are the two BINARY_OUTCOMES. */
  classes: Binning<ClassPool>;
}

/** Equal for settings that sort the rows in the same way. */
export function fingerprintOf({
  mapping,
  attributes,
  intersections,
  exclusions,
  assessment,
}: Settings): string {
  const deciding = [
    version,
    { ...mapping, event: null },
    attributes,
    intersections,
    exclusions,
    assessment.bins,
  ];
  return createHash('sha256').update(JSON.stringify(deciding)).digest('hex');
}

interface Description {
  summary: PopulationSummary;
  fairness: Omit<Binning<FairnessPool>, 'cellOfRow'> | null;
  classes: Omit<Binning<ClassPool>, 'cellOfRow'>;
}

export function encodeBinnedRows({
  summary,
  suppliedOutcome,
  fairness,
  classes,
}: BinnedRows): Map<string, Uint8Array> {
  const description: Description = {
    summary,
    fairness: fairness && { pool: fairness.pool, supplied: fairness.supplied },
    classes: { pool: classes.pool, supplied: classes.supplied },
  };
  const bytesOf = (array: ArrayBufferView): Uint8Array =>
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  return new Map([
    ['description', Buffer.from(JSON.stringify(description))],
    ['supplied-outcomes', bytesOf(suppliedOutcome)],
    ['fairness-cells', bytesOf(fairness?.cellOfRow ?? new Int32Array())],
    ['class-cells', bytesOf(classes.cellOfRow)],
  ]);
}

/** Null unless every part is there and can be read. */
export function decodeBinnedRows(parts: Map<string, Uint8Array>): BinnedRows | null {
  const [text, outcomes, fairnessCells, classCells] = [
    'description',
    'supplied-outcomes',
    'fairness-cells',
    'class-cells',
  ].map((name) => parts.get(name));
  if (!text || !outcomes || !fairnessCells || !classCells) return null;
  try {
    const { summary, fairness, classes } = JSON.parse(new TextDecoder().decode(text)) as Description;
    return {
      summary,
      suppliedOutcome: new Int16Array(ownBuffer(outcomes)),
      fairness: fairness && { ...fairness, cellOfRow: new Int32Array(ownBuffer(fairnessCells)) },
      classes: { ...classes, cellOfRow: new Int32Array(ownBuffer(classCells)) },
    };
  } catch {
    return null;
  }
}

/** A small Buffer can be a window, at any alignment, on memory that it shares. */
function ownBuffer(bytes: Uint8Array): ArrayBufferLike {
  return bytes.byteLength === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer;
}
