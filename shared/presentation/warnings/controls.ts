import { formatExact, listOf } from '../../format';
import { sentences } from '../blocks';
import { quoted } from '../terms';
import { groupList, kindsAbout, NAMES_SHOWN, type GroupRef } from './kind';

const kind = kindsAbout('audit');

function controlList(controls: readonly string[]): string {
  return listOf(controls.map(quoted), NAMES_SHOWN);
}

/** Doubts about strata, controls and amounts. */
export const CONTROL_WARNINGS = {
  unmatched: kind<Record<'groups' | 'wholly', GroupRef[]>>('one-group-strata', ({ groups, wholly }) =>
    sentences(
      `People in ${groupList(groups)} are in strata that hold no member of the reference group. They have nobody to be compared with, and are counted but left out of the gap within strata.`,
      wholly.length > 0 && `For ${groupList(wholly)} that is everybody, so there is no such gap.`,
    ),
  ),
  lackingControls: kind<{ groups: GroupRef[] }>(
    'lacking-controls',
    ({ groups }) =>
      `Some people in ${groupList(groups)} lack a value that is held equal. They are counted beside the adjusted figures and left out of them, and remain in all others.`,
  ),
  givenAway: kind<{ groups: GroupRef[]; controls: string[] }>(
    'control-reveals-group',
    ({ groups, controls }) =>
      `Knowing ${controlList(controls)} nearly gives away who is in ${groupList(groups)}. Holding that equal can explain away the very disparity that is sought, so an adjusted gap within tolerance is not firm there.`,
  ),
  unadjusted: kind<{ groups: GroupRef[]; reason: string }>(
    'no-adjusted-gap',
    ({ groups, reason }) => `An adjusted gap is undefined for ${groupList(groups)}. ${reason}`,
  ),
  collinear: kind<{ control: string; with: string[] }>('collinear-controls', ({ control, with: others }) =>
    others.length === 0
      ? `The control ${quoted(control)} is the same for everybody in a fit, so it explains nothing there.`
      : `The control ${quoted(control)} is collinear with ${controlList(others)}: it repeats what they say, wholly or in part. The repeat was left out. That changes no adjusted gap, but what they explain in common is credited to the others.`,
  ),
  separation: kind<{ controls: string[] }>(
    'separation',
    ({ controls }) =>
      `At some values of ${controlList(controls)} everybody has the same decision, which is called separation. Those people show no difference between groups, so the adjusted odds ratio rests on the others.`,
  ),
  settled: kind<{ groups: GroupRef[]; controls: string[] }>(
    'separation',
    ({ groups, controls }) =>
      `Within each stratum of ${controlList(controls)}, people in ${groupList(groups)} and in the reference all have the same decision. Such strata may only restate the decision, as a reason for denial does, so no verdict within them is firm.`,
  ),
  crowded: kind(
    'too-many-controls',
    () =>
      'A regression has fewer than five people, or five with the rarer decision, for each of its coefficients. Its gaps may be exaggerated, and none of its verdicts is firm. Fewer controls, or controls with fewer levels, would mend this.',
  ),
  laxTolerance: kind<{ name: string; tolerance: number }>(
    'lax-tolerance',
    ({ name, tolerance }) =>
      `The tolerance of ${formatExact(tolerance)} is very wide for the values in ${quoted(name)}, so no verdict of within tolerance on it is firm. Check its unit: a spreadsheet that shows 7.5% holds 0.075, and an eighth of a point is then 0.00125.`,
  ),
  placeholder: kind<{ name: string; placeholder: number }>(
    'suspect-codes',
    ({ name, placeholder }) =>
      `Everybody with the unfavourable decision who has a value in ${quoted(name)} has ${formatExact(placeholder)}, which looks like a code for "none". It is averaged as an amount, so no verdict on it is firm. Declared as missing, it would be left out.`,
  ),
};
