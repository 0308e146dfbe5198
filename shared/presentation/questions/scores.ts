import type { ScoreFigure } from '../../figures';
import { formatLevel } from '../../format';
import type { EstimatedGap, Gap, GroupResult } from '../../results';
import { list, type Block } from '../blocks';
import { estimateOf, findingsOf, modelFreeOf, type Finding, type Subject } from '../compared-gaps';
import { effectOn } from '../gap-charts';
import { standingCell } from '../harm';
import { estimateCell, modelFreeCell, numberColumn, textColumn, when, type Column } from '../tables';
import { FIGURE_NAMES } from '../terms';
import { severityOf, type Statement, type Topic } from './topic';

function isEstimated(gap: Gap | undefined): gap is EstimatedGap {
  return gap !== undefined && gap.verdict !== 'not-estimable';
}

type Sentence = (subject: Subject, group: GroupResult, gap: EstimatedGap) => string;

function statementOf(subject: Subject, finding: Finding<ScoreFigure>, sentenceOf: Sentence): Statement {
  const { figure, group, gap } = finding;
  const about = { figure: FIGURE_NAMES[figure], group, verdict: gap.verdict, affected: null };
  if (gap.verdict === 'not-estimable')
    return { ...about, effect: 'neither', severity: 0, sentence: gap.reason };
  return {
    ...about,
    firm: gap.firm,
    effect: effectOn(finding, subject.results),
    severity: severityOf(gap, subject.results.tolerance),
    sentence: sentenceOf(subject, group, gap),
    ...('conceals' in gap && { conceals: true }),
    ...(figure === 'auc' && {
      measure: { label: 'AUC', unit: 'number', of: ({ metrics }) => metrics.auc ?? null },
    }),
  };
}

/** The gap, its model-free interval and its verdict. */
export function gapColumns({ results, attribute }: Subject, figure: ScoreFigure): Column<GroupResult>[] {
  const gapOf = ({ gaps }: GroupResult): Gap | undefined => gaps?.[figure];
  const ofGap =
    <Value>(read: (gap: Gap) => Value) =>
    (group: GroupResult) => {
      const gap = gapOf(group);
      return gap && read(gap);
    };
  const verdictOf = ofGap((gap) => standingCell(gap, effectOn({ figure, gap }, results)));
  return [
    numberColumn(
      `Gap in points (${formatLevel(results.level)} interval)`,
      'points',
      ofGap((gap) => estimateCell(estimateOf(gap), 'points')),
    ),
    ...when(
      attribute.groups.some(ofGap(modelFreeOf)),
      numberColumn('Model-free interval', 'points', ofGap(modelFreeCell)),
    ),
    textColumn('Verdict', (group) => verdictOf(group) ?? 'Reference'),
  ];
}

/** A planned figure is in the body, with its chart. Any other is a table among the details. */
export function scoreTopic(
  figure: ScoreFigure,
  sentenceOf: Sentence,
  blocksOf: (subject: Subject, withChart: boolean) => Block[],
  defended: [string, number],
): Topic {
  const isPlanned = ({ results }: Subject): boolean => results.primaryFigures.includes(figure);
  const findings = ({ attribute }: Subject): Finding<ScoreFigure>[] => findingsOf(attribute, [figure]);
  const hasEstimate = (subject: Subject): boolean => findings(subject).some(({ gap }) => isEstimated(gap));
  const reasons = (subject: Subject): Block[] =>
    list([
      ...new Set(
        findings(subject).flatMap(({ gap }) =>
          'reason' in gap ? `${FIGURE_NAMES[figure]}: ${gap.reason}` : [],
        ),
      ),
    ]);
  return {
    question: 'scores',
    statements: (subject) =>
      isPlanned(subject) ? findings(subject).map((each) => statementOf(subject, each, sentenceOf)) : [],
    body: (subject) =>
      isPlanned(subject)
        ? [...(hasEstimate(subject) ? blocksOf(subject, true) : []), ...reasons(subject)]
        : [],
    details: (subject) => (!isPlanned(subject) && hasEstimate(subject) ? blocksOf(subject, false) : []),
    defence(subject, group) {
      const [gap, [opening, strength]] = [group.gaps?.[figure], defended];
      return gap?.verdict === 'within' && !('conceals' in gap)
        ? [{ sentence: `${opening} ${sentenceOf(subject, group, gap)}`, strength }]
        : [];
    },
  };
}
