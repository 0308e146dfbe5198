import { formatCount } from '../../../shared/format';
import { headed, paragraph, type Block } from '../../../shared/presentation/blocks';
import { calibrationBlocks } from '../../../shared/presentation/calibration';
import { hasUnseenSide, leadingGroups, type Subject } from '../../../shared/presentation/compared-gaps';
import { when } from '../../../shared/presentation/tables';
import type { Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';

const CALIBRATION_CURVES = 4;
/** With fewer, a group's curve is mostly its band. */
const LABELS_FOR_A_CURVE = 30;

function calibrationOf(subject: Subject): Block[] {
  const { attribute } = subject;
  const wellLabelled = attribute.groups.filter(
    ({ name, labelled }) => name === attribute.reference || labelled >= LABELS_FOR_A_CURVE,
  );
  // With few labels everywhere, wide bands are the honest picture.
  const groups = wellLabelled.length > 1 ? wellLabelled : attribute.groups;
  const charted = leadingGroups({ ...attribute, groups }, CALIBRATION_CURVES - 1);
  const which = groups.length < attribute.groups.length ? ` with ${LABELS_FOR_A_CURVE} labels or more` : '';
  const remark = `Of the ${formatCount(attribute.groups.length)} groups, the reference and ${charted.groups.length < groups.length ? 'the largest' : 'the'} others${which} are drawn.`;
  return [
    ...when(charted.groups.length < attribute.groups.length, paragraph(remark)),
    ...calibrationBlocks({ ...subject, attribute: charted }),
  ];
}

export function calibrationCurveBlocks(results: Results, mapping: BinaryMapping): Block[] {
  const attributes = results.attributes.filter(
    ({ parts, groups }) => parts.length === 1 && groups.some((group) => group.calibration),
  );
  if (attributes.length === 0) return [];
  return [
    paragraph(
      'These charts ask whether a score means the same in each group: whether people with equal scores had the outcome equally often.',
      'They are exploratory.',
      hasUnseenSide(results) && 'They cover only the scores at which an outcome can be seen.',
    ),
    ...attributes.flatMap((attribute) =>
      headed(`By ${attribute.name}`, calibrationOf({ results, attribute, mapping })),
    ),
  ];
}
