import type { BinaryCases, Cases } from '../cases';
import { sharesOf } from '../weights';
import { adjust } from './adjust';
import type { ControlColumns, Measure, Members } from './columns';
import { stratify } from './stratify';
import type { ControlSummary, MeasureSummary } from './summary';

function membersOf(cases: BinaryCases, partition: number): Members {
  const { groups, reference, groupOfProfile } = cases.population.partitions[partition];
  const { profileOfRow, frequency, weight } = cases;
  const [analysed, groupOfRow] = [new Uint8Array(profileOfRow.length), new Uint16Array(profileOfRow.length)];
  for (let row = 0; row < profileOfRow.length; row++) {
    if (profileOfRow[row] < 0) continue;
    analysed[row] = 1;
    groupOfRow[row] = groupOfProfile[profileOfRow[row]];
  }
  return {
    groups: groups.length,
    reference,
    analysed,
    groupOfRow,
    chances: sharesOf(cases, partition),
    frequency,
    weight,
  };
}

/** Strata and controls are two separate comparisons, so that choosing one never moves the other. */
function holdEqual(
  members: Members,
  measure: Measure,
  column: string,
  columns: ControlColumns,
): MeasureSummary {
  const controls = columns.controls.filter((control) => control.column !== column);
  const fit = controls.length > 0 ? adjust(members, measure, controls) : null;
  return {
    ...(columns.strata && { within: stratify(members, measure, columns.strata) }),
    ...(fit && { adjusted: fit.groups }),
    ...(fit?.notes && { notes: fit.notes }),
  };
}

/** The one value that every refused person has, where those who were not refused have others, such as a rate of 0. */
function placeholderOf(
  { profileOfRow }: BinaryCases,
  favourable: Float64Array,
  values: Float64Array,
): number | null {
  const [refused, granted] = [new Set<number>(), new Set<number>()];
  let count = 0;
  for (let row = 0; row < values.length && refused.size < 2; row++) {
    if (profileOfRow[row] < 0 || Number.isNaN(values[row])) continue;
    if (!favourable[row]) count++;
    const seen = favourable[row] ? granted : refused;
    if (seen.size < 2) seen.add(values[row] + 0);
  }
  return refused.size === 1 && count > 2 && granted.size > 1 ? [...refused][0] : null;
}

/** All that is kept of the rows for comparisons of like with like and for amounts. */
export function summariseControls(cases: Cases): ControlSummary | undefined {
  if (cases.kind !== 'binary' || !cases.controls) return undefined;
  const columns = cases.controls;
  const favoured = Number(cases.favourable === 'positive');
  const favourable = new Float64Array(cases.predicted).map((predicted) => Number(predicted === favoured));
  const { decidedBy } = columns;
  const isDecided = [0, 1].every((side) =>
    favourable.some((own, row) => own === side && cases.profileOfRow[row] >= 0),
  );
  return {
    amounts: columns.amounts.map(({ column, worse, tolerance, values }) => ({
      name: column,
      worse,
      tolerance,
      placeholder: isDecided && cases.recordedDecisions ? placeholderOf(cases, favourable, values) : null,
    })),
    partitions: cases.population.partitions.map((_, partition) => {
      const members = membersOf(cases, partition);
      return {
        proxied: members.chances !== null,
        // Where everybody has one decision, there is no gap to adjust.
        decisions:
          decidedBy !== null && isDecided
            ? holdEqual(members, { kind: 'rate', values: favourable }, decidedBy, columns)
            : {},
        amounts: columns.amounts.map(({ column, values }) => {
          const measure = { kind: 'amount' as const, values };
          const { groups, means } = adjust(members, measure, []);
          return { raw: groups, means, ...holdEqual(members, measure, column, columns) };
        }),
      };
    }),
  };
}
