import {
  formatCount,
  formatExact,
  formatLevel,
  formatPercent,
  formatPValue,
  formatRatio,
  listOf,
  UNDEFINED,
} from '../format';
import type { AttributeResult, GroupResult } from '../results';
import { FOUR_FIFTHS } from '../settings';
import { note, paragraph, sentences, tableBlock, type Block, type Cell, type Table } from './blocks';
import { referenceOf, type Subject } from './compared-gaps';
import { GLOSSARY } from './glossary';
import { decisionWords } from './kinds';
import { countColumn, estimateCell, numberColumn, tableOf, textColumn, when } from './tables';
import { quoted } from './terms';

const GROUP = textColumn('Group', ({ name, examiner }: GroupResult) =>
  examiner.small ? `${name} (small)` : name,
);

/** The group with the highest rate among those large enough to measure. */
function benchmarkOf({ groups }: AttributeResult): GroupResult | undefined {
  return groups
    .filter(({ examiner }) => !examiner.small && examiner.selectionRate > 0)
    .toSorted((a, b) => b.examiner.selectionRate - a.examiner.selectionRate || b.rows - a.rows)
    .at(0);
}

/** Leaves a ratio that equals the tolerance on the right side of it. */
const ROUNDING = 1e-12;

function screenResult({ examiner }: GroupResult, toHighest: number | null, tolerance: number): Cell {
  const reference = examiner.belowFourFifthsOfReference;
  const highest = toHighest === null ? null : toHighest < tolerance - ROUNDING;
  if (reference) return { text: highest ? 'Yes, of both' : 'Yes, of the reference', strong: true };
  if (highest) return 'Yes, of the highest';
  return reference === null && highest === null ? UNDEFINED : 'No';
}

/** One ratio worked in full, for the largest group compared, so that a reader can redo the rest. */
function workedExample(attribute: AttributeResult): string {
  const reference = referenceOf(attribute);
  const group = attribute.groups
    .filter((each) => each !== reference && each.examiner.ratioToReference !== null)
    .toSorted((a, b) => b.rows - a.rows)
    .at(0);
  const isCounted = ({ rows, favourable, examiner }: GroupResult): boolean =>
    Math.abs(favourable / rows - examiner.selectionRate) < ROUNDING;
  // Weighted or proxied rates are not the fractions of their head counts.
  if (!group || attribute.proxy || ![group, reference].every(isCounted)) return '';
  const rate = (each: GroupResult): string =>
    `${formatCount(each.favourable)} of ${formatCount(each.rows)} in ${quoted(each.name)} (${formatPercent(each.examiner.selectionRate)})`;
  const fraction = (each: GroupResult): string =>
    `(${formatCount(each.favourable)} / ${formatCount(each.rows)})`;
  return (
    `That is ${rate(group)} and ${rate(reference)}, so the impact ratio is ` +
    `${fraction(group)} ÷ ${fraction(reference)} = ${formatRatio(group.examiner.ratioToReference)}.`
  );
}

function ratioTable({ results: { ratioTolerance = FOUR_FIFTHS }, attribute, mapping }: Subject): Table {
  const { name, groups, reference } = attribute;
  const [highest, words] = [benchmarkOf(attribute), decisionWords('favourable', mapping)];
  const toHighest = ({ examiner }: GroupResult): number | null =>
    highest ? examiner.selectionRate / highest.examiner.selectionRate : null;
  return tableOf(
    `Impact ratios by ${name}`,
    groups,
    [
      GROUP,
      countColumn('Cases', (group) => group.rows),
      countColumn(words.count, (group) => group.favourable),
      numberColumn(words.rate, 'percent', (group) => group.examiner.selectionRate),
      numberColumn('Ratio to reference', 'ratio', (group) =>
        group.name === reference ? 'reference' : group.examiner.ratioToReference,
      ),
      numberColumn('Ratio to highest', 'ratio', (group) =>
        group === highest ? 'highest' : toHighest(group),
      ),
      textColumn(
        `Below ${ratioTolerance === FOUR_FIFTHS ? 'four-fifths' : formatExact(ratioTolerance)}?`,
        (group) => screenResult(group, toHighest(group), ratioTolerance),
      ),
    ],
    'Each ratio is the group’s rate divided by that of the reference group, or of the group with the highest rate, small groups aside. ' +
      `Ratios are compared with ${formatExact(ratioTolerance)} before rounding. This screen is a rule of thumb, not a legal conclusion.`,
  );
}

function testTable({ results, attribute: { name, groups, reference, proxy } }: Subject): Table {
  const hasScore = results.scale !== null && !proxy;
  const hasOdds = groups.some(({ oddsRatio }) => oddsRatio !== undefined);
  return tableOf(
    `Shortfall and tests by ${name}, against ${quoted(reference)}`,
    groups.filter((group) => group.name !== reference),
    [
      GROUP,
      hasOdds &&
        numberColumn(`Odds ratio (${formatLevel(results.level)} interval)`, 'ratio', ({ oddsRatio }) =>
          estimateCell(oddsRatio ?? null, 'ratio'),
        ),
      numberColumn('Shortfall (people)', 'count', ({ examiner: { shortfall } }) => {
        if (shortfall === null || shortfall >= 0.5) return shortfall;
        return shortfall > 0 ? { text: '<1', value: shortfall } : undefined;
      }),
      !proxy &&
        numberColumn('Fisher’s p (two-sided)', 'number', ({ examiner: { fisherP } }) =>
          fisherP === null ? undefined : { text: formatPValue(fisherP), value: fisherP },
        ),
      hasScore &&
        numberColumn(
          GLOSSARY.scoreDifference.term,
          'deviations',
          (group) => group.examiner.standardisedScoreDifference,
        ),
    ],
    sentences(
      hasOdds && 'The odds ratio is that of the favourable decision.',
      'The shortfall is how many more people would have had the favourable prediction at the reference’s rate; a dash means none.',
      proxy
        ? 'Fisher’s exact test needs each person’s group, and so is not given.'
        : 'The p value is from Fisher’s exact test: the chance of counts at least this uneven if the two rates were really equal.',
      hasScore &&
        'The score difference is the group’s mean minus the reference’s, in pooled standard deviations.',
    ),
  );
}

/** The figures that examiners already use. They are plain counts, and need no labels. */
export function examinerBlocks(subject: Subject): Block[] {
  const { attribute, mapping } = subject;
  const small = attribute.groups.filter((group) => group.examiner.small).map((group) => quoted(group.name));
  return [
    paragraph(
      `Impact ratios compare the shares who ${decisionWords('favourable', mapping).verb}.`,
      workedExample(attribute),
    ),
    tableBlock(ratioTable(subject)),
    ...when(attribute.groups.length > 1, tableBlock(testTable(subject))),
    ...when(
      small.length > 0,
      note('info', `Too few cases for these figures to carry much weight: ${listOf(small, 8)}.`),
    ),
  ];
}
