import { countOf } from '../../../shared/format';
import { UNFINISHED } from '../../../shared/outcomes';
import { warn } from '../../../shared/presentation/warnings';
import type { BinaryMapping } from '../../../shared/settings';
import { dayOf } from '../../engines/outcomes/calendar';
import { cellError, columnError, useColumn } from '../columns';
import { readDays } from '../mapping/date-column';
import type { Pass } from '../mapping/waterfall';
import { parseDay, type DateOrder } from '../values/dates';

/** Forms that loan tapes and spreadsheets use, each with its full form. A month alone counts as its first day. */
const SHORT_FORMS: [RegExp, string][] = [
  [/^((?:19|20)\d\d)(\d\d)(\d\d)$/, '$1-$2-$3'],
  [/^((?:19|20)\d\d)[-/]?(\d\d)$/, '$1-$2-01'],
  [/^(\d\d?)\/(\d{4})$/, '$2-$1-01'],
  [/^([a-z]{3,9})[- ](\d{4})$/i, '1 $1 $2'],
  [/^(\d\d?([-/.])(?:\d\d?|[a-z]{3})\2)(69|[7-9]\d)$/i, '$119$3'],
  [/^(\d\d?([-/.])(?:\d\d?|[a-z]{3})\2)(\d\d)$/i, '$120$3'],
];

/** A day of `engines/outcomes/calendar.ts`, or NaN. */
export function parseStart(text: string, order: DateOrder): number {
  const written = SHORT_FORMS.reduce((date, [short, full]) => date.replace(short, full), text.trim());
  const day = parseDay(written, order);
  return dayOf(Math.floor(day / 10_000), Math.floor(day / 100) % 100, day % 100);
}

/**
 * Sets aside every case whose window had not ended, whatever its outcome. Keeping those that had already had the event
 * would overstate its rate, since nobody beside them could yet be counted as free of it.
 */
export function applyFollowUp({ source, mapping, waterfall, warnings }: Pass<BinaryMapping>): void {
  if (!mapping.followUp) return;
  const { started, windowDays, asOf } = mapping.followUp;
  const use = useColumn(source, started, 'followUp');
  const { values, unreadable } = readDays(use, mapping.missing, parseStart);
  const stray = waterfall.find((row) => unreadable[row] === 1);
  if (stray >= 0) {
    throw cellError(
      use,
      stray,
      ", which cannot be read as a date. Export the dates in the form 2024-12-31, also where they are a spreadsheet's day counts; or declare this one as a missing value.",
    );
  }
  const drawn = parseStart(asOf, 'day-first');
  if (
    waterfall.find((row) => !Number.isNaN(values[row])) >= 0 &&
    waterfall.find((row) => values[row] + windowDays <= drawn) < 0
  )
    throw columnError(
      use,
      `has no date that lies ${countOf(windowDays, 'day')} or more before ${asOf}, so no case's follow-up had ended. Check the day on which the data was drawn, or shorten the window.`,
    );
  const rows = waterfall.count((row) => values[row] > drawn);
  if (rows > 0) warnings.push(warn('startedAfterDraw', { column: use.column, rows, asOf }));
  waterfall.remove('unusable', 'No start date', (row) => Number.isNaN(values[row]));
  waterfall.remove('unusable', 'Starts after the data was drawn', (row) => values[row] > drawn);
  waterfall.remove('excluded', UNFINISHED, (row) => values[row] + windowDays > drawn);
}
