import { formatCount, formatPercent, formatPValue, formatRatio, listOf, UNDEFINED } from '../format';
import type { AttributeResult, GroupResult } from '../results';
import { note, paragraph, sentences, tableBlock, type Block, type Cell, type Table } from './blocks';
import { referenceOf, type Subject } from './compared-gaps';
import { GLOSSARY } from './glossary';
import { countColumn, numberColumn, tableOf, textColumn, when } from './tables';
import { predictionText, quoted } from './terms';

const GROUP = textColumn('Group', ({ name, examiner }: GroupResult) =>
  examiner.small ? `${name} (small)` : name,
);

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

function ratioTable({ name, groups, reference, highest }: AttributeResult): Table {
  return tableOf(
    `Impact ratios by ${name}`,
    groups,
    [
      GROUP,
      countColumn('Cases', (group) => group.rows),
      countColumn('Favourable', (group) => group.favourable),
      numberColumn('Favourable rate', 'percent', (group) => group.examiner.selectionRate),
      numberColumn('Ratio to reference', 'ratio', (group) =>
        group.name === reference ? 'reference' : group.examiner.ratioToReference,
      ),
      numberColumn('Ratio to highest', 'ratio', (group) =>
        group.name === highest ? 'highest' : group.examiner.ratioToHighest,
      ),
      textColumn('Below four-fifths?', screenResult),
    ],
    'Each ratio is the group’s rate divided by that of the reference group, or of the group with the highest rate. ' +
      'Ratios are compared with 0.8 before rounding. The four-fifths screen is a rule of thumb, not a legal conclusion.',
  );
}

function testTable({ name, groups, reference }: AttributeResult, hasScore: boolean): Table {
  return tableOf(
    `Shortfall and tests by ${name}, against ${quoted(reference)}`,
    groups.filter((group) => group.name !== reference),
    [
      GROUP,
      numberColumn('Shortfall (people)', 'count', ({ examiner: { shortfall } }) => {
        if (shortfall === null || shortfall >= 0.5) return shortfall;
        return shortfall > 0 ? { text: '<1', value: shortfall } : undefined;
      }),
      numberColumn('Fisher’s p (two-sided)', 'number', ({ examiner: { fisherP } }) =>
        fisherP === null ? null : { text: formatPValue(fisherP), value: fisherP },
      ),
      hasScore &&
        numberColumn(
          GLOSSARY.scoreDifference.term,
          'deviations',
          (group) => group.examiner.standardisedScoreDifference,
        ),
    ],
    sentences(
      'The shortfall is how many more people would have had the favourable prediction at the reference’s rate; a dash means none.',
      'Fisher’s p is the chance of counts at least this uneven if the two rates were really equal.',
      hasScore &&
        'The score difference is the group’s mean minus the reference’s, in pooled standard deviations.',
    ),
  );
}

/** The figures that examiners already use. They are plain counts, and need no labels. */
export function examinerBlocks({ results, attribute, mapping }: Subject): Block[] {
  const small = attribute.groups.filter((group) => group.examiner.small).map((group) => quoted(group.name));
  const isHighestSmall = attribute.groups.some(
    (group) => group.name === attribute.highest && group.examiner.small,
  );
  return [
    paragraph(
      `The favourable prediction is ${quoted(predictionText(mapping.favourable, mapping))}.`,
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
