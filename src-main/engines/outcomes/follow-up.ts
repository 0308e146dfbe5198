import type { Cohort } from '../../../shared/outcomes';
import { Beta } from '../../stats/beta';
import { log } from '../../stats/elementary';
import { isoDate, type DayCount } from './calendar';

type Count = Omit<DayCount, 'day'>;

const MOST_COHORTS = 12;

/** From the finest to the coarsest. */
const PERIODS: ((date: string) => string)[] = [
  (date) => date.slice(0, 7),
  (date) => `${date.slice(0, 4)} Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`,
  (date) => date.slice(0, 4),
];

function total(counts: readonly Count[]): Count {
  const sum = (key: keyof Count): number => counts.reduce((all, count) => all + count[key], 0);
  return { rows: sum('rows'), labelled: sum('labelled'), events: sum('events') };
}

/** `days` rise. Each rate is the counted one, with Jeffreys's interval. */
export function cohortsOf(days: readonly DayCount[], level: number): Cohort[] {
  const dates = days.map(({ day }) => isoDate(day));
  const namings = PERIODS.map((nameOf) => dates.map(nameOf));
  const names = namings.find((each) => new Set(each).size <= MOST_COHORTS) ?? namings[namings.length - 1];
  return [...new Set(names)].map((name) => {
    const count = total(days.slice(names.indexOf(name), names.lastIndexOf(name) + 1));
    return {
      name,
      ...count,
      rate: count.labelled > 0 ? countedShare(count.events, count.labelled, level) : null,
    };
  });
}

export function countedShare(hits: number, of: number, level: number): NonNullable<Cohort['rate']> {
  const { lower, upper } = new Beta(hits + 0.5, of - hits + 0.5).estimate(level);
  return { mean: hits / of, lower: hits === 0 ? 0 : lower, upper: hits === of ? 1 : upper };
}

const IMMATURE = {
  /** Of the latest cases, no more than this share have the other outcome, */
  nearlyAll: 0.05,
  /** and it is this many times as common among the earlier ones. */
  contrast: 4,
  /** The log likelihood ratio of two rates against one. Every day is tried, so the bar is high. */
  evidence: 10,
  /** Of the known outcomes, on each side of the day. */
  least: { cases: 10, share: 0.01 },
};

export interface ImmatureTail {
  /** The first day of the latest cases. */
  since: string;
  side: 'positive' | 'negative';
  /** Known outcomes, and those of them on that side. */
  latest: { cases: number; alike: number };
  earlier: { cases: number; alike: number };
  evidence: number;
}

function logLikelihood(events: number, cases: number): number {
  return [events, cases - events].reduce(
    (sum, count) => (count > 0 ? sum + count * log(count / cases) : sum),
    0,
  );
}

/** The day from which nearly all cases have one outcome, as they do when only one of the two can be known early. */
export function immatureTail(days: readonly DayCount[]): ImmatureTail | null {
  const all = total(days);
  const least = Math.max(IMMATURE.least.cases, IMMATURE.least.share * all.labelled);
  let best: ImmatureTail | null = null;
  let [cases, events] = [0, 0];
  for (const count of days.filter(({ labelled }) => labelled > 0).reverse()) {
    cases += count.labelled;
    events += count.events;
    const [before, eventsBefore] = [all.labelled - cases, all.events - events];
    if (Math.min(cases, before) < least) continue;
    const side = 2 * events > cases ? 'positive' : 'negative';
    const [latest, earlier] = [
      { cases, alike: side === 'positive' ? events : cases - events },
      { cases: before, alike: side === 'positive' ? eventsBefore : before - eventsBefore },
    ];
    const [rare, usual] = [latest, earlier].map((part) => 1 - part.alike / part.cases);
    if (rare > IMMATURE.nearlyAll || IMMATURE.contrast * rare > usual) continue;
    const evidence =
      logLikelihood(events, cases) +
      logLikelihood(eventsBefore, before) -
      logLikelihood(all.events, all.labelled);
    if (evidence > (best?.evidence ?? IMMATURE.evidence))
      best = { since: isoDate(count.day), side, latest, earlier, evidence };
  }
  return best;
}
