import type { BinaryCases, Cases } from '../cases';
import { sharesOf } from '../weights';
import { adjust } from './adjust';
import type { ControlColumns, Measure, Members } from './columns';
import { MomentSums, tallyMoments } from './moments';
import { stratify } from './stratify';
import type { Compared, ControlSummary, MeasureSummary } from './summary';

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

function withinItself(compared: Compared): Compared {
  const reason = 'The strata are cut from this amount itself, so they would explain any gap in it away.';
  return { ...compared, gap: null, rawGap: null, reason };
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
  const { strata } = columns;
  const within = strata && stratify(members, measure, strata);
  return {
    ...(within && { within: strata.columns.includes(column) ? within.map(withinItself) : within }),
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

/** 1 for a row that lacks the amount. People of a decision that seldom has one, as a denial has no price, lack nothing. */
function lackingAmount(
  { profileOfRow }: BinaryCases,
  favourable: Float64Array,
  values: Float64Array,
): Measure {
  const [rows, having] = [new Float64Array(2), new Float64Array(2)];
  for (let row = 0; row < values.length; row++) {
    if (profileOfRow[row] < 0) continue;
    rows[favourable[row]]++;
    if (!Number.isNaN(values[row])) having[favourable[row]]++;
  }
  const shares = having.map((count, side) => count / Math.max(1, rows[side]));
  const isDue = shares.map((share) => Number(share >= Math.max(...shares) / 2));
  return {
    kind: 'rate',
    values: values.map((value, row) => (Number.isNaN(value) ? isDue[favourable[row]] : 0)),
  };
}

/** The size of a gap that no group could plausibly show, to tell a tolerance in the wrong unit by. */
function vastGapOf({ profileOfRow }: BinaryCases, values: Float64Array): number {
  const sums = new MomentSums(1);
  for (let row = 0; row < values.length; row++)
    if (profileOfRow[row] >= 0 && !Number.isNaN(values[row])) sums.add(0, values[row], 1, 1);
  const { mean, spread } = sums.of(0);
  return Math.max(Math.sqrt(spread), Math.abs(mean) / 4);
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
  const lackingRows = columns.amounts.map(({ values }) => lackingAmount(cases, favourable, values));
  return {
    amounts: columns.amounts.map(({ column, worse, tolerance, values }) => ({
      name: column,
      worse,
      tolerance,
      placeholder: isDecided && cases.recordedDecisions ? placeholderOf(cases, favourable, values) : null,
      isLax: tolerance > (vastGapOf(cases, values) || Infinity),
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
        amounts: columns.amounts.map(({ column, values }, place) => {
          const measure = { kind: 'amount' as const, values };
          const { groups, means } = adjust(members, measure, []);
          const blanks = tallyMoments(members, lackingRows[place], 2, members.analysed);
          const lacking = groups.map((_, group) => blanks(1, group).total);
          return { raw: groups, means, lacking, ...holdEqual(members, measure, column, columns) };
        }),
      };
    }),
  };
}
