import type { Side } from '../../figures';
import type { OutcomeFigure } from '../fractions';

const NO_EVENT = 'Nobody in this group had the outcome, so the rate has no denominator.';
const ONLY_EVENTS = 'Everybody in this group had the outcome, so the rate has no denominator.';
const NO_ROWS = 'This group has no rows.';

export const EMPTY_DENOMINATOR: Record<OutcomeFigure, string> = {
  accuracy: NO_ROWS,
  tpr: NO_EVENT,
  fpr: ONLY_EVENTS,
  fnr: NO_EVENT,
  tnr: ONLY_EVENTS,
  ppv: 'Nobody in this group was predicted to have the outcome, so the rate has no denominator.',
  npv: 'Everybody in this group was predicted to have the outcome, so the rate has no denominator.',
  baseRate: NO_ROWS,
};

export const NO_LABELS = 'No outcome has been labelled yet.';

export const NO_PERSON_LIKELY =
  'This group is so small that the rate probably has no denominator. Label its remaining cases.';

export function predictionWord(side: Side, favourable: Side): string {
  return side === favourable ? 'favourable' : 'unfavourable';
}

export function unseenReason(unseen: Side, favourable: Side): string {
  return `This rests on outcomes of people with the ${predictionWord(unseen, favourable)} prediction, which cannot be seen.`;
}

/** A group's own reason, retold for a gap that it spoils by being the reference. */
export function ofReference(reason: string): string {
  return reason.replace('this group', 'the reference group').replace('This group', 'The reference group');
}
