import { settingsSchema } from '../../../shared/settings';
import { EDITION_2, RULES } from '../../../src-main/editions/edition-2';
import { binCases } from '../../../src-main/engines/binning';
import type { Cases, LabelCount } from '../../../src-main/engines/cases';

export interface EngineRun {
  cases: Cases;
  settings: unknown;
}

/** From cases to every figure of a report, with nothing of Node, so that a browser can run it too. */
export function figuresOf({ cases, settings }: EngineRun): string {
  const { analysis, plan, assessment, labelling } = settingsSchema.parse(settings);
  const { pool, cellOfRow } = binCases(cases, assessment.bins, RULES.binning);
  const labels = Array.from(cases.outcome).flatMap((outcome, row): LabelCount[] =>
    outcome < 0 ? [] : [{ cell: cellOfRow[row], outcome, origin: 'supplied', count: 1 }],
  );
  const question = labelling.question.task === 'fairness' ? null : labelling.question;
  const audit = EDITION_2.analyse({
    samples: [{ pool, labels }],
    unanswered: [],
    analysis,
    plan,
    assessment,
    question,
  });
  return JSON.stringify([
    audit.assessment(),
    ...(cases.kind === 'binary' ? [audit.results(), audit.sensitivity()] : []),
  ]);
}
