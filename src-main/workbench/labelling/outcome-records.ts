import type { AuditInput } from '../../engines/input';
import { countLabels, leadsOf, unansweredCells, type AuditState } from '../project/audit-state';
import { startDays } from './follow-up';
import { outcomeStates } from './outcome-states';
import { agreementIn } from './second-reading';

type Records = Pick<AuditInput, 'days' | 'agreement' | 'otherOutcomes'>;

/** What the engines need of the follow-up, the second reader and the other outcomes. Edition 1 has none of them. */
export function outcomeRecords(state: AuditState): Records {
  if (state.settings.edition < 2) return {};
  const recordOf = (own: AuditState): Records => ({ days: startDays(own), agreement: agreementIn(own) });
  const otherOutcomes = outcomeStates(state).flatMap((own) => {
    if (own.of === undefined) return [];
    const [binning] = own.binned.ofEdition;
    const [labels, unanswered] = [countLabels(own, binning), unansweredCells(own, binning)];
    return { name: own.of, labels, leads: leadsOf(own), unanswered, ...recordOf(own) };
  });
  return { ...recordOf(state), otherOutcomes };
}
