import type { Warning } from '../../estimates';
import type { Side } from '../../figures';
import { countOf, formatCount, formatDate, formatPercent } from '../../format';
import type { OutcomeName } from '../../outcomes';
import { quoted } from '../terms';
import { kindsAbout } from './kind';

const kind = kindsAbout('audit');

type Part = Record<'cases' | 'alike', number>;

/** Doubts about when the outcomes were known, and how well they were read. */
export const OUTCOME_WARNINGS = {
  immatureTail: kind<{
    column: string;
    since: string;
    side: Side;
    latest: Part;
    earlier: Part;
    hasWindow: boolean;
  }>(
    'immature-outcomes',
    ({ column, since, side, latest, earlier, hasWindow }) =>
      `Of the ${formatCount(latest.cases)} known outcomes with ${quoted(column)} on or after ${formatDate(since)}, ${latest.alike === latest.cases ? 'all' : formatCount(latest.alike)} are ${side === 'positive' ? 'the event' : 'its absence'}, against ${formatPercent(earlier.alike / earlier.cases)} of the earlier ones. If the latest cases were not followed for long enough to show the other outcome, every rate that needs outcomes is biased. ${hasWindow ? 'The follow-up window may be too short, or the data drawn earlier than stated.' : 'A follow-up window would set such cases aside.'}`,
  ),
  pending: kind<{ cases: number }>(
    'immature-outcomes',
    ({ cases }) =>
      `An outcome is still pending for ${countOf(cases, 'case')}. Whichever outcome can be known sooner is then too common among the labels. Only a follow-up window sets unfinished cases aside whatever their outcome.`,
  ),
  startedAfterDraw: kindsAbout('file')<{ column: string; rows: number; asOf: string }>(
    'dates-after-draw',
    ({ column, rows, asOf }) =>
      `In ${countOf(rows, 'row')}, the date in ${quoted(column)} lies after ${formatDate(asOf)}, when the data is said to have been drawn. Such rows were left out. Either that day or those dates are wrong.`,
  ),
  labelError: kind<{ cases: number; disagreed: number; verdicts: number }>(
    'label-error',
    ({ cases, disagreed, verdicts }) =>
      `A second reader disagreed with ${formatCount(disagreed)} of ${countOf(cases, 'label')}. That much error in the labels could change ${countOf(verdicts, 'planned verdict')}.`,
  ),
};

export function aboutOutcome(outcome: OutcomeName, warning: Warning): Warning {
  if (outcome === undefined) return warning;
  const { parameters, message } = warning;
  return {
    ...warning,
    parameters: { ...parameters, outcome },
    message: `On the outcome ${quoted(outcome)}: ${message}`,
  };
}
