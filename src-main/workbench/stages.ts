import type { Progress } from '../engines/cases';
import type { ReportProgress } from '../jobs/protocol';

const STAGES = {
  fit: 'Estimating the figures',
  sensitivity: 'Trying other choices',
  forecast: 'Forecasting',
  replay: 'Replaying',
  report: 'Writing the report',
};

/** Engines know how far along they are, but not what to call their work. */
export function progressOf(stage: keyof typeof STAGES, report: ReportProgress): Progress {
  return (share) => report({ stage: STAGES[stage], share });
}
