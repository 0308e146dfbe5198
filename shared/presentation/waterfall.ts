import { countOf, formatCount } from '../format';
import type { PopulationSummary, UnusableRow, WaterfallStep } from '../population';
import type { Exclusion } from '../settings';
import { paragraph, tableBlock, type Block, type Table } from './blocks';
import { countColumn, numberColumn, serialColumn, tableOf, textColumn } from './tables';
import { quoted } from './terms';

function isRemoval(step: WaterfallStep): boolean {
  return step.kind === 'excluded' || step.kind === 'unusable';
}

function stepName({ kind, label }: WaterfallStep): string {
  if (kind === 'read') return 'Rows read';
  if (kind === 'analysed') return 'Rows analysed';
  return `${kind === 'excluded' ? 'Excluded' : 'Unusable'}: ${label}`;
}

function overallTable({ waterfall, read }: PopulationSummary): Table {
  return tableOf('From the rows read to the rows analysed', waterfall, [
    textColumn('Step', (step) => (isRemoval(step) ? `(${waterfall.indexOf(step)}) ` : '') + stepName(step)),
    countColumn('Rows', (step) => step.rows),
    numberColumn('Share of rows read', 'percent', (step) => step.rows / read),
  ]);
}

/** Past this many steps a column for each would not fit on a page, and they are summed by kind. */
const STEP_COLUMNS = 5;

function groupTable({ waterfall }: PopulationSummary, attribute: string): Table {
  const groupsAt = (steps: readonly WaterfallStep[]): { name: string; rows: number }[] =>
    steps.flatMap(({ byGroup }) => byGroup.find((each) => each.attribute === attribute)?.groups ?? []);
  const rowsAt = (steps: readonly WaterfallStep[]) => (name: string) =>
    groupsAt(steps).reduce((sum, group) => sum + (group.name === name ? group.rows : 0), 0);
  const [read, excluded, unusable, analysed] = ['read', 'excluded', 'unusable', 'analysed'].map((kind) =>
    waterfall.filter((step) => step.kind === kind),
  );
  const removals = waterfall.filter(isRemoval);
  const names = new Set(groupsAt([...read, ...analysed]).map(({ name }) => name));
  return tableOf(
    `Rows left out, by ${attribute}`,
    [...names],
    [
      textColumn('Group', (name) => name),
      countColumn('Read', rowsAt(read)),
      removals.length > STEP_COLUMNS
        ? [countColumn('Excluded', rowsAt(excluded)), countColumn('Unusable', rowsAt(unusable))]
        : removals.map((step) => countColumn(`Step (${waterfall.indexOf(step)})`, rowsAt([step]))),
      countColumn('Analysed', rowsAt(analysed)),
      numberColumn('Share left out', 'percent', (name) => 1 - rowsAt(analysed)(name) / rowsAt(read)(name)),
    ],
  );
}

export function unusableTable(rows: readonly UnusableRow[]): Table {
  return tableOf('Unusable rows', rows, [
    serialColumn('line', (row) => row.line),
    textColumn('id', (row) => row.id),
    textColumn('cause', (row) => row.cause),
  ]);
}

export function waterfallBlocks(population: PopulationSummary): Block[] {
  const { read, analysed, waterfall, inPeople } = population;
  const counted = inPeople ? countOf(read, 'person', 'people') : countOf(read, 'row');
  if (analysed === read)
    return [
      paragraph(`Every row that was read is analysed: ${inPeople ? counted : formatCount(read)} in all.`),
    ];
  const attributes = waterfall.at(0)?.byGroup.map((each) => each.attribute) ?? [];
  return [
    paragraph(
      `Of ${counted} read, ${formatCount(analysed)} ${analysed === 1 ? 'is' : 'are'} analysed.`,
      waterfall.filter(isRemoval).length > 1 && 'A row is counted at the first step that removes it.',
    ),
    tableBlock(overallTable(population)),
    ...attributes.map((attribute) => tableBlock(groupTable(population, attribute))),
  ];
}

export const TEST_WORDS: Record<Exclusion['test'], string> = {
  is: 'is',
  'is-not': 'is not',
  contains: 'contains',
  below: 'is below',
  'at-most': 'is at most',
  above: 'is above',
  'at-least': 'is at least',
  missing: 'is missing',
};

export function conditionText({ column, test, value }: Exclusion): string {
  return `${quoted(column)} ${TEST_WORDS[test]}${test === 'missing' ? '' : ` ${quoted(value)}`}`;
}
