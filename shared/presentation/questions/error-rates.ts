import { isRate, needsOutcomes, type Figure } from '../../figures';
import { formatEstimate, formatPercent, formatTolerance, listOf } from '../../format';
import type { GroupResult } from '../../results';
import { list, paragraph, sentences, tableBlock, type Block, type Table } from '../blocks';
import {
  estimateOf,
  exploratoryFigures,
  findingsOf,
  isBounded,
  isEstimated,
  modelFreeOf,
  referenceOf,
  type Finding,
  widestOf,
  type Subject,
} from '../compared-gaps';
import { isCounted } from '../editions';
import { boundsTable, countsTable, missingReasons } from '../figure-tables';
import { effectOn, forestBlocks } from '../gap-charts';
import { gapSentence } from '../gap-sentence';
import { lenientErrorText, standingCell, worseSide } from '../harm';
import { estimateColumns, modelFreeCell, numberColumn, tableOf, textColumn, when } from '../tables';
import { FIGURE_NAMES, figureMeaning, figureParts, outcomeText, quoted } from '../terms';
import { severityOf, type Defence, type Statement, type Topic } from './topic';

const NAMES_LISTED = 6;
/** Past this many, the figures outside the plan are listed only where they show a gap. */
const MOST_EXPLORED = 24;

/** The gap, times the number of people that the rate is taken of. */
function affectedBy({ group: { rows, metrics }, figure }: Finding, gap: number): number | null {
  const events = metrics.baseRate?.mean;
  if (events === undefined) return null;
  const shares: Partial<Record<Figure, number>> = {
    accuracy: 1,
    tpr: events,
    fnr: events,
    fpr: 1 - events,
    tnr: 1 - events,
  };
  const share = shares[figure];
  return share === undefined ? null : Math.round(Math.abs(gap) * share * rows);
}

function statementOf(subject: Subject, finding: Finding): Statement {
  const { results, mapping } = subject;
  const { figure, group, gap } = finding;
  const about = { figure: FIGURE_NAMES[figure], group, verdict: gap.verdict };
  if (gap.verdict === 'not-estimable')
    return { ...about, effect: 'neither', severity: 0, affected: null, sentence: gap.reason };
  return {
    ...about,
    firm: gap.firm,
    effect: effectOn(finding, results),
    severity: severityOf(gap, results.tolerance),
    affected: affectedBy(finding, gap.mean),
    fate:
      worseSide(figure, mapping.favourable) === 'higher' ? figureParts(figure, mapping).counted : undefined,
    sentence: sentences(
      gapSentence(finding, gap, results, mapping),
      gap.verdict === 'gap' && lenientErrorText(figure, mapping.favourable),
    ),
    measure: { label: FIGURE_NAMES[figure], unit: 'percent', of: ({ metrics }) => metrics[figure] },
  };
}

function planned({ results }: Subject): Figure[] {
  return results.primaryFigures.filter(isRate).filter(needsOutcomes);
}

function gapsTable(
  { results, attribute, mapping }: Subject,
  title: string,
  findings: readonly Finding[],
): Table {
  const reference = referenceOf(attribute);
  const figures = [...new Set(findings.map(({ figure }) => figure))];
  return tableOf(
    `${title} by ${attribute.name}, against ${quoted(reference.name)}`,
    findings,
    [
      textColumn('Figure', ({ figure }) => FIGURE_NAMES[figure]),
      textColumn('Group', ({ group }) => group.name),
      numberColumn('Its rate', 'percent', ({ group, figure }) => group.metrics[figure]?.mean ?? null),
      numberColumn('Reference', 'percent', ({ figure }) => reference.metrics[figure]?.mean ?? null),
      estimateColumns('Gap (points)', 'points', results.level, ({ gap }) => estimateOf(gap)),
      findings.some(({ gap }) => modelFreeOf(gap)) &&
        numberColumn('Model-free interval', 'points', ({ gap }) => modelFreeCell(gap)),
      textColumn('Verdict', (finding) => standingCell(finding.gap, effectOn(finding, results))),
    ],
    sentences(
      ...figures.map(
        (figure) =>
          `${FIGURE_NAMES[figure]}: ${figureMeaning(figure, mapping).replace(/^./, (first) => first.toLowerCase())}`,
      ),
      `The tolerance is ${formatTolerance(results.tolerance)}.`,
      !isCounted(results, results) &&
        'Rates are best estimates, which can differ from a plain count of the labels.',
    ),
  );
}

