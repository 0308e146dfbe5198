import { countOf, formatCount, listOf } from '../../format';
import { quoted, quotedList } from '../file-text';
import { kindsAbout } from './kind';

const kind = kindsAbout('file');

const MERGES_SHOWN = 5;

export interface SuspectCodes {
  column: string;
  codes: string[];
  rows: number;
}

/** How the file and its columns were read. */
export const FILE_WARNINGS = {
  layoutNote: kind<{ note: string }>('file-reading', ({ note }) => note),
  unusableRows: kind<{ rows: number; read: number; causes: string }>(
    'unusable-rows',
    ({ rows, read, causes }) =>
      `${formatCount(rows)} of ${countOf(read, 'row')} could not be used: ${causes}.`,
  ),
  idleExclusion: kind<{ reason: string }>(
    'unused-setting',
    ({ reason }) =>
      `The exclusion ${quoted(reason)} leaves out no row: its test matches none, or earlier steps took them all.`,
  ),
  mergedGroups: kind<{ attribute: string; merges: { value: string; spellings: string[] }[] }>(
    'merged-values',
    ({ attribute, merges }) => {
      const examples = merges
        .slice(0, MERGES_SHOWN)
        .map(({ value, spellings }) => `${quotedList(spellings, 4)} as ${quoted(value)}`);
      return `In ${quoted(attribute)}, spellings that differ only in case, spacing or form were read as one group: ${examples.join('; ')}${merges.length > MERGES_SHOWN ? '; and others' : ''}.`;
    },
  ),
  mergedClasses: kind<{ column: string; classes: string[] }>(
    'merged-values',
    ({ column, classes }) =>
      `In the column ${quoted(column)}, spellings that differ only in case or spacing were read as one class for ${quotedList(classes)}.`,
  ),
  onePrediction: kind<{ side: string }>(
    'file-reading',
    ({ side }) =>
      `Every analysed row is predicted ${side}. Check the threshold, or which decision is the positive one.`,
  ),
  severalOpposites: kind<{ column: string; values: string[]; shown: number; positives: string[] }>(
    'file-reading',
    ({ column, values, shown, positives }) =>
      `In the column ${quoted(column)}, ${quotedList(values, shown)} were all read as the opposite of ${quotedList(positives, shown)}. If one of them means "not yet known", declare it as a missing value.`,
  ),
  absentPositive: kind<{ column: string; positives: string[]; setting: string }>(
    'file-reading',
    ({ column, positives, setting }) =>
      `The column ${quoted(column)} never holds ${quotedList(positives)}, so every ${setting} in it was read as negative.`,
  ),
  unpredictedClasses: kind<{ column: string; classes: string[] }>(
    'file-reading',
    ({ column, classes }) =>
      `The model never predicts ${quotedList(classes)}, which the column ${quoted(column)} gives as a true class. Those rows count as mistakes; if a value means "not yet known", declare it as missing.`,
  ),
  unbalancedProbabilities: kind<{ rows: number; prefix: string }>(
    'file-reading',
    ({ rows, prefix }) =>
      `In ${countOf(rows, 'row')} the probabilities do not add up to 1, and were used as they stand. Check that every class has a column ${prefix ? `starting with ${quoted(prefix)}` : 'among those listed'}.`,
  ),
  absentValues: kind<{ column: string; values: string[] }>(
    'file-reading',
    ({ column, values }) =>
      `No analysed row of the column ${quoted(column)} holds ${quotedList(values)}, given as positive. Check the spelling.`,
  ),
  textUnderPrefix: kind<{ columns: string[] }>(
    'file-reading',
    ({ columns }) => `${quotedList(columns)} did not hold numbers, and so gave no class's probability.`,
  ),
  suspectCodes: kind<SuspectCodes>(
    'suspect-codes',
    ({ column, codes, rows }) =>
      `In ${countOf(rows, 'row')}, the column ${quoted(column)} holds ${listOf(codes)}, far from its other values. Files often write such codes for "missing" or "not applicable", but they were read as numbers, which can reverse a gap. If they are codes, declare them missing in that column.`,
  ),
  readAsMissing: kind<{ code: string; column: string; rows: number }>(
    'file-reading',
    ({ code, column, rows }) =>
      `The code ${quoted(code)} was read as missing in ${countOf(rows, 'row')} of the column ${quoted(column)}.`,
  ),
  erasedByCode: kind<{ code: string; erased: { column: string; rows: number }[] }>(
    'missing-codes',
    ({ code, erased }) =>
      `The code ${quoted(code)} means "missing" in every column, and erased ${listOf(erased.map(({ column, rows }) => `${countOf(rows, 'value')} of ${quoted(column)}`))}. To keep it to one column, give it as COLUMN=${code}.`,
  ),
  repeatedFlag: kind<{ flag: string; kept: string; dropped: string[] }>(
    'repeated-flag',
    ({ flag, kept, dropped }) =>
      `${flag} was given more than once. Only ${quoted(kept)} was used, and not ${quotedList(dropped)}.`,
  ),
  countColumn: kind<{ column: string }>(
    'count-column',
    ({ column }) =>
      `The column ${quoted(column)} looks like a number of people, but each row was counted once. If a row stands for several people, choose that column as the frequency.`,
  ),
  twinColumns: kind<{ column: string; twin: string }>(
    'file-reading',
    ({ column, twin }) =>
      `The file has more than one column headed ${quoted(column)}, and they differ. The first was used; to use the other, choose ${quoted(twin)}.`,
  ),
};
