import type { Answer, Assessment, ComparisonResult } from '../../shared/assessment';
import type { Evidence } from '../../shared/report';
import type { Results } from '../../shared/results';
import type { Sensitivity } from '../../shared/sensitivity';
import type { ClassQuestion, Comparison } from '../../shared/settings';
import type { Binned, Cases, Progress } from '../engines/cases';
import type { AuditInput, Choices, Sample } from '../engines/input';

export interface EditionInput
  extends Choices, Pick<AuditInput, 'controlled' | 'waterfall' | 'days' | 'agreement' | 'otherOutcomes'> {
  /** One for each of the edition's own binnings, in their order. */
  samples: Sample<unknown>[];
  /** The cell, in the first binning, of each case that was asked for and has no label. */
  unanswered: number[];
}

/** One audit's figures. Each part is worked out when it is first asked for, and `results` needs two outcomes. */
export interface FittedAudit {
  results(): Results;
  sensitivity(onProgress?: Progress): Sensitivity;
  assessment(): Assessment;
  answer(question: ClassQuestion): Answer;
  compare(comparison: Comparison): ComparisonResult;
}

export type Figures = Pick<Evidence, 'results' | 'sensitivity' | 'assessment'>;

/** All that decides a figure, from the cases onwards. Once released, an edition never changes. */
export interface Edition {
  /** Left out by the newest edition, whose cells the queue has already. */
  bin?(cases: Cases, bins: number): Binned<unknown>[];
  analyse(input: EditionInput, onProgress?: Progress): FittedAudit;
  /** For an edition whose digits depend on the machine: the figures nearest to those `stated` that those `found` allow. */
  reconcile?(input: EditionInput, found: Figures, stated: Figures): Figures;
}
