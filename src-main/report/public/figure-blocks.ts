import { isRate, type Figure, type PlannedFigure } from '../../../shared/figures';
import {
  countOf,
  formatCount,
  formatEstimate,
  formatExact,
  formatLevel,
  formatPercent,
  listOf,
} from '../../../shared/format';
import {
  chartBlock,
  facts,
  list,
  paragraph,
  sentences,
  tableBlock,
  type Block,
} from '../../../shared/presentation/blocks';
import { standingCell, standingMark, standingText } from '../../../shared/presentation/harm';
import type { Wording } from '../../../shared/presentation/kinds';
import { generalLimit } from '../../../shared/presentation/main-limit';
import { estimateCell, numberColumn, tableOf, textColumn, when } from '../../../shared/presentation/tables';
import { capitalised, figureMeaning, outcomeText, quoted } from '../../../shared/presentation/terms';
import { NAMES_SHOWN } from '../../../shared/presentation/warnings/kind';
import type { PublicAttribute, PublicEvidence, PublicGroup } from '../../../shared/public-copy';
import { asTold, comparisonsOf, hundredths, type Comparison } from './comparisons';

const WITHHELD = 'withheld';
const MOST_FINDINGS = 5;
const MOST_CHARTED = 6;

/** How often an unfavourable prediction was right. It is the usual answer to a gap, so it is shown whether planned or not. */
function predictiveValue(wording: Wording | null): Figure {
  return wording?.favourable === 'positive' ? 'npv' : 'ppv';
}

function otherSide({ attribute, group }: Comparison, wording: Wording | null): string | false {
  const pair = [group, ...attribute.groups.filter(({ name }) => name === attribute.reference)];
  const rates = pair.flatMap(({ name, metrics: { [predictiveValue(wording)]: rate } }) =>
    rate ? `${formatPercent(rate.mean)} of cases in ${quoted(name)}` : [],
  );
  return rates.length === 2 && `An unfavourable prediction was right in ${rates.join(', and in ')}.`;
}

function leastAccurate({ name, groups }: PublicAttribute): string | false {
  const shown = groups.flatMap(({ name, metrics: { accuracy } }) => (accuracy ? { name, accuracy } : []));
  const lowest = shown.sort((a, b) => a.accuracy.mean - b.accuracy.mean).at(0);
  return (
    lowest !== undefined &&
    `By ${name}, the lowest accuracy that is shown is that of ${quoted(lowest.name)}: ${formatEstimate(lowest.accuracy, 'percent')}.`
  );
}

function allComparisons({ results, settings: { mapping, choices } }: PublicEvidence): Comparison[] {
  return mapping ? results.attributes.flatMap((attribute) => comparisonsOf(attribute, mapping, choices)) : [];
}

/** Whole groups before intersections, harm before advantage, firm before provisional, and then by the people touched. */
function byHarm(comparisons: readonly Comparison[]): Comparison[] {
  const gaps = comparisons.filter(({ gap }) => gap.verdict === 'gap');
  const touched = ({ kind, gap, group }: Comparison): number =>
    kind === 'rate' ? Math.abs(gap.mean) * group.rows : 0;
  return gaps
    .filter(({ kind, group }) => kind !== 'ratio' || group.gaps.favourableRate?.verdict !== 'gap')
    .sort(
      (a, b) =>
        Number(a.attribute.isIntersection) - Number(b.attribute.isIntersection) ||
        Number(a.effect === 'favours') - Number(b.effect === 'favours') ||
        Number(b.gap.firm ?? false) - Number(a.gap.firm ?? false) ||
        touched(b) - touched(a),
    );
}

/**
 * Each measure of a group is told once, and then with the most held equal, whatever that shows: a raw gap in price that
 * the controls explain must not stand alone.
 */
