import type { Warning } from '../../../shared/estimates';
import { warn } from '../../../shared/presentation/warnings';
import type { LabelTally } from '../../../shared/trail';
import { countOrigins } from '../../engines/tallies';
import { fisherExact } from '../../stats/fisher-exact';
import { countLabels, type AuditState } from '../project/audit-state';
import { isLost, labelOf, skipOf } from '../project/ledger';
import { availableCases, barredPrediction, openRows, touchedRows } from './eligibility';
import { ledgerOf, naming, outcomeStates } from './outcome-states';
import { agreementIn, secondReadingOf } from './second-reading';

type Counts = Omit<LabelTally['byGroup'][number]['groups'][number], 'name'>;

function sum(parts: readonly Counts[]): Counts {
  const total = { requested: 0, labelled: 0, notFound: 0, skipped: 0 };
  for (const key of Object.keys(total) as (keyof Counts)[]) for (const part of parts) total[key] += part[key];
  return total;
}

function countOverruling(state: AuditState): number {
  const { suppliedOutcome, pool } = state.binned;
  return [...ledgerOf(state).answers].filter(([row, standing]) => {
    const label = labelOf(standing);
    return label !== null && suppliedOutcome[row] >= 0 && pool.classes[suppliedOutcome[row]] !== label;
  }).length;
}

function answersOf(state: AuditState): NonNullable<LabelTally['byOutcome']>[number] {
  const given = [...ledgerOf(state).answers.values()].filter(
    ({ answer }) => state.binned.cellOfRow[answer.row] >= 0,
  );
  const labelled = given.filter((standing) => labelOf(standing) !== null).length;
  return { ...naming(state.of), labelled, skipped: given.length - labelled };
}

function secondReadingTally(outcomes: readonly AuditState[]): Pick<LabelTally, 'secondReading'> {
  if (outcomes.every((own) => ledgerOf(own).firstReadings.size === 0)) return {};
  const { drawn, open, due } = secondReadingOf(outcomes[0]);
  const agreements = outcomes.flatMap((own) => {
    const agreement = agreementIn(own);
    return agreement ? { ...naming(own.of), ...agreement } : [];
  });
  return { secondReading: { drawn, open: open.length, due, agreements } };
}

/**
 * Counts analysed rows only. By group, it counts the cases that were asked for and what became of them. A case is
 * labelled once any of its outcomes is, since a budget is spent on fetching files.
 */
export function tallyLabels(state: AuditState): LabelTally {
  const { history, binned } = state;
  const { pool, cellOfRow } = binned;
  const outcomes = outcomeStates(state);

  const origins = { supplied: countOrigins(countLabels(state, binned)).supplied, random: 0, chosen: 0 };
  const byProfile = Array.from({ length: pool.population.profiles }, () => sum([]));
  let pending = 0;
  for (const [row, origin] of history.requests) {
    if (cellOfRow[row] < 0) continue;
    const counts = byProfile[pool.cells[cellOfRow[row]].profile];
    const given = outcomes.flatMap((own) => ledgerOf(own).answers.get(row) ?? []);
    counts.requested++;
    if (given.some((standing) => labelOf(standing) !== null)) {
      counts.labelled++;
      origins[origin]++;
    } else if (given.length > 0) counts[given.some(isLost) ? 'notFound' : 'skipped']++;
    if (given.some((standing) => skipOf(standing) === 'pending')) pending++;
  }

  const barred = barredPrediction(state);
  const { notFound, skipped } = sum(byProfile);
  return {
    ...origins,
    open: openRows(state, barred).length,
    notFound,
    skipped,
    ...(pending > 0 && { pending }),
    undone: history.undone,
    leftOut: [...touchedRows(outcomes)].filter((row) => cellOfRow[row] < 0).length,
    overruling: outcomes.reduce((total, own) => total + countOverruling(own), 0),
    ...(outcomes.length > 1 && { byOutcome: outcomes.map(answersOf) }),
    ...secondReadingTally(outcomes),
    available: state.settings.mapping.frequency
      ? 0
      : availableCases(state, barred).reduce((total, cases) => total + cases, 0),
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
    tally.pending ? warn('pending', { cases: tally.pending }) : null,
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
