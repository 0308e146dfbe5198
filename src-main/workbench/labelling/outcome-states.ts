import { outcomeNames, settingsFor, type OutcomeName } from '../../../shared/outcomes';
import type { Answer } from '../../../shared/trail';
import type { AuditState } from '../project/audit-state';
import type { Ledger } from '../project/ledger';

/** The project as each outcome alone would have it, the main one first. All share the cells and the requests. */
export function outcomeStates(state: AuditState): AuditState[] {
  const { settings, binned } = state;
  return outcomeNames(settings.mapping).map((of, place) =>
    place === 0
      ? state
      : {
          ...state,
          of,
          settings: settingsFor(settings, of),
          binned: { ...binned, ...binned.otherOutcomes[place - 1] },
        },
  );
}

export function ledgerOf({ history, of }: AuditState): Ledger {
  return history.ledgerOf(of);
}

/** To spread into an answer, which names only an outcome other than the main one. */
export function naming(of: OutcomeName): Pick<Answer, 'of'> {
  return of === undefined ? {} : { of };
}
