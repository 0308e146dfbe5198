import type { Warning } from '../../../shared/estimates';
import type { PopulationSummary, WaterfallStep } from '../../../shared/population';
import type { CaseSettings, Mapping } from '../../../shared/settings';
import type { Cases } from '../../engines/cases';
import type { GroupColumn, PlacedRows } from '../../engines/population';
import { useColumn, type ColumnSource } from '../columns';
import { checkIdentifiers } from '../identifiers';
import { exclusionTest } from './exclusions';
import { keepOneRowEach, readMultiples } from './people';

interface Removal {
  kind: 'excluded' | 'unusable';
  label: string;
}

/** Takes rows out of the analysis step by step. A row is counted against the first step that takes it. */
export class Waterfall {
  /** 1 for a row that no step has taken. */
  readonly analysed: Uint8Array;
  /** Where rows stand for several people, every count is of people. */
  frequency?: Float64Array;
  weight?: Float64Array;
  repeats: PopulationSummary['repeats'];
  /** Steps count from 1. */
  private readonly stepOfRow: Uint16Array;
  private readonly removals: Removal[] = [];

  constructor(rows: number) {
    this.analysed = new Uint8Array(rows).fill(1);
    this.stepOfRow = new Uint16Array(rows);
  }

  remove(kind: Removal['kind'], label: string, applies: (row: number) => boolean): void {
    const step = this.removals.push({ kind, label });
    const { analysed, stepOfRow } = this;
    for (let row = 0; row < analysed.length; row++) {
      if (analysed[row] === 0 || !applies(row)) continue;
      analysed[row] = 0;
      stepOfRow[row] = step;
    }
  }

  /** The first analysed row of which something is true, or -1. */
  find(applies: (row: number) => boolean): number {
    for (let row = 0; row < this.analysed.length; row++) if (this.analysed[row] && applies(row)) return row;
    return -1;
  }

  count(applies: (row: number) => boolean): number {
    const { analysed, frequency } = this;
    let rows = 0;
    for (let row = 0; row < analysed.length; row++)
      if (analysed[row] && applies(row)) rows += frequency ? frequency[row] : 1;
    return rows;
  }

  /** Null for a row that is analysed, or that the auditor excluded. */
  causeOf(row: number): string | null {
    const step = this.stepOfRow[row];
    return step > 0 && this.removals[step - 1].kind === 'unusable' ? this.removals[step - 1].label : null;
  }

  /** An exclusion is shown even when it takes no row; a cause of unusable rows is not. */
  steps(attributes: readonly Omit<GroupColumn, 'reference'>[]): WaterfallStep[] {
    const places = this.removals.length + 1;
    const totals = this.tally(null);
    const tallies = attributes.map((attribute) => this.tally(attribute));
    const unit = this.frequency ? 'People' : 'Rows';
    const stepOver = (kind: WaterfallStep['kind'], label: string, steps: number[]): WaterfallStep => ({
      kind,
      label,
      rows: steps.reduce((rows, step) => rows + totals[step], 0),
      byGroup: attributes.map(({ name, groups, proxy }, attribute) => ({
        attribute: name,
        groups: groups
          .map((group, index) => ({
            name: group,
            rows: steps.reduce((rows, step) => rows + tallies[attribute][index * places + step], 0),
          }))
          // A proxy always has a place for Unknown, which nobody need be in.
          .filter(
            (_, index) =>
              !proxy || tallies[attribute].subarray(index * places, (index + 1) * places).some(Boolean),
          )
          .map((group) => ({ ...group, rows: Math.round(group.rows) })),
      })),
    });
    const removals = this.removals.map(({ kind, label }, index) => stepOver(kind, label, [index + 1]));
    return [
      stepOver('read', `${unit} read`, [...totals.keys()]),
      ...removals.filter(({ kind, rows }) => kind === 'excluded' || rows > 0),
      stepOver('analysed', `${unit} analysed`, [0]),
    ];
  }

  private tally(attribute: Omit<GroupColumn, 'reference'> | null): Float64Array {
    const { stepOfRow, frequency } = this;
    const [groups, shares] = [attribute?.groups.length ?? 1, attribute?.proxy?.shares];
    const places = this.removals.length + 1;
    const counts = new Float64Array(groups * places);
    for (let row = 0; row < stepOfRow.length; row++) {
      const people = frequency ? frequency[row] : 1;
      if (!shares) counts[(attribute ? attribute.groupOfRow[row] * places : 0) + stepOfRow[row]] += people;
      else
        for (let group = 0; group < groups; group++)
          counts[group * places + stepOfRow[row]] += people * shares[row * groups + group];
    }
    return counts;
  }
}

/** One pass from rows to cases: what is read, under which mapping, and what has been found so far. */
export interface Pass<Kind extends Mapping = Mapping> {
  source: ColumnSource;
  mapping: Kind;
  waterfall: Waterfall;
  warnings: Warning[];
}

/** What a pass yields before the rows are placed in groups. */
export interface Reading<Kind extends Cases> {
  cases: Omit<Kind, keyof PlacedRows>;
  counts: Pick<PopulationSummary, 'binary' | 'classes'>;
}

/** The steps that come before any prediction is read: faulty rows, the auditor's exclusions, identifiers, persons and weights. */
export function startWaterfall(source: ColumnSource, { mapping, exclusions }: CaseSettings): Waterfall {
  const waterfall = new Waterfall(source.rows);
  const faulty = new Map<string, Uint8Array>();
  for (const { row, cause } of source.faults()) {
    const marks = faulty.get(cause) ?? new Uint8Array(source.rows);
    marks[row] = 1;
    faulty.set(cause, marks);
  }
  for (const [cause, marks] of faulty) waterfall.remove('unusable', cause, (row) => marks[row] === 1);
  for (const exclusion of exclusions)
    waterfall.remove('excluded', exclusion.reason, exclusionTest(source, exclusion, mapping));
  if (mapping.id !== null) checkIdentifiers(useColumn(source, mapping.id, 'id'), waterfall);
  waterfall.repeats = keepOneRowEach(source, mapping, waterfall);
  waterfall.frequency = readMultiples({ source, mapping, waterfall }, 'frequency');
  waterfall.weight = readMultiples({ source, mapping, waterfall }, 'weight');
  return waterfall;
}
