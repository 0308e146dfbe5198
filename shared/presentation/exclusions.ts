import type { Exclusion } from '../settings';
import { quoted } from './terms';

export const TEST_WORDS: Record<Exclusion['test'], string> = {
  is: 'is',
  'is-not': 'is not',
  contains: 'contains',
  below: 'is below',
  'at-most': 'is at most',
  above: 'is above',
  'at-least': 'is at least',
  missing: 'is missing',
};

export function conditionText({ column, test, value }: Exclusion): string {
  return `${quoted(column)} ${TEST_WORDS[test]}${test === 'missing' ? '' : ` ${quoted(value)}`}`;
}
