import type { Answer, LabelTally } from '../../../shared/trail';
import { countLabels, type AuditState } from '../project/audit-state';
import { availableCases, barredPrediction, openRows } from './eligibility';

type Counts = Omit<LabelTally['byGroup'][number]['groups'][number], 'name'>;

const noCounts = (): Counts => ({ requested: 0, labelled: 0, notFound: 0, skipped: 0 });

function sum(counts: readonly Counts[]): Counts {
  return counts.reduce(
    (total, { requested, labelled, notFound, skipped }) => ({
      requested: total.requested + requested,
      labelled: total.labelled + labelled,
      notFound: total.notFound + notFound,
      skipped: total.skipped + skipped,
    }),
    noCounts(),
  );
}

function overrules({ binned }: AuditState, answer: Answer): boolean {
  const supplied = binned.suppliedOutcome[answer.row];
  return 'outcome' in answer && supplied >= 0 && binned.pool.classes[supplied] !== answer.outcome;
}

/** Counts analysed rows only. By group, it counts the cases that were asked for and what became of them. */
export function tallyLabels(state: AuditState): LabelTally {
  const { history, binned } = state;
  const { pool, cellOfRow } = binned;

  const origins = { supplied: 0, random: 0, chosen: 0 };
  for (const { origin, count } of countLabels(state, binned)) origins[origin] += count;

  const byProfile = Array.from({ length: pool.population.profiles }, noCounts);
  for (const row of history.requests.keys()) {
    if (cellOfRow[row] < 0) continue;
    const counts = byProfile[pool.cells[cellOfRow[row]].profile];
    const answer = history.answers.get(row)?.answer;
    counts.requested++;
    if (answer)
      counts['outcome' in answer ? 'labelled' : answer.skipped === 'not-found' ? 'notFound' : 'skipped']++;
  }

  const barred = barredPrediction(state);
  const { notFound, skipped } = sum(byProfile);
  return {
    ...origins,
    open: openRows(state, barred).length,
    notFound,
    skipped,
    undone: history.undone,
    leftOut: [...new Set([...history.requests.keys(), ...history.answers.keys()])].filter(
      (row) => cellOfRow[row] < 0,
    ).length,
    overruling: [...history.answers.values()].filter(({ answer }) => overrules(state, answer)).length,
    available: availableCases(state, barred).reduce((total, cases) => total + cases, 0),
    byGroup: pool.population.partitions
      .filter(({ parts }) => parts.length === 1)
      .map(({ name, groups, groupOfProfile }) => ({
        attribute: name,
        groups: groups.map((groupName, group) => ({
          name: groupName,
          ...sum(byProfile.filter((_, profile) => groupOfProfile[profile] === group)),
        })),
      })),
  };
}
