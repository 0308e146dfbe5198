import { fold } from './spelling';

/** What R, pandas, SQL, SAS, Stata and spreadsheets write for no value. */
const USUAL = [
  ...[
    '',
    'na',
    'n/a',
    'n.a.',
    'nan',
    'null',
    '(null)',
    '<null>',
    '[null]',
    '<na>',
    '\\n',
    '.',
    '?',
    '-',
    '--',
  ],
  ...['missing', '(blank)', '#n/a', '#null!', '#value!', '#div/0!', '#ref!', '#name?', '#num!'],
];

export type MissingTest = (text: string) => boolean;

/** "None" is not among the usual spellings, since it is a real answer about religion or disability. */
export function missingTest(declared: readonly string[]): MissingTest {
  const spellings = new Set([...USUAL, ...declared.map(fold)]);
  return (text) => spellings.has(fold(text));
}

export const isUsuallyMissing: MissingTest = missingTest([]);
