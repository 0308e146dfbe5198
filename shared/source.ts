import { z } from 'zod';
import type { Attribute, BinaryMapping, ClassMapping } from './settings';

export const NO_HEADER = 0;

/** Null leaves the choice to the file's content. */
export const readOptionsSchema = z.object({
  sheet: z.string().nullable().default(null),
  separator: z.string().length(1).nullable().default(null),
  encoding: z.enum(['utf-8', 'utf-16le', 'utf-16be', 'windows-1252']).nullable().default(null),
  /** The line or sheet row that names the columns, from 1; or `NO_HEADER`. */
  headerLine: z.number().int().min(NO_HEADER).nullable().default(null),
});

export type ReadOptions = z.output<typeof readOptionsSchema>;

/** How a file was read. */
export interface FileLayout {
  format: 'csv' | 'xlsx' | 'parquet' | 'jsonl';
  gzip: boolean;
  /** With what was detected filled in; null where the format has no such thing. */
  options: ReadOptions;
  sheets: string[];
  /** Distinct and never empty, whatever the file's own headers were. */
  columns: string[];
  /** Sentences on what was set aside or renamed: title rows, a totals row, repeated headers. */
  notes: string[];
}

/** From the first rows only. */
export interface ColumnProfile {
  name: string;
  numeric: boolean;
  distinct: number;
  missing: number;
  least: number | null;
  greatest: number | null;
  /** The commonest values, commonest first. */
  values: { value: string; rows: number }[];
  /** Its values from lowest to highest, where they are recognised as ordered bands. */
  bands: string[];
}

/** Which prediction is favourable is never suggested: there is no safe default. */
export interface Suggestion {
  mapping: Omit<BinaryMapping, 'favourable'> | ClassMapping;
  attributes: Attribute[];
}

export interface ColumnsPreview {
  /** The first few rows. */
  rows: string[][];
  profiles: ColumnProfile[];
  suggestion: Suggestion;
  /** `project.hmdaSettings` has a mapping ready for it. */
  isHmda: boolean;
}

export interface FileSurvey {
  rows: number;
  notes: string[];
}

/** One value of a column of decisions or outcomes, over all rows. */
export interface ColumnValue {
  value: string;
  rows: number;
  /** What the code stands for in a HMDA register. */
  meaning?: string;
  /** How it is read. Null where that is only because nothing else was said of it. */
  answer: 'yes' | 'no' | 'unknown' | null;
}

export interface FilePreview extends ColumnsPreview {
  layout: FileLayout;
}

/** What a project records about the file that it was made from. */
export interface SourceInfo {
  fileName: string;
  bytes: number;
  sha256: string;
  rows: number;
  layout: FileLayout;
}
