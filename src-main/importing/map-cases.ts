import { EvenhandError } from '../../shared/errors';
import type { Warning } from '../../shared/estimates';
import { countOf } from '../../shared/format';
import type { PopulationSummary, UnusableRow, WaterfallStep } from '../../shared/population';
import { warn } from '../../shared/presentation/warnings';
import type { CaseSettings } from '../../shared/settings';
import type { Cases } from '../engines/cases';
import { placeRows, type PlacedRows } from '../engines/population';
import { forEachShare } from '../engines/weights';
import { resolveColumn, type ColumnSource } from './columns';
import { idOf } from './identifiers';
import { readBinaryCases } from './mapping/binary-cases';
import { checkSettings, twinWarnings } from './mapping/check-settings';
import { readClassCases, readPredictions } from './mapping/class-cases';
import { codeWarnings } from './mapping/code-warnings';
import { readControls } from './mapping/controls';
import { readAttribute, settleGroups } from './mapping/groups';
import { withoutCodes } from './mapping/missing-codes';
import { countColumnWarnings, normaliseWeights } from './mapping/people';
import { readProxied } from './mapping/proxies';
import { startWaterfall } from './mapping/waterfall';

/** Reads what each row says under the auditor's settings, and counts every row that is left out. */
export function mapCases(
  stored: ColumnSource,
  settings: CaseSettings,
): { cases: Cases; summary: PopulationSummary } {
  const { mapping } = settings;
  const source = withoutCodes(stored, mapping);
  const uses = checkSettings(source, settings);
  const warnings = uses.flatMap(twinWarnings);
  // Groups come first, so that an identifier chosen as a group is refused before any long pass over the rows.
  const attributeValues = settings.attributes.map(
    (attribute) => attribute.proxy ?? readAttribute(source, attribute, mapping),
  );
  const waterfall = startWaterfall(source, settings);
  const pass = { source, waterfall, warnings };
  const { cases, counts } =
    mapping.kind === 'binary' ? readBinaryCases({ ...pass, mapping }) : readClassCases({ ...pass, mapping });
  const analysed = waterfall.count(() => true);
  if (analysed === 0) throw nothingLeft(source, waterfall.steps([]));
  // What the first edition did not say is kept from it, since its reports are recomputed word for word.
  const isFirstEdition = settings.edition === 1;
  if (!isFirstEdition)
    warnings.push(
      ...codeWarnings(uses, settings, cases, waterfall.analysed),
      ...countColumnWarnings(source, mapping, uses),
    );
  const held = mapping.kind === 'binary' ? readControls({ ...pass, mapping }) : null;

  const attributes = attributeValues.map((values, place) =>
    'known' in values
      ? readProxied({ ...pass, mapping }, settings.attributes[place], values)
      : settleGroups(values, waterfall),
  );
  const columns = attributes.map(({ column }) => column);
  const steps = waterfall.steps(columns);
  if (!isFirstEdition) warnings.push(...idleExclusionWarnings(steps, settings));

  const { frequency, weight, repeats } = waterfall;
  const placed = { frequency, ...placeRows(waterfall.analysed, columns, settings.intersections, frequency) };
  const summary = {
    ...(frequency && { inPeople: true as const }),
    read: steps[0].rows,
    analysed,
    ...(repeats && { repeats }),
    ...(weight && { weights: normaliseWeights(weight, waterfall) }),
    supplied: waterfall.count((row) => cases.outcome[row] >= 0),
    ...counts,
    ...(held && { controls: held.reading }),
    attributes: attributes.map((attribute) => attribute.summary),
    waterfall: steps,
    ...(!isFirstEdition && { intersections: intersectionSizes(placed) }),
  };
  return {
    cases: { ...cases, ...(held && { controls: held.columns }), weight, ...placed },
    summary: { ...summary, warnings: [...warnings, ...populationWarnings(summary)] },
  };
}

function intersectionSizes(
  placed: Parameters<typeof forEachShare>[0] & PlacedRows,
): PopulationSummary['intersections'] {
  return placed.population.partitions
    .filter(({ parts }) => parts.length > 1)
    .map(({ name, groups, reference, groupOfProfile }) => {
      const sizes = new Float64Array(groups.length);
      forEachShare(placed, (_, profile, people) => (sizes[groupOfProfile[profile]] += people));
      return {
        name,
        reference: groups[reference],
        groups: groups.map((group, place) => ({ name: group, rows: Math.round(sizes[place]) })),
      };
    });
}

function describeSteps(steps: readonly WaterfallStep[]): string {
  return steps.map(({ label, rows }) => `${label} (${countOf(rows, 'row')})`).join('; ');
}

function nothingLeft(source: ColumnSource, steps: readonly WaterfallStep[]): EvenhandError {
  const removals = steps.slice(1, -1).filter(({ rows }) => rows > 0);
  const excluded = removals.some(({ kind }) => kind === 'excluded');
  return new EvenhandError(
    'bad-mapping',
    `No row of ${source.fileName} is left to analyse: ${describeSteps(removals)}. ${excluded ? 'Loosen the exclusions, or check' : 'Check'} the columns that were chosen.`,
    { file: source.fileName, ...(excluded && { setting: 'exclusions' }) },
  );
}

function idleExclusionWarnings(steps: readonly WaterfallStep[], { exclusions }: CaseSettings): Warning[] {
  return steps
    .filter(
      ({ kind, label, rows }) =>
        kind === 'excluded' && rows === 0 && exclusions.some(({ reason }) => reason === label),
    )
    .map(({ label }) => warn('idleExclusion', { reason: label }));
}

function populationWarnings({
  read,
  analysed,
  binary,
  attributes,
  waterfall,
}: Omit<PopulationSummary, 'warnings'>): Warning[] {
  const warnings: Warning[] = [];
  const unusable = waterfall.filter(({ kind }) => kind === 'unusable');
  if (unusable.length > 0) {
    const rows = unusable.reduce((sum, step) => sum + step.rows, 0);
    warnings.push(warn('unusableRows', { rows, read, causes: describeSteps(unusable) }));
  }
  for (const { name, merges } of attributes)
    if (merges.length > 0) warnings.push(warn('mergedGroups', { attribute: name, merges }));
  if (binary && analysed > 1 && binary.predictedPositive % analysed === 0) {
    warnings.push(warn('onePrediction', { side: binary.predictedPositive > 0 ? 'positive' : 'negative' }));
  }
  return warnings;
}

/** The rows that the waterfall counts as unusable, in the file's order. */
export function* listUnusable(stored: ColumnSource, settings: CaseSettings): Iterable<UnusableRow> {
  const { mapping } = settings;
  const source = withoutCodes(stored, mapping);
  const waterfall = startWaterfall(source, settings);
  const pass = { source, waterfall, warnings: [] };
  if (mapping.kind === 'binary')
    readBinaryCases({ ...pass, mapping: { ...mapping, outcome: null, otherOutcomes: [] } });
  else readPredictions({ ...pass, mapping });

  const column = mapping.id === null ? source.columns[0] : resolveColumn(source, mapping.id, 'id');
  let row = 0;
  for (const block of source.blocks(column)) {
    for (const cell of block) {
      const cause = waterfall.causeOf(row);
      if (cause)
        yield { line: source.lineOf(row), id: mapping.id === null ? `${row + 1}` : idOf(cell), cause };
      row++;
    }
  }
}
