import type { Warning } from '../../../shared/estimates';
import type { Evidence } from '../../../shared/report';
import type { Settings } from '../../../shared/settings';
import type { Amendment } from '../../../shared/trail';
import { describeChanges } from './amendments';

type Change = Omit<Amendment, 'changes'> & Record<'before' | 'after', Settings>;

function released(warnings: readonly Warning[]): object[] {
  return warnings.map(({ code, message }) => ({ code, message }));
}

function unstamped<Own extends { edition: number }>({ edition, ...rest }: Own): object {
  // No report of format 1 was computed by another edition, so one that claims to be keeps the key that gives it away.
  return edition === 1 ? rest : { ...rest, edition };
}

/** The evidence as the first release wrote it, given every change of settings since the plan was fixed. */
export function asFormat1(evidence: Evidence, changes: readonly Change[]): object {
  const { settings, plan, population, warnings, results, assessment } = evidence;
  const amendments = changes
    .map(({ entry, at, actor, reason, labels, before, after }) => ({
      entry,
      at,
      actor,
      reason,
      labels,
      changes: describeChanges(before, after),
    }))
    .filter((amendment) => amendment.changes.length > 0);
  return unstamped({
    ...evidence,
    format: 1,
    settings: unstamped(settings),
    plan: { fixed: plan.fixed && { ...plan.fixed, settings: unstamped(plan.fixed.settings) }, amendments },
    population: { ...population, warnings: released(population.warnings) },
    warnings: released([...new Map(warnings.map((warning) => [warning.message, warning])).values()]),
    results: results && unstamped({ ...results, warnings: released(results.warnings) }),
    assessment:
      assessment &&
      unstamped({
        ...assessment,
        warnings: released(assessment.warnings.filter(({ code }) => code !== 'score-direction')),
      }),
  });
}
