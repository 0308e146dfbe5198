import { countOf, formatCount, formatPercent } from '../../format';
import { groupList, kindsAbout, type GroupRef } from './kind';

const kind = kindsAbout('audit');

const BOUNDED = 'Figures that need those outcomes are not estimated, and are given as worst and best cases.';

function people(rows: number, prediction: string): string {
  return `${countOf(rows, 'person', 'people')} with the ${prediction} prediction`;
}

function notRandom(symptom: string): string {
  return `The supplied outcomes do not look like a random sample: ${symptom}. If whether an outcome was recorded depends on the outcome itself, every figure that uses them is biased. Only the institution can say how they were selected; labels from the queue carry no such doubt.`;
}

/** Doubts about the project's record, and about the labels themselves. */
export const LABEL_WARNINGS = {
  brokenTrail: kind<{ fault: string }>(
    'broken-trail',
    ({ fault }) => `${fault} Do not rely on these figures.`,
  ),
  alteredData: kind<{ fault: string }>(
    'altered-data',
    ({ fault }) => `${fault} Do not rely on these figures.`,
  ),
  scoreBackwards: kind<{ reversed: boolean }>(
    'score-direction',
    ({ reversed }) =>
      `The score seems to run the other way: ${reversed ? 'low' : 'high'} scores are set to predict the outcome, but among the labelled cases it comes with ${reversed ? 'high' : 'low'} scores. No figure is safe to rely on until the score's direction, and which value marks the outcome, have been checked.`,
  ),
  decisionsBackwards: kind(
    'score-direction',
    () =>
      'The decisions seem to run the other way: among the labelled cases, the outcome is rarer where it was predicted than where it was not. No figure is safe to rely on until the values that mark a positive decision and the outcome have been checked.',
  ),
  declaredUnseen: kind<{ rows: number; prediction: string }>(
    'one-sided-labels',
    ({ rows, prediction }) =>
      `Outcomes cannot be seen for the ${people(rows, prediction)}. ${BOUNDED} More labels on the other side cannot close those bounds.`,
  ),
  noticedUnseen: kind<Record<'seen' | 'hidden', { rows: number; labelled: number }> & { prediction: string }>(
    'one-sided-labels',
    ({ seen, hidden, prediction }) =>
      `Outcomes are known for ${formatCount(seen.labelled)} of ${formatCount(seen.rows)} people on one side of the decision, but for ${hidden.labelled === 0 ? 'none' : `only ${formatCount(hidden.labelled)}`} of the ${people(hidden.rows, prediction)}, which is too uneven to be chance. ${BOUNDED} If those outcomes can never be seen, the settings should say so; if they can, a random sample of them would close the bounds.`,
  ),
  suppliedUnevenly: kind<{ slice: string; here: number; elsewhere: number }>(
    'supplied-labels-not-random',
    ({ slice, here, elsewhere }) =>
      notRandom(
        `they cover ${formatPercent(here)} of ${slice} but ${formatPercent(elsewhere)} of everybody else`,
      ),
  ),
  suppliedAllAlike: kind<{ labelled: number }>('supplied-labels-not-random', ({ labelled }) =>
    notRandom(`all ${formatCount(labelled)} are the same, so an empty cell may stand for the other outcome`),
  ),
  notFoundDiffers: kind<GroupRef & Record<'lost' | 'sought' | 'otherLost' | 'otherSought', number>>(
    'not-found-differs',
    ({ attribute, group, lost, sought, otherLost, otherSought }) =>
      `Files were not found for ${lost} of ${sought} cases sought in "${group}" (${attribute}), against ${otherLost} of ${otherSought} in the other groups. If missing files differ from those found, this group's figures are biased. Only the institution can say why they are missing.`,
  ),
  unanswered: kind<{
    missing: number;
    asked: number;
    most: (GroupRef & { missing: number; asked: number }) | null;
  }>(
    'unanswered-cases',
    ({ missing, asked, most }) =>
      `${formatCount(missing)} of the ${formatCount(asked)} cases asked for are still open, were skipped, or were left out afterwards.${most ? ` The most are in ${groupList([most])}: ${formatCount(most.missing)} of its ${formatCount(most.asked)}.` : ''} The figures assume that these are like the cases answered. If answers were withheld for what they would show, even a firm verdict can be wrong.`,
  ),
  overturnable: kind<{ groups: GroupRef[]; cases: number }>(
    'unanswered-cases',
    ({ groups, cases }) =>
      `A verdict on ${groupList(groups)} would be firm, but ${countOf(cases, 'case')} asked for had no answer or no file, and those outcomes could overturn it. It stays provisional until they are found, or other labels outweigh them.`,
  ),
  overruled: kind<{ cases: number }>(
    'overruled-outcomes',
    ({ cases }) =>
      `For ${countOf(cases, 'case')}, the label differs from the outcome in the file, and the label is used. The file’s other outcomes may be as doubtful.`,
  ),
};
