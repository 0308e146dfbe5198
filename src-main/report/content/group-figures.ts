import { needsOutcomes, type Figure } from '../../../shared/figures';
import { formatCount } from '../../../shared/format';
import { facts, headed, paragraph, tableBlock, type Block } from '../../../shared/presentation/blocks';
import { calibrationBlocks } from '../../../shared/presentation/calibration';
import {
  exploratoryFigures,
  figuresOf,
  findingsOf,
  hasUnseenSide,
  isBounded,
  isEstimated,
  leadingGroups,
  referenceOf,
  withVerdict,
  type Subject,
} from '../../../shared/presentation/compared-gaps';
import { isCounted } from '../../../shared/presentation/editions';
import { examinerBlocks } from '../../../shared/presentation/examiner';
import {
  boundsTable,
  countsTable,
  figureBlocks,
  ratesTable,
} from '../../../shared/presentation/figure-tables';
import { forestChart, intervalBlocks } from '../../../shared/presentation/gap-charts';
import { when } from '../../../shared/presentation/tables';
import { FIGURE_NAMES, figureMeaning } from '../../../shared/presentation/terms';
import { EVIDENCE_FILE } from '../../../shared/report';
import type { GroupResult, Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';
import { twoGroupBlocks } from './two-groups';

// Tables hold every group. Charts hold only some, so that forty groups do not make a hundred pages.
const GROUPS_IN_FOREST = 12;
const CALIBRATION_CURVES = 6;
/** With fewer, a group's curve is mostly its band. */
const LABELS_FOR_A_CURVE = 30;

function byAttribute(
  results: Results,
  mapping: BinaryMapping,
  blocksOf: (subject: Subject) => Block[],
): Block[] {
  return results.attributes.flatMap((attribute) =>
    headed(`By ${attribute.name}`, blocksOf({ results, attribute, mapping })),
  );
}

/** The section's opening says once what every such table's note would. */
function plainTable(subject: Subject, figure: Figure, note?: string): Block[] {
  return figureBlocks(subject, figure).map((block) =>
    block.type === 'table' ? tableBlock({ ...block.table, note }) : block,
  );
}

function chartAndTable(subject: Subject, figure: Figure): Block[] {
  const { attribute } = subject;
  const prominence = ({ gaps }: GroupResult): number => {
    const gap = gaps?.[figure];
    return gap?.verdict === 'gap' ? 1 + Number(gap.firm) : 0;
  };
  const charted = leadingGroups(attribute, GROUPS_IN_FOREST, prominence);
  const remark = ` Only ${GROUPS_IN_FOREST} of the ${formatCount(attribute.groups.length - 1)} groups are drawn: those with a gap first, then the largest. The table has them all.`;
  const forest = forestChart({ ...subject, attribute: charted }, figure);
  if (charted.groups.length < attribute.groups.length) forest.caption += remark;
  return [...when(attribute.groups.length > 2, ...intervalBlocks(forest)), ...plainTable(subject, figure)];
}

const GAP_AND_RATIO =
  'A gap is a group’s rate minus the reference group’s, and a ratio is the one divided by the other.';

export function decisionBlocks(results: Results, mapping: BinaryMapping): Block[] {
  if (results.attributes.length === 0) return [];
  return [
    paragraph(
      'This section is about who received the favourable prediction. It rests on every analysed case and needs no outcomes,',
      'so it does not say whether the predictions were right, or why the rates differ.',
      GAP_AND_RATIO,
      results.scope === 'process' &&
        'Every rate here is a plain count. An interval says what it could be in the process behind these cases.',
    ),
    ...byAttribute(results, mapping, (subject) => [
      ...examinerBlocks(subject),
      ...chartAndTable(subject, 'favourableRate'),
    ]),
  ];
}

function manyGroupBlocks(
  subject: Subject,
  { planned, unplanned }: Record<'planned' | 'unplanned', Figure[]>,
): Block[] {
  const { results, attribute } = subject;
  const isAllThereIs = !planned.some((figure) => isEstimated(attribute, figure));
  const withGaps = (figure: Figure): GroupResult[] =>
    exploratoryFigures(results).includes(figure)
      ? withVerdict(findingsOf(attribute, [figure]), 'gap').map(({ group }) => group)
      : [];
  // An exploratory figure gets its own table if the findings mention it, or if it is all that the outcomes can show.
  const detailed = unplanned.filter((figure) => isAllThereIs || withGaps(figure).length > 0);
  const isCut = !isAllThereIs && attribute.groups.length - 1 > GROUPS_IN_FOREST;
  const detail = (figure: Figure): Block[] => {
    if (!isCut) return plainTable(subject, figure);
    const groups = [referenceOf(attribute), ...withGaps(figure)];
    return plainTable(
      { ...subject, attribute: { ...attribute, groups } },
      figure,
      'Only the reference and the groups with a gap are listed.',
    );
  };
  const others = unplanned.filter((figure) => isCut || !detailed.includes(figure));
  return [
    ...planned.flatMap((figure) => chartAndTable(subject, figure)),
    ...detailed.flatMap(detail),
    ...when(
      others.length > 0,
      tableBlock({
        ...ratesTable(attribute, others),
        title: `Other rates by ${attribute.name} (exploratory)`,
      }),
    ),
  ];
}

function errorRatesOf(subject: Subject): Block[] {
  const { results, attribute, mapping } = subject;
  const primary: Figure[] = results.primaryFigures.filter((figure) => figure !== 'favourableRate');
  const bounded = primary.filter((figure) => isBounded(attribute, figure));
  const planned = primary.filter((figure) => !bounded.includes(figure));
  const unplanned = figuresOf(results)
    .filter(needsOutcomes)
    .filter((figure) => !primary.includes(figure) && isEstimated(attribute, figure));
  return [
    tableBlock(countsTable(attribute, mapping)),
    ...when(bounded.length > 0, tableBlock(boundsTable(attribute, bounded))),
    ...(attribute.groups.length === 2
      ? twoGroupBlocks(results, attribute, [...planned, ...unplanned])
      : manyGroupBlocks(subject, { planned, unplanned })),
  ];
}

export function errorRateBlocks(results: Results, mapping: BinaryMapping): Block[] {
  const { attributes, labelled, rows, primaryFigures } = results;
  if (attributes.length === 0) return [];
  if (labelled === 0)
    return [
      paragraph(
        'No outcome is known, so nothing can be said of accuracy, error rates or calibration for any group.',
      ),
    ];
  const printed = figuresOf(results)
    .filter(needsOutcomes)
    .filter(
      (figure) =>
        primaryFigures.includes(figure) || attributes.some((attribute) => isEstimated(attribute, figure)),
    );
  return [
    paragraph(
      'This section is about how often the predictions were wrong, and for whom.',
      labelled === rows
        ? 'The outcome of every case is known.'
        : `It rests on the ${formatCount(labelled)} known outcomes among ${formatCount(rows)} cases.`,
      GAP_AND_RATIO,
      !isCounted(results, results) &&
        'Rates are best estimates, so they may differ from a plain division of the counts, most of all in a small group.',
      `Every figure, with its interval and the probabilities behind its verdict, is also in the attached file ${EVIDENCE_FILE}.`,
    ),
    facts(printed.map((figure) => [FIGURE_NAMES[figure], figureMeaning(figure, mapping)])),
    ...byAttribute(results, mapping, errorRatesOf),
  ];
}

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
    ...byAttribute({ ...results, attributes }, mapping, calibrationOf),
  ];
}