function leading(harms: readonly Comparison[], all: readonly Comparison[]): Comparison[] {
  const told: Comparison[] = [];
  for (const harm of harms) {
    const isAlike = ({ group, measure }: Comparison): boolean =>
      group === harm.group && measure === harm.measure;
    if (told.some(isAlike)) continue;
    const forms = all.filter(isAlike);
    const last = forms.findLastIndex(({ kind }) => kind === 'held-equal');
    // A gap in points is followed by its ratio, which may show what the points hide.
    const adjusted = last < 0 ? [harm] : forms.slice(last);
    const pair = new Set([harm, adjusted.find(({ gap }) => gap.verdict === 'gap') ?? adjusted[0]]);
    if (told.length + pair.size > MOST_FINDINGS) break;
    told.push(...pair);
  }
  return told;
}

function leadingChart(
  lead: Comparison,
  all: readonly Comparison[],
  { settings: { choices } }: PublicEvidence,
): Block {
  const { attribute, figure } = lead;
  const rows = all
    .filter((each) => each.attribute === attribute && each.figure === figure)
    .sort((a, b) => Number(b === lead) - Number(a === lead))
    .slice(0, MOST_CHARTED);
  return chartBlock({
    form: 'intervals',
    title: `${figure} by ${attribute.name}: gaps from ${quoted(attribute.reference ?? '')}`,
    caption: `Each line is a ${formatLevel(choices.level)} interval, and the shaded band is the tolerance. Groups whose figures are withheld are not drawn.`,
    rowLabel: 'Group',
    axis: { label: 'Gap, in points', unit: 'points' },
    level: choices.level,
    rows: rows.map(({ group, gap, effect }) => ({
      label: group.name,
      estimate: gap,
      ...standingMark(gap, effect),
    })),
    line: 0,
    band: { lower: -choices.tolerance, upper: choices.tolerance },
  });
}

/** For page 1. What is withheld is said with the findings, so that silence cannot be read as a clean result. */
export function findingBlocks(evidence: PublicEvidence, doubts: readonly string[]): Block[] {
  const { overall, withheldGaps, attributes } = evidence.results;
  const {
    mapping,
    choices: { proxied },
  } = evidence.settings;
  const all = allComparisons(evidence);
  const harms = byHarm(all);
  const lead = harms.at(0);
  const concealing = all.filter(({ gap }) => gap.conceals).map(({ group }) => quoted(group.name));
  const count = (verdict: string): number => all.filter(({ gap }) => gap.verdict === verdict).length;
  return [
    ...list(
      leading(harms, all).map(({ gap, effect, sentence }) => `${standingText(gap, effect)}. ${sentence}`),
    ),
    paragraph(
      all.length > 0 &&
        `This copy shows ${countOf(all.length, 'planned comparison')}: ${count('gap')} with a gap, ${count('within')} within tolerance and ${count('inconclusive')} inconclusive.`,
      withheldGaps > 0 &&
        `The full report finds a gap, adverse or favourable, in ${countOf(withheldGaps, `${all.length > 0 ? 'further ' : ''}planned comparison`)}, which this copy withholds.`,
      concealing.length > 0 &&
        `For ${listOf(concealing, NAMES_SHOWN)}, the risk at equal score is within tolerance only on the surface: as a ratio, or at some scores, it is not.`,
      proxied.length > 0 &&
        `Groups by ${listOf(proxied)} are estimated from a proxy, which can misstate a gap.`,
      attributes.length > 0 && 'Nothing can be concluded from this copy about a figure that it withholds.',
    ),
    paragraph(
      lead !== undefined && otherSide(lead, mapping),
      overall.accuracy !== undefined &&
        `Over all cases the model’s accuracy was ${formatEstimate(overall.accuracy, 'percent')}.`,
      overall.auc !== undefined && `The score’s AUC was about ${hundredths(overall.auc.mean)}.`,
    ),
    ...list(mapping ? [] : attributes.map(leastAccurate)),
    ...(lead?.kind === 'rate' ? [leadingChart(lead, all, evidence)] : []),
    facts([
      [
        'Limits',
        sentences(
          ...doubts,
          generalLimit(lead !== undefined),
          evidence.warnings.length > 0 && 'The audit also raised warnings, which are under “Limits”.',
        ),
      ],
    ]),
  ].filter((block) => block.type !== 'paragraph' || block.text !== '');
}

