import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import type { Answer, LabelTally } from '../../../shared/trail';
import { fisherExact } from '../../stats/fisher-exact';
import { countLabels, type AuditState } from '../project/audit-state';
import { availableCases, barredPrediction, openRows } from './eligibility';

type Counts = Omit<LabelTally['byGroup'][number]['groups'][number], 'name'>;

function sum(parts: readonly Counts[]): Counts {
  const total = { requested: 0, labelled: 0, notFound: 0, skipped: 0 };
  for (const key of Object.keys(total) as (keyof Counts)[]) for (const part of parts) total[key] += part[key];
  return total;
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

  const byProfile = Array.from({ length: pool.population.profiles }, () => sum([]));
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

/** Labelling at the keyboard always leaves a case or two open. */
const FEWEST_UNANSWERED = 5;
const UNANSWERED_SHARE = 0.05;

/** Doubts for whoever reads the figures. They name groups of open cases, so a labeller's screen does not show them. */
export function tallyWarnings(tally: LabelTally): Warning[] {
  return [
    unanswered(tally),
    tally.overruling > 0 ? warn('overruled', { cases: tally.overruling }) : null,
  ].filter((warning) => warning !== null);
}

/** Withholding awkward answers biases the figures just as choosing the cases would. */
function unanswered(tally: LabelTally): Warning | null {
  const { random, chosen, open, notFound, skipped, leftOut, byGroup } = tally;
  const [labelled, missing] = [random + chosen, open + skipped + leftOut];
  const asked = labelled + notFound + missing;
  if (labelled === 0 || missing < FEWEST_UNANSWERED || missing <= UNANSWERED_SHARE * asked) return null;
  const most = byGroup
    .flatMap(({ attribute, groups }) =>
      groups.map(({ name, requested, labelled, notFound }) => ({
        attribute,
        group: name,
        asked: requested,
        missing: requested - labelled - notFound,
      })),
    )
    .sort((a, b) => b.missing - a.missing)
    .at(0);
  return warn('unanswered', { missing, asked, most: most?.missing ? most : null });
}

const FALSE_ALARM_RATE = 0.05;

/** Each group against all the rest, by Fisher's exact test with Bonferroni's allowance for the number of groups. */
export function notFoundWarnings({ byGroup }: LabelTally): Warning[] {
  return byGroup.flatMap(({ attribute, groups }) => {
    const counts = groups
      .map(({ name, labelled, notFound, skipped }) => ({
        group: name,
        lost: notFound,
        sought: notFound + labelled + skipped,
      }))
      .filter(({ sought }) => sought > 0);
    const allLost = counts.reduce((total, { lost }) => total + lost, 0);
    const allSought = counts.reduce((total, { sought }) => total + sought, 0);
    // With two groups, both tests are the same one.
    const tests = counts.length === 2 ? 1 : counts.length;
    return counts.flatMap(({ group, lost, sought }): Warning[] => {
      const [otherLost, otherSought] = [allLost - lost, allSought - sought];
      const losesMore = lost * otherSought > otherLost * sought;
      if (!losesMore || fisherExact(lost, sought, otherLost, otherSought) >= FALSE_ALARM_RATE / tests)
        return [];
      return [warn('notFoundDiffers', { attribute, group, lost, sought, otherLost, otherSought })];
    });
  });
}
