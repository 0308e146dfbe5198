import { isAmountsOnly } from '../../../shared/controls';
import {
  countOf,
  formatCount,
  formatDateTime,
  formatExact,
  formatLevel,
  formatRatio,
  formatTolerance,
  listOf,
} from '../../../shared/format';
import { facts, paragraph, tableBlock, type Block, type Table } from '../../../shared/presentation/blocks';
import { allStatements, inSentence } from '../../../shared/presentation/findings';
import { precedentText } from '../../../shared/presentation/next-year';
import { countColumn, numberColumn, tableOf, textColumn, when } from '../../../shared/presentation/tables';
import {
  capitalised,
  predictedName,
  questionText,
  quoted,
  trueName,
} from '../../../shared/presentation/terms';
import { EVIDENCE_FILE, type Evidence } from '../../../shared/report';
import { FOUR_FIFTHS, type Settings } from '../../../shared/settings';
import type { Amendment } from '../../../shared/trail';
import { concernsLabels } from './labels';

const MOST_CLASSES_COSTED = 8;

function stated(text: string): string {
  return text.trim() || 'Not stated';
}

function planFacts({ settings, results, population }: Evidence): Block {
  const { plan, analysis, labelling } = settings;
  const asksQuestion = labelling.question.task !== 'fairness';
  const { mapping } = settings;
  const statements = results && mapping.kind === 'binary' ? allStatements({ results, mapping }) : [];
  const planned = [...new Set(statements.map(({ figure }) => inSentence(figure)))];
  const ratio = analysis.ratioTolerance ?? FOUR_FIFTHS;
  const hasModel = !isAmountsOnly(mapping);
  return facts([
    ['System audited', stated(plan.system)],
    ['Period', stated(plan.period)],
    concernsLabels(results) && ['Definition of outcome', stated(plan.outcomeDefinition)],
    asksQuestion && ['Question', questionText(labelling.question, settings.mapping)],
    planned.length > 0 && ['Planned figures', `${capitalised(listOf(planned))}. All others are exploratory.`],
    hasModel && [
      'Tolerance',
      `${formatTolerance(analysis.tolerance)}: a smaller difference is treated as too small to matter`,
    ],
    results !== null &&
      hasModel &&
      settings.edition > 1 && ['Tolerance for ratios', `${formatRatio(ratio)} to ${formatRatio(1 / ratio)}`],
    ['Level', `${formatLevel(analysis.level)}, for intervals and verdicts`],
    concernsLabels(results) &&
      population.supplied < population.analysed && [
        'Label budget',
        `${countOf(plan.labelBudget, 'label')}, beside any that were supplied`,
      ],
  ]);
}

/** The costs are the auditor's own choice, and so belong with the plan. */
function costMatrixBlocks({ assessment: { costs }, mapping }: Settings): Block[] {
  if (!costs) return [];
  if (costs.classes.length > MOST_CLASSES_COSTED) {
    return [paragraph(`The auditor’s matrix of costs is among the settings in ${EVIDENCE_FILE}.`)];
  }
  const columns = costs.classes.map((name, predicted) =>
    numberColumn(`Predicted: ${predictedName(name, mapping)}`, 'number', (truth: number) => {
      const value = costs.values[truth][predicted];
      return { text: formatExact(value), value };
    }),
  );
  const really = textColumn('Really', (truth: number) => trueName(costs.classes[truth], mapping));
  return [
    tableBlock(
      tableOf('The auditor’s cost for each prediction', [...costs.classes.keys()], [really, columns]),
    ),
  ];
}

function amendmentsTable(amendments: readonly Amendment[]): Table {
  return tableOf(
    'Amendments to the plan',
    amendments,
    [
      countColumn('Trail entry', ({ entry }) => entry),
      textColumn('When and by whom', ({ at, actor }) => `${formatDateTime(at)}\n${actor}`),
      countColumn('Labels added', ({ labels }) => labels),
      textColumn('Change', ({ changes }) => changes.join('\n')),
      textColumn('Reason given', ({ reason }) => reason.trim() || 'None'),
    ],
    '“Labels added” is how many had been collected when the change was made.',
  );
}

/** Says what could already be seen when the plan was fixed, since a plan is worth only as much as it was blind. */
function standingBlocks({ plan: { fixed, amendments }, population, results }: Evidence): Block[] {
  if (!fixed) {
    return [
      paragraph(
        'No plan was fixed in advance. These are the settings at the time of the report, and they may have been chosen with the results in view.',
      ),
    ];
  }
  const visible =
    population.supplied > 0
      ? `The file already held ${countOf(population.supplied, 'outcome')}, so the trail cannot show that the plan was made without seeing results.`
      : concernsLabels(results)
        ? `No label had been collected by then${results ? ', though favourable rates need none and could already be seen' : ''}.`
        : 'Its figures need no labels, so they could already be seen.';
  return [
    paragraph(
      `The plan was fixed by the user ${quoted(fixed.actor)} on ${formatDateTime(fixed.at)} (trail entry ${formatCount(fixed.entry)}).`,
      visible,
      amendments.length === 0
        ? 'The plan has not been amended.'
        : `The plan has ${countOf(amendments.length, 'amendment')}. The settings above, and every figure in this report, are as amended.`,
    ),
    ...when(amendments.length > 0, tableBlock(amendmentsTable(amendments))),
  ];
}

export function planBlocks(evidence: Evidence): Block[] {
  const { precedent } = evidence.plan;
  return [
    planFacts(evidence),
    ...costMatrixBlocks(evidence.settings),
    ...standingBlocks(evidence),
    ...(precedent ? [paragraph(precedentText(precedent))] : []),
  ];
}
