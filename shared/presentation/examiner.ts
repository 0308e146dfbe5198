import { formatCount, formatPercent, formatPValue, formatRatio, listOf, UNDEFINED } from '../format';
import type { AttributeResult, GroupResult, Results } from '../results';
import { note, paragraph, tableBlock, type Block, type Cell, type Table } from './blocks';
import { referenceOf } from './compared-gaps';
import { GLOSSARY } from './glossary';
import { countCell, NOT_APPLICABLE, numberCell, numberColumn, textColumn, when } from './tables';
import { predictionText, quoted, type Wording } from './terms';

function groupName(group: GroupResult): string {
  return group.examiner.small ? `${group.name} (small)` : group.name;
}

function screenResult({ examiner }: GroupResult): Cell {
  const { belowFourFifthsOfReference: reference, belowFourFifthsOfHighest: highest } = examiner;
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
  if (!group) return '';
  const rate = (each: GroupResult): string =>
    `${formatCount(each.favourable)} of ${formatCount(each.rows)} in ${quoted(each.name)} (${formatPercent(each.examiner.selectionRate)})`;
  const fraction = (each: GroupResult): string =>
    `(${formatCount(each.favourable)} / ${formatCount(each.rows)})`;
  return (
    `It went to ${rate(group)} and to ${rate(reference)}, so the impact ratio is ` +
    `${fraction(group)} ÷ ${fraction(reference)} = ${formatRatio(group.examiner.ratioToReference)}.`
  );
}

function ratioTable(attribute: AttributeResult): Table {
  const labels = ['Cases', 'Favourable', 'Favourable rate', 'Ratio to reference', 'Ratio to highest'];
  return {
    title: `Impact ratios by ${attribute.name}`,
    columns: [textColumn('Group'), ...labels.map(numberColumn), textColumn('Below four-fifths?')],
    rows: attribute.groups.map((group) => [
      groupName(group),
      countCell(group.rows),
      countCell(group.favourable),
      numberCell(group.examiner.selectionRate, 'percent'),
      group.name === attribute.reference ? 'reference' : numberCell(group.examiner.ratioToReference, 'ratio'),
      group.name === attribute.highest ? 'highest' : numberCell(group.examiner.ratioToHighest, 'ratio'),
      screenResult(group),
    ]),
    note:
      'Each ratio is the group’s rate divided by that of the reference group, or of the group with the highest rate. ' +
      'Ratios are compared with 0.8 before rounding. ' +
      'The four-fifths screen is a rule of thumb, not a legal conclusion.',
  };
}

function shortfallCell(shortfall: number | null): Cell {
  if (shortfall === null || shortfall >= 0.5) return countCell(shortfall);
  return shortfall > 0 ? { text: '<1', value: shortfall } : NOT_APPLICABLE;
}

function testTable(attribute: AttributeResult, hasScore: boolean): Table {
  const row = (group: GroupResult): Cell[] => {
    const { shortfall, fisherP, standardisedScoreDifference } = group.examiner;
    return [
      groupName(group),
      shortfallCell(shortfall),
      fisherP === null ? UNDEFINED : { text: formatPValue(fisherP), value: fisherP },
      ...when(hasScore, numberCell(standardisedScoreDifference, 'deviations')),
    ];
  };
  return {
    title: `Shortfall and tests by ${attribute.name}, against ${quoted(attribute.reference)}`,
    columns: [
      textColumn('Group'),
      numberColumn('Shortfall (people)'),
      numberColumn('Fisher’s p (two-sided)'),
      ...when(hasScore, numberColumn(GLOSSARY.scoreDifference.term)),
    ],
    rows: attribute.groups.filter((group) => group.name !== attribute.reference).map(row),
    note: [
      'The shortfall is how many more people would have had the favourable prediction at the reference’s rate; a dash means none.',
      'Fisher’s p is the chance of counts at least this uneven if the two rates were really equal.',
      ...when(
        hasScore,
        'The score difference is the group’s mean minus the reference’s, in pooled standard deviations.',
      ),
    ].join(' '),
  };
}

/** The figures that examiners already use. They are plain counts, and need no labels. */
export function examinerBlocks(results: Results, attribute: AttributeResult, wording: Wording): Block[] {
  const small = attribute.groups.filter((group) => group.examiner.small).map((group) => quoted(group.name));
  const isHighestSmall = attribute.groups.some(
    (group) => group.name === attribute.highest && group.examiner.small,
  );
  return [
    paragraph(
      `The favourable prediction is ${quoted(predictionText(wording.favourable, wording))}.`,
      workedExample(attribute),
    ),
    tableBlock(ratioTable(attribute)),
    ...when(attribute.groups.length > 1, tableBlock(testTable(attribute, results.scale !== null))),
    ...when(
      small.length > 0,
      note(
        'info',
        `Too few cases for these figures to carry much weight: ${listOf(small, 8)}.` +
          (isHighestSmall ? ' That includes the group with the highest rate, and so every ratio to it.' : ''),
      ),
    ),
  ];
}
