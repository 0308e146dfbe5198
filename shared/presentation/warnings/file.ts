import { countOf, formatCount } from '../../format';
import { quoted, quotedList } from '../file-text';
import { kindsAbout } from './kind';

const kind = kindsAbout('file');

const MERGES_SHOWN = 5;

/** How the file and its columns were read. */
export const FILE_WARNINGS = {
  layoutNote: kind<{ note: string }>('file-reading', ({ note }) => note),
  unusableRows: kind<{ rows: number; read: number; causes: string }>(
    'unusable-rows',
    ({ rows, read, causes }) =>
      `${formatCount(rows)} of ${countOf(read, 'row')} could not be used: ${causes}.`,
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
  severalOpposites: kind<{ column: string; values: string[]; shown: number; positive: string }>(
    'file-reading',
    ({ column, values, shown, positive }) =>
      `In the column ${quoted(column)}, ${quotedList(values, shown)} were all read as the opposite of ${quoted(positive)}. If one of them means "not yet known", declare it as a missing value.`,
  ),
  absentPositive: kind<{ column: string; positive: string; setting: string }>(
    'file-reading',
    ({ column, positive, setting }) =>
      `The column ${quoted(column)} never holds ${quoted(positive)}, so every ${setting} in it was read as negative.`,
  ),
  unpredictedClasses: kind<{ column: string; classes: string[] }>(
    'file-reading',
    ({ column, classes }) =>
      `The model never predicts ${quotedList(classes)}, which the column ${quoted(column)} gives as a true class. Those rows count as mistakes; if a value means "not yet known", declare it as missing.`,
  ),
  unbalancedProbabilities: kind<{ rows: number; prefix: string }>(
    'file-reading',
    ({ rows, prefix }) =>
      `In ${countOf(rows, 'row')} the probabilities do not add up to 1, and were used as they stand. Check that every class has a column starting with ${quoted(prefix)}.`,
  ),
  twinColumns: kind<{ column: string; twin: string }>(
    'file-reading',
    ({ column, twin }) =>
      `The file has more than one column headed ${quoted(column)}, and they differ. The first was used; to use the other, choose ${quoted(twin)}.`,
  ),
};
