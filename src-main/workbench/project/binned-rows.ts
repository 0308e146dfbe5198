import type { PopulationSummary } from '../../../shared/population';
import type { Settings } from '../../../shared/settings';
import { CURRENT_RULES, EDITION_TABLE } from '../../editions/editions';
import { binCases } from '../../engines/binning';
import type { Binned, LabelCount } from '../../engines/cases';
import { summariseControls } from '../../engines/controls/summarise';
import type { ControlSummary } from '../../engines/controls/summary';
import type { Pool } from '../../engines/pool';
import { LabelCounter, weighCells } from '../../engines/weighing';
import { orderScores, type ScoreOrders } from '../../engines/ranking/score-order';
import type { ColumnSource } from '../../importing/columns';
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
}

export function binRows(source: ColumnSource, settings: Settings, report: ReportProgress): BinnedRows {
  const stage = 'Sorting the rows';
  report({ stage, share: 0 });
  const { cases, summary } = mapCases(source, settings);
  report({ stage, share: 0.7 });
  const { bins } = settings.assessment;
  const current = withSupplied(binCases(cases, bins, CURRENT_RULES.binning), cases.outcome);
  const weighed = weighCells(current, cases);
  const ofEdition = EDITION_TABLE[settings.edition]
    .bin?.(cases, bins)
    .map((binned) => withSupplied(binned, cases.outcome));
  return {
    ...current,
    summary,
    controlled: summariseControls(cases),
    suppliedOutcome: cases.outcome,
    ofEdition: ofEdition ?? [weighed === current ? current : withSupplied(weighed, cases.outcome)],
    orders: ofEdition ? [] : orderScores(cases, current),
  };
}

function withSupplied<Own>(binned: Binned<Own>, outcomes: Int16Array): Binning<Own> {
  const counter = new LabelCounter(binned);
  for (let row = 0; row < outcomes.length; row++)
    if (binned.cellOfRow[row] >= 0 && outcomes[row] >= 0) counter.add(row, outcomes[row], 'supplied');
  return { ...binned, supplied: counter.labels() };
}