function groupTable(attribute: PublicAttribute, { settings: { mapping, choices } }: PublicEvidence): Block {
  const wanted: PlannedFigure[] = [
    'favourableRate',
    ...choices.primaryFigures,
    predictiveValue(mapping),
    'auc',
  ];
  const figures = [...new Set(wanted)].filter((figure) =>
    attribute.groups.some(({ metrics }) => metrics[figure]),
  );
  const columns = mapping
    ? figures.map((figure) => {
        const { name, of } = asTold(figure, mapping);
        return numberColumn(name, 'percent', (group: PublicGroup) => {
          const value = of(group);
          return value === undefined ? WITHHELD : isRate(figure) ? formatPercent(value) : hundredths(value);
        });
      })
    : numberColumn(
        `Accuracy (${formatLevel(choices.level)} interval)`,
        'percent',
        ({ metrics }: PublicGroup) =>
          metrics.accuracy ? estimateCell(metrics.accuracy, 'percent') : WITHHELD,
      );
  const meanings = mapping
    ? figures
        .filter(isRate)
        .filter((figure) => figure !== 'favourableRate')
        .map((figure) => `${asTold(figure, mapping).name}: ${figureMeaning(figure, mapping)}`)
    : [];
  const note = sentences(attribute.hasOthers && 'Other groups are withheld altogether.', ...meanings);
  const layout = [
    textColumn(capitalised(attribute.name), ({ name }: PublicGroup) => name),
    numberColumn('Cases', 'count', ({ rows }: PublicGroup) => rows),
    columns,
  ];
  return tableBlock(tableOf(`Figures by ${attribute.name}`, attribute.groups, layout, note || undefined));
}

function tierBlocks({ name, groups }: PublicAttribute, wording: Wording): Block[] {
  const names = groups.find(({ tiers }) => tiers)?.tiers?.map((tier) => tier.name) ?? [];
  const table = tableOf(
    `The share of each tier who ${outcomeText('positive', wording)}, by ${name}`,
    groups,
    [
      textColumn(capitalised(name), (group) => group.name),
      names.map((label, place) =>
        numberColumn(label, 'percent', ({ tiers }: PublicGroup) =>
          tiers
            ? `${formatPercent(tiers[place].rate?.mean ?? null)} of ${formatCount(tiers[place].rows)}`
            : WITHHELD,
        ),
      ),
    ],
    'Where not every outcome is known, the share is an estimate. The attachment has its interval.',
  );
  return when(names.length > 0, tableBlock(table));
}

export function attributeBlocks(attribute: PublicAttribute, evidence: PublicEvidence): Block[] {
  if (attribute.groups.length === 0) return [paragraph('Every group is withheld.')];
  const { mapping, choices } = evidence.settings;
  const comparisons = mapping ? comparisonsOf(attribute, mapping, choices) : [];
  const gaps = tableOf(
    `Planned comparisons with ${quoted(attribute.reference ?? '')}`,
    comparisons,
    [
      textColumn('Group', ({ group }) => group.name),
      textColumn('Figure', ({ figure }) => figure),
      numberColumn(`Gap or ratio (${formatLevel(choices.level)} interval)`, 'number', ({ text }) => text),
      textColumn('Verdict', ({ gap, effect }) => standingCell(gap, effect)),
    ],
    sentences(
      comparisons.some(({ kind }) => kind === 'rate') &&
        'A gap in a rate is in percentage points: the group’s minus the reference’s.',
      ...(attribute.groups.find(({ amounts }) => amounts?.length)?.amounts ?? []).map(
        ({ name, tolerance }) =>
          `A gap in ${quoted(name)} is in its own unit, with a tolerance of ${formatExact(tolerance)}.`,
      ),
    ),
  );
  return [
    groupTable(attribute, evidence),
    ...when(comparisons.length > 0, tableBlock(gaps)),
    ...(mapping ? tierBlocks(attribute, mapping) : []),
  ];
}
