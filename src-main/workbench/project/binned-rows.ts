import type { PopulationSummary } from '../../../shared/population';
import type { Settings } from '../../../shared/settings';
import { CURRENT_RULES, EDITION_TABLE } from '../../editions/editions';
import { binCases } from '../../engines/binning';
import type { Binned, LabelCount } from '../../engines/cases';
import { summariseControls } from '../../engines/controls/summarise';
import type { ControlSummary } from '../../engines/controls/summary';
import type { Pool } from '../../engines/pool';
import { controlWarnings } from '../../engines/warnings/controls';
import { LabelCounter, weighCells } from '../../engines/weighing';
import { orderScores, type ScoreOrders } from '../../engines/ranking/score-order';
import type { ColumnSource } from '../../importing/columns';
import { readTimelines, type Timeline } from '../../importing/follow-up/timelines';
import { mapCases } from '../../importing/map-cases';
import type { ReportProgress } from '../../jobs/protocol';

export interface Binning<Own = unknown> extends Binned<Own> {
  /** The outcomes that came with the file. */
  supplied: LabelCount[];
}

/** All that labelling and the engines need from the rows under one set of settings. */
export interface BinnedRows extends Binning<Pool> {
  summary: PopulationSummary;
  controlled?: ControlSummary;
  /** By row: the outcome that came with the file, or -1. */
  suppliedOutcome: Int16Array;
  /** Those from which the project's edition computes its figures. */
  ofEdition: Binning[];
  orders: ScoreOrders;
  /** What takes the place of those for each other outcome. */
  otherOutcomes: Pick<BinnedRows, 'supplied' | 'suppliedOutcome' | 'ofEdition'>[];
  timelines: Timeline[];
}

export function binRows(source: ColumnSource, settings: Settings, report: ReportProgress): BinnedRows {
  const stage = 'Sorting the rows';
  report({ stage, share: 0 });
  const { cases, summary } = mapCases(source, settings);
  report({ stage, share: 0.7 });
  const { bins } = settings.assessment;
  const binned = binCases(cases, bins, CURRENT_RULES.binning);
  const weighed = weighCells(binned, cases);
  const older = EDITION_TABLE[settings.edition].bin?.(cases, bins);
  const ofOutcome = (suppliedOutcome: Int16Array): BinnedRows['otherOutcomes'][number] => {
    const current = withSupplied(binned, suppliedOutcome);
    const ofEdition = (older ?? [weighed]).map((each) =>
      each === binned ? current : withSupplied(each, suppliedOutcome),
    );
    return { supplied: current.supplied, suppliedOutcome, ofEdition };
  };
  const controlled = summariseControls(cases);
  summary.warnings.push(...controlWarnings(controlled, cases.population));
  return {
    ...binned,
    ...ofOutcome(cases.outcome),
    otherOutcomes: (cases.kind === 'binary' && cases.otherOutcomes?.map(ofOutcome)) || [],
    timelines: readTimelines(source, settings, binned.cellOfRow),
    summary,
    controlled,
    orders: older ? [] : orderScores(cases, binned),
  };
}

function withSupplied<Own>(binned: Binned<Own>, outcomes: Int16Array): Binning<Own> {
  const counter = new LabelCounter(binned);
  for (let row = 0; row < outcomes.length; row++)
    if (binned.cellOfRow[row] >= 0 && outcomes[row] >= 0) counter.add(row, outcomes[row], 'supplied');
  return { ...binned, supplied: counter.labels() };
}
