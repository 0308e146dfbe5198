import { SCORE_FIGURES, type PlannedFigure } from '../figures';
import type { AuditKind, BinaryMapping, Settings } from '../settings';

/** The part of a mapping from which sentences are made. */
export type Wording = Pick<BinaryMapping, 'event' | 'favourable' | 'auditKind'> &
  Partial<Pick<BinaryMapping, 'decision'>>;

interface Kind {
  name: string;
  /** For somebody choosing between the kinds. */
  purpose: string;
  person: string;
  people: string;
  /** Whether a lender's or a validator's fields are offered. */
  offers: Record<'lending' | 'risk', boolean>;
  planned(mapping: BinaryMapping): PlannedFigure[];
}

export const KINDS: Record<AuditKind, Kind> = {
  lending: {
    name: 'Lending examination',
    purpose: 'Who is approved, and on what terms.',
    person: 'applicant',
    people: 'applicants',
    offers: { lending: true, risk: false },
    planned: ({ outcome }) => (outcome ? ['favourableRate', 'fpr', 'fnr'] : ['favourableRate']),
  },
  risk: {
    name: 'Risk-tool validation',
    purpose: 'How well a score predicts, and whether it means the same for everyone.',
    person: 'person',
    people: 'people',
    offers: { lending: false, risk: true },
    planned: ({ score }) => ['favourableRate', 'fpr', 'fnr', ...(score ? SCORE_FIGURES : [])],
  },
  classifier: {
    name: 'Any classifier',
    purpose: 'How often a model is wrong, and for whom.',
    person: 'person',
    people: 'people',
    offers: { lending: true, risk: true },
    planned: () => ['favourableRate', 'accuracy', 'fpr', 'fnr'],
  },
};

export function kindOf({ auditKind = 'classifier' }: Pick<Wording, 'auditKind'>): Kind {
  return KINDS[auditKind];
}

/** A plan that is still its kind's own follows the kind. One that the auditor has chosen stays. */
export function withPlanOfKind(settings: Settings, before: Settings | null): Settings {
  const usual = ({ mapping }: Settings): PlannedFigure[] | null =>
    mapping.kind === 'binary' ? kindOf(mapping).planned(mapping) : null;
  if (before && String(usual(before)) !== String(before.plan.primaryFigures)) return settings;
  return {
    ...settings,
    plan: { ...settings.plan, primaryFigures: usual(settings) ?? settings.plan.primaryFigures },
  };
}

/** Of one side of the decision: what happened to people ("were denied"), the heading of their count, and its rate. */
export type DecisionWords = Record<'verb' | 'count' | 'rate' | 'ratio', string>;

/** A score alone denies nobody, so only a recorded decision is called an approval or a denial. */
export function decisionWords(side: 'favourable' | 'unfavourable', wording: Wording): DecisionWords {
  const words = (verb: string, count: string, noun: string): DecisionWords => ({
    verb,
    count,
    rate: `${noun} rate`,
    ratio: `${noun} ratio`,
  });
  const isGood = side === 'favourable';
  if (wording.auditKind === 'lending' && wording.decision)
    return isGood ? words('were approved', 'Approved', 'Approval') : words('were denied', 'Denied', 'Denial');
  if (wording.auditKind === 'lending')
    return isGood
      ? words('passed the cut-off', 'Passed', 'Pass')
      : words('failed the cut-off', 'Failed', 'Failure');
  if (wording.auditKind === 'risk')
    return isGood
      ? words('were rated lower risk', 'Rated lower risk', 'Lower-risk')
      : words('were rated higher risk', 'Rated higher risk', 'Higher-risk');
  const not = isGood === (wording.favourable === 'positive') ? '' : 'not ';
  const name = isGood ? 'Favourable' : 'Unfavourable';
  return words(
    wording.event === 'have the outcome'
      ? `received the ${side} prediction`
      : `were predicted ${not}to ${wording.event}`,
    name,
    name,
  );
}
