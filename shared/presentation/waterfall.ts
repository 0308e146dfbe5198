import { countOf, formatCount } from '../format';
import type { PopulationSummary, WaterfallStep } from '../population';
import { paragraph, tableBlock, type Block, type Table } from './blocks';
import { countCell, numberCell, numberColumn, textColumn, when } from './tables';

function isRemoval(step: WaterfallStep): boolean {
  return step.kind === 'excluded' || step.kind === 'unusable';
}

function stepName({ kind, label }: WaterfallStep): string {
  if (kind === 'read') return 'Rows read';
  if (kind === 'analysed') return 'Rows analysed';
  return `${kind === 'excluded' ? 'Excluded' : 'Unusable'}: ${label}`;
}

function overallTable({ waterfall, read }: PopulationSummary): Table {
  return {
    title: 'From the rows read to the rows analysed',
    columns: [textColumn('Step'), numberColumn('Rows'), numberColumn('Share of rows read')],
    rows: waterfall.map((step) => [
      isRemoval(step) ? `(${String(waterfall.indexOf(step))}) ${stepName(step)}` : stepName(step),
      countCell(step.rows),
      numberCell(step.rows / read, 'percent'),
    ]),
  };
}

/** Past this many steps a column for each would not fit on a page, and they are summed by kind. */
const STEP_COLUMNS = 5;

function groupTable({ waterfall }: PopulationSummary, attribute: string): Table {
  const groupsAt = (step: WaterfallStep): Map<string, number> => {
    const groups = step.byGroup.find((each) => each.attribute === attribute)?.groups ?? [];
    return new Map(groups.map((group) => [group.name, group.rows]));
  };
  const ofKind = (kind: WaterfallStep['kind']): Map<string, number>[] =>
    waterfall.filter((step) => step.kind === kind).map(groupsAt);
  const total = (steps: Map<string, number>[], name: string): number =>
    steps.reduce((sum, groups) => sum + (groups.get(name) ?? 0), 0);

  const removals = waterfall.filter(isRemoval);
  const parts =
    removals.length > STEP_COLUMNS
      ? [
          { label: 'Excluded', steps: ofKind('excluded') },
          { label: 'Unusable', steps: ofKind('unusable') },
        ]
      : removals.map((step) => ({
          label: `Step (${String(waterfall.indexOf(step))})`,
          steps: [groupsAt(step)],
        }));
  const [read, analysed] = [ofKind('read'), ofKind('analysed')];
  const names = new Set([...read, ...analysed].flatMap((groups) => [...groups.keys()]));
  return {
    title: `Rows left out, by ${attribute}`,
    columns: [
      textColumn('Group'),
      ...['Read', ...parts.map((part) => part.label), 'Analysed', 'Share left out'].map(numberColumn),
    ],
    rows: [...names].map((name) => [
      name,
      countCell(total(read, name)),
      ...parts.map((part) => countCell(total(part.steps, name))),
      countCell(total(analysed, name)),
      numberCell(1 - total(analysed, name) / total(read, name), 'percent'),
    ]),
  };
}

export function waterfallBlocks(population: PopulationSummary): Block[] {
  const { read, analysed, waterfall } = population;
  if (analysed === read)
    return [paragraph(`Every row that was read is analysed: ${formatCount(read)} in all.`)];
  const attributes = waterfall.at(0)?.byGroup.map((each) => each.attribute) ?? [];
  return [
    paragraph(
      `Of ${countOf(read, 'row')} read, ${formatCount(analysed)} ${analysed === 1 ? 'is' : 'are'} analysed.`,
      ...when(waterfall.filter(isRemoval).length > 1, 'A row is counted at the first step that removes it.'),
    ),
    tableBlock(overallTable(population)),
    ...attributes.map((attribute) => tableBlock(groupTable(population, attribute))),
  ];
}
