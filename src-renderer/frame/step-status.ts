import { countOf, formatCount } from '../../shared/format';
import { labelCounts } from '../../shared/presentation/label-tally';
import type { ProjectView } from '../../shared/project';
import type { Step } from '../state';

export interface StepStatus {
  state: 'locked' | 'open' | 'done';
  /** A few words on where the step stands. */
  summary: string;
}

export function stepStatuses({ audit }: ProjectView): Record<Step, StepStatus> {
  const locked: StepStatus = { state: 'locked', summary: audit ? 'After the plan' : 'After import' };
  const later = { groups: locked, plan: locked, label: locked, results: locked, report: locked };
  if (!audit) return { ...later, import: { state: 'open', summary: 'Map the columns' } };

  const { settings, population, plan } = audit;
  const attributes = settings.attributes.length;
  const mapped: Pick<Record<Step, StepStatus>, 'import' | 'groups'> = {
    import: { state: 'done', summary: countOf(population.read, 'row') },
    groups:
      attributes > 0
        ? { state: 'done', summary: countOf(attributes, 'attribute') }
        : { state: plan.fixed ? 'done' : 'open', summary: 'None chosen' },
  };
  if (!plan.fixed) return { ...later, ...mapped, plan: { state: 'open', summary: 'Not yet recorded' } };

  const { collected, known, askable, unspent, areWanted } = labelCounts(audit);
  const budget = settings.plan.labelBudget;
  const progress =
    unspent < 0 ? countOf(collected, 'label') : `${formatCount(collected)} of ${formatCount(budget)}`;
  return {
    ...mapped,
    plan: {
      state: 'done',
      summary: plan.amendments.length > 0 ? countOf(plan.amendments.length, 'amendment') : 'Recorded',
    },
    label: {
      state: !areWanted || askable === 0 || unspent <= 0 ? 'done' : 'open',
      summary: askable === 0 ? 'None left' : areWanted ? progress : 'Not needed',
    },
    results: { state: 'open', summary: areWanted || known > 0 ? `From ${countOf(known, 'label')}` : 'Ready' },
    report: { state: 'open', summary: 'Write and sign' },
  };
}
