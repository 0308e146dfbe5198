import { FIGURES, type Figure } from '../../../shared/figures';
import { formatCount } from '../../../shared/format';
import { paragraph, tableBlock, type Block } from '../../../shared/presentation/blocks';
import { calibrationBlocks } from '../../../shared/presentation/calibration';
import { examinerBlocks } from '../../../shared/presentation/examiner';
import { countsTable, figureBlocks, ratesTable } from '../../../shared/presentation/figure-tables';
import { exploratoryFigures, findingsOf } from '../../../shared/presentation/compared-gaps';
import { forestBlocks } from '../../../shared/presentation/gap-charts';
import { when } from '../../../shared/presentation/tables';
import { EVIDENCE_FILE } from '../../../shared/report';
import type { AttributeResult, Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';
import { leadingGroups } from './leading-groups';
import { headed } from './narrative';

// Tables hold every group. Charts hold only some, so that forty groups do not make a hundred pages.
const GROUPS_IN_FOREST = 12;
const CALIBRATION_CURVES = 6;

const OUTCOME_FIGURES = FIGURES.filter((figure) => figure !== 'favourableRate');

function byAttribute(
  attributes: readonly AttributeResult[],
  blocksOf: (attribute: AttributeResult) => Block[],
): Block[] {
  return attributes.flatMap((attribute) => headed(`By ${attribute.name}`, blocksOf(attribute)));
}

function chartAndTable(
  results: Results,
  attribute: AttributeResult,
  figure: Figure,
  mapping: BinaryMapping,
): Block[] {
  const charted = leadingGroups(attribute, GROUPS_IN_FOREST, ({ gaps }) => gaps?.[figure].verdict === 'gap');
  const remark = ` Only ${GROUPS_IN_FOREST} groups are drawn: any with a gap first, then the largest. The table has them all.`;
  const forest = forestBlocks(results, charted, figure, mapping).map((block) =>
    block.type === 'chart' && charted.groups.length < attribute.groups.length
      ? { ...block, chart: { ...block.chart, caption: block.chart.caption + remark } }
      : block,
  );
  return [
    ...when(isEstimated(attribute, figure), ...forest),
    ...figureBlocks(results, attribute, figure, mapping),
  ];
}

export function decisionBlocks(results: Results, mapping: BinaryMapping): Block[] {
  if (results.attributes.length === 0) return [];
  return [
    paragraph(
      'This section is about who received the favourable prediction. It rests on every analysed case and needs no outcomes,',
      'so it does not say whether the predictions were right, or why the rates differ.',
      ...when(
        results.scope === 'process',
        'The tables of impact ratios give plain counts. A rate with an interval is an estimate for the process behind these cases, and in a small group lies a little nearer to one half.',
      ),
    ),
    ...byAttribute(results.attributes, (attribute) => [
      ...examinerBlocks(results, attribute, mapping),
      ...chartAndTable(results, attribute, 'favourableRate', mapping),
    ]),
  ];
}

function isEstimated(attribute: AttributeResult, figure: Figure): boolean {
  return attribute.groups.some(({ metrics }) => metrics[figure] !== null);
}

function errorRatesOf(results: Results, attribute: AttributeResult, mapping: BinaryMapping): Block[] {
  const primary = results.primaryFigures.filter((figure) => figure !== 'favourableRate');
  const unplanned = OUTCOME_FIGURES.filter(
    (figure) => !primary.includes(figure) && isEstimated(attribute, figure),
  );
  const hasGap = (figure: Figure): boolean =>
    exploratoryFigures(results).includes(figure) &&
    findingsOf(attribute, [figure]).some(({ gap }) => gap.verdict === 'gap');
  // An exploratory figure gets its own table if the findings mention it, or if it is all that the outcomes can show.
  const detailed = primary.some((figure) => isEstimated(attribute, figure))
    ? unplanned.filter(hasGap)
    : unplanned;
  const others = unplanned.filter((figure) => !detailed.includes(figure));
  return [
    tableBlock(countsTable(attribute, mapping)),
    ...primary.flatMap((figure) => chartAndTable(results, attribute, figure, mapping)),
    ...detailed.flatMap((figure) => figureBlocks(results, attribute, figure, mapping)),
    ...when(
      others.length > 0,
      tableBlock({
        ...ratesTable(attribute, others),
        title: `Other rates by ${attribute.name} (exploratory)`,
      }),
    ),
  ];
}

export function errorRateBlocks(results: Results, mapping: BinaryMapping): Block[] {
  if (results.attributes.length === 0) return [];
  if (results.labelled === 0) {
    return [
      paragraph(
        'No outcome is known, so nothing can be said of accuracy, error rates or calibration for any group.',
      ),
    ];
  }
  return [
    paragraph(
      'This section is about how often the predictions were wrong, and for whom.',
      results.labelled === results.rows
        ? 'The outcome of every case is known.'
        : `It rests on the ${formatCount(results.labelled)} known outcomes among ${formatCount(results.rows)} cases, and the intervals allow for those that are not known.`,
      `Every figure, with its interval and the probabilities behind its verdict, is also in ${EVIDENCE_FILE}, which is attached to the PDF.`,
    ),
    ...byAttribute(results.attributes, (attribute) => errorRatesOf(results, attribute, mapping)),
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
    ),
    ...byAttribute(attributes, (attribute) => {
      const charted = leadingGroups(attribute, CALIBRATION_CURVES - 1);
      const remark = `Of the ${formatCount(attribute.groups.length)} groups, the reference and the ${CALIBRATION_CURVES - 1} largest others are drawn.`;
      return [
        ...when(charted.groups.length < attribute.groups.length, paragraph(remark)),
        ...calibrationBlocks(results, charted, mapping),
      ];
    }),
  ];
}
