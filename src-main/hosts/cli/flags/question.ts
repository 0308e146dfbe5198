import { classQuestionSchema, type Question } from '../../../../shared/settings';
import { checked } from '../../../workbench/checked';
import { say } from '../terminal';
import type { Flags } from './definitions';
import { usageError } from './values';

export function questionFrom(flags: Flags): Question | undefined {
  const question = askedBy(flags);
  for (const [flag, key] of [
    ['by', 'by'],
    ['top', 'top'],
    ['compare', 'first'],
  ] as const)
    if (question && flags[flag] !== undefined && !(key in question))
      say(`Warning: --${flag} does not apply to the task "${question.task}", and was not used.`);
  return question;
}

function askedBy({ task, by, top, compare }: Flags): Question | undefined {
  if (task === undefined && compare === undefined) {
    if ((by ?? top) !== undefined)
      throw usageError('--by and --top belong to a question. Name it with --task.');
    return undefined;
  }
  if (task === 'fairness') return { task };
  if ((task ?? 'compare') !== 'compare') return checked(classQuestionSchema, { task, by, top });
  if (compare?.length !== 2)
    throw usageError('A comparison needs two classes or groups. Give --compare twice.');
  return { task: 'compare', by: by ?? null, first: compare[0], second: compare[1] };
}
