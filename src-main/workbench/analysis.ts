import { isDeepStrictEqual } from 'node:util';
import type { Warning } from '../../shared/estimates';
import { warn } from '../../shared/presentation/warnings';
import type { Sensitivity } from '../../shared/sensitivity';
import type { EditionNumber } from '../../shared/settings';
import type { EditionInput, FittedAudit } from '../editions/edition';
import { EDITION_TABLE } from '../editions/editions';
import { once } from '../engines/figures/quantities';
import type { ReportProgress } from '../jobs/protocol';
import { immatureWarnings } from './labelling/follow-up';
import { outcomeRecords } from './labelling/outcome-records';
import { tallyWarnings } from './labelling/tally';
import { choicesOf, countLabels, leadsOf, unansweredCells, type AuditState } from './project/audit-state';
import { describeAudit } from './project/view';
import { progressOf } from './stages';

// The one path from a project's state to its figures, for the screen, the terminal, a report and its verification.

/** Plain data, which holds no row and so costs little to send to an engine. */
export interface AnalysisOrder extends EditionInput {
  edition: EditionNumber;
  /** Engines see only cells, so these say what is known of the record and of the file. */
  warnings: Record<'before' | 'after', Warning[]>;
}

export function analysisOrder(state: AuditState): AnalysisOrder {
  const { settings, binned, history } = state;
  const { population, tally, warnings } = describeAudit(state);
  const notes = history.imported?.source.layout.notes ?? [];
  return {
    edition: settings.edition,
    ...choicesOf(settings),
    samples: binned.ofEdition.map((binning) => ({
      pool: binning.pool,
      labels: countLabels(state, binning),
      leads: leadsOf(state),
    })),
    unanswered: unansweredCells(state, binned.ofEdition[0]),
    controlled: binned.controlled,
    waterfall: population.waterfall,
    ...outcomeRecords(state),
    warnings: {
      before: [...warnings, ...immatureWarnings(state), ...tallyWarnings(tally)],
      after: [...population.warnings, ...notes.map((note) => warn('layoutNote', { note }))],
    },
  };
}

export function analyse(
  { edition, warnings: _, ...input }: AnalysisOrder,
  report: ReportProgress,
): FittedAudit {
  return EDITION_TABLE[edition].analyse(input, progressOf('fit', report));
}

let latest: { order: AnalysisOrder; audit: FittedAudit } | undefined;

/** A process keeps its latest fit, so that the next tab of the results, and the report, are read from it. */
export function analyseOnce(order: AnalysisOrder, report: ReportProgress): FittedAudit {
  if (!latest || !isDeepStrictEqual(latest.order, order)) {
    // A posterior is large, so the old one goes before the new one is drawn.
    latest = undefined;
    const audit = analyse(order, report);
    let tried: Sensitivity | undefined;
    const sensitivity: FittedAudit['sensitivity'] = (onProgress) => (tried ??= audit.sensitivity(onProgress));
    latest = { order, audit: { ...audit, sensitivity, assessment: once(audit.assessment) } };
  }
  return latest.audit;
}

export function withProjectWarnings<Own extends { warnings: Warning[] }>(
  { warnings }: AnalysisOrder,
  figures: Own,
): Own {
  return { ...figures, warnings: [...warnings.before, ...figures.warnings, ...warnings.after] };
}