/** Where outcomes exist on one side of the decision only, how that side's people fared can still be compared. */
function observable({ attribute, mapping }: Subject): Block[] {
  return (['ppv', 'npv'] as const).flatMap((figure) => {
    const rates = attribute.groups
      .toSorted((a, b) => b.rows - a.rows)
      .flatMap(({ name, metrics }) =>
        metrics[figure] ? [`${formatEstimate(metrics[figure], 'percent')} in ${quoted(name)}`] : [],
      );
    const { among, counted } = figureParts(figure, mapping);
    return when(
      rates.length > 0,
      paragraph(`Among people ${among ?? ''}, the share who ${counted} is ${listOf(rates, NAMES_LISTED)}.`),
    );
  });
}

function body(subject: Subject): Block[] {
  const { attribute } = subject;
  const bounded = planned(subject).filter((figure) => isBounded(attribute, figure));
  const estimated = planned(subject).filter((figure) => isEstimated(attribute, figure));
  const findings = findingsOf(attribute, estimated);
  const weight = (finding: Finding): number => statementOf(subject, finding).severity * finding.group.rows;
  const leading = findings.toSorted((a, b) => weight(b) - weight(a)).at(0);
  return [
    ...(leading && attribute.groups.length > 2 ? forestBlocks(subject, leading.figure) : []),
    ...(leading ? [tableBlock(gapsTable(subject, 'Error rates', findings))] : []),
    ...list(
      missingReasons(
        attribute,
        planned(subject).filter((figure) => !bounded.includes(figure)),
      ),
    ),
    ...(bounded.length > 0 ? [...observable(subject), tableBlock(boundsTable(attribute, bounded))] : []),
  ];
}

function details(subject: Subject): Block[] {
  const { results, attribute, mapping } = subject;
  if (results.labelled === 0) return [];
  const all = findingsOf(attribute, exploratoryFigures(results).filter(needsOutcomes)).filter(({ gap }) =>
    estimateOf(gap),
  );
  const shown = all.length > MOST_EXPLORED ? all.filter(({ gap }) => gap.verdict === 'gap') : all;
  const title = shown.length < all.length ? 'Gaps outside the plan' : 'Rates outside the plan';
  return [
    tableBlock(countsTable(attribute, mapping)),
    ...(shown.length > 0 ? [tableBlock(gapsTable(subject, title, shown))] : []),
  ];
}

/** The maker's usual answers: an unfavourable prediction is as often right for this group, and its outcomes differ. */
function defence({ results, attribute, mapping }: Subject, group: GroupResult): Defence[] {
  const reference = referenceOf(attribute);
  const estimated = [group, reference].some(({ labelled, rows }) => labelled < rows) ? 'an estimated ' : '';
  const rates = (figure: Figure): string =>
    `${estimated}${[group, reference].map(({ name, metrics }) => `${formatPercent(metrics[figure]?.mean ?? null)} in ${quoted(name)}`).join(' and ')}`;
  const [figure, bad] =
    mapping.favourable === 'negative' ? (['ppv', 'positive'] as const) : (['npv', 'negative'] as const);
  const [value, base] = [figure, 'baseRate' as const].map((each) => widestOf(group.gaps?.[each]));
  const { among, counted } = figureParts(figure, mapping);
  const isLikelier = base && (bad === 'positive' ? base.lower > 0 : base.upper < 0);
  const isAsRight = value && value.lower > -results.tolerance;
  if (!isAsRight) {
    const sentence = `The groups’ outcomes differ. The share who ${outcomeText('positive', mapping)} was ${rates('baseRate')}.`;
    return when(Boolean(isLikelier), { sentence, strength: 0.3 });
  }
  const how = value.mean > results.tolerance ? 'more often' : 'about as often';
  const sentence = `An unfavourable prediction was ${how} right: of people ${among ?? ''}, ${rates(figure)} ${counted}.`;
  return [{ sentence, strength: 0.85 }];
}

export const ERROR_RATES: Topic = {
  question: 'errors',
  statements: (subject) =>
    findingsOf(subject.attribute, planned(subject)).map((finding) => statementOf(subject, finding)),
  body,
  details,
  defence,
};
