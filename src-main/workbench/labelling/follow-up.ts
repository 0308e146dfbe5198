import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import { aboutOutcome } from '../../../shared/presentation/warnings/outcomes';
import type { DayCount } from '../../engines/outcomes/calendar';
import { immatureTail } from '../../engines/outcomes/follow-up';
import type { Timeline } from '../../importing/follow-up/timelines';
import type { AuditState } from '../project/audit-state';
import type { BinnedRows } from '../project/binned-rows';
import { labelOf } from '../project/ledger';
import { ledgerOf, outcomeStates } from './outcome-states';

/** By an outcome's column, and then by timeline. The rows are gone through once for each binning. */
const suppliedByDay = new WeakMap<Int16Array, DayCount[][]>();

function countSupplied({ dayOfRow }: Timeline, { suppliedOutcome, ofEdition }: BinnedRows): DayCount[] {
  const frequency = ofEdition[0].weighing?.frequency;
  const days = new Map<number, DayCount>();
  for (let row = 0; row < dayOfRow.length; row++) {
    const day = dayOfRow[row];
    if (day === 0) continue;
    let count = days.get(day);
    if (!count) days.set(day, (count = { day, rows: 0, labelled: 0, events: 0 }));
    const people = frequency ? frequency[row] : 1;
    count.rows += people;
    addOutcome(count, suppliedOutcome[row], people);
  }
  return [...days.values()].sort((a, b) => a.day - b.day);
}

function addOutcome(count: DayCount, outcome: number, cases: number): void {
  if (outcome < 0) return;
  count.labelled += cases;
  count.events += outcome * cases;
}

/** For each timeline: the known outcomes by day, in rising order. A label overrules the file, as it does in the figures. */
function countByDay(state: AuditState): DayCount[][] {
  const { timelines, suppliedOutcome } = state.binned;
  const supplied =
    suppliedByDay.get(suppliedOutcome) ?? timelines.map((each) => countSupplied(each, state.binned));
  suppliedByDay.set(suppliedOutcome, supplied);
  return timelines.map(({ dayOfRow }, place) => {
    const days = new Map(supplied[place].map((count) => [count.day, { ...count }]));
    for (const [row, standing] of ledgerOf(state).answers) {
      const [count, label] = [days.get(dayOfRow[row]), labelOf(standing)];
      if (!count || label === null) continue;
      addOutcome(count, suppliedOutcome[row], -1);
      addOutcome(count, Number(label === 'positive'), 1);
    }
    return [...days.values()];
  });
}

function hasWindow({ settings: { mapping } }: AuditState): boolean {
  return mapping.kind === 'binary' && mapping.followUp !== undefined;
}

export function startDays(state: AuditState): DayCount[] | undefined {
  return hasWindow(state) ? countByDay(state)[0] : undefined;
}

/** A file's dates move together, so each outcome gets one warning at most, about the column that shows it best. */
export function immatureWarnings(state: AuditState): Warning[] {
  return outcomeStates(state).flatMap((own) =>
    countByDay(own)
      .flatMap((days, place) => {
        const tail = immatureTail(days);
        return tail ? { ...tail, column: own.binned.timelines[place].column } : [];
      })
      .sort((a, b) => b.evidence - a.evidence)
      .slice(0, 1)
      .map(({ evidence: _, ...tail }) =>
        aboutOutcome(own.of, warn('immatureTail', { ...tail, hasWindow: hasWindow(own) })),
      ),
  );
}
