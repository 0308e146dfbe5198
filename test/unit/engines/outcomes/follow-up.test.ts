import { describe, expect, it } from 'vitest';
import { dayOf, type DayCount } from '../../../../src-main/engines/outcomes/calendar';
import { cohortsOf, immatureTail } from '../../../../src-main/engines/outcomes/follow-up';
import { Random } from '../../../../src-main/stats/random';
import { drawBinomial } from '../../../../src-main/stats/variates';

const START = dayOf(2020, 1, 1);

/** `rateAt` takes the share of the period that has passed. */
function daysOf(random: Random, days: number, each: number, rateAt: (time: number) => number): DayCount[] {
  return Array.from({ length: days }, (_, day) => ({
    day: START + day,
    rows: each,
    labelled: each,
    events: drawBinomial(random, each, rateAt(day / days)),
  }));
}

describe('the search for immature outcomes', () => {
  it('finds the day from which only events are known, even from 200 labels', () => {
    const days = daysOf(new Random(1), 200, 1, (time) => (time < 0.85 ? 0.36 : 1));
    const tail = immatureTail(days);
    expect(tail?.side).toBe('positive');
    expect(Math.abs((tail?.latest.cases ?? 0) - 30)).toBeLessThanOrEqual(3);
  });

  it('finds loans too young to have defaulted', () => {
    const days = daysOf(new Random(2), 300, 30, (time) => (time < 0.75 ? 0.08 : 0.003));
    expect(immatureTail(days)).toMatchObject({ side: 'negative', since: expect.stringMatching(/^2020-08/) });
  });

  it('keeps quiet where the rate is steady or only drifts, however rare the event', () => {
    const random = new Random(3);
    const rates = [0.005, 0.03, 0.1, 0.5, 0.97].flatMap((rate) => [
      () => rate,
      (time: number) => rate * (1 - time / 3),
    ]);
    const alarms = rates.flatMap((rateAt) =>
      Array.from({ length: 40 }, (_, run) => immatureTail(daysOf(random, 200, run % 2 ? 1 : 25, rateAt))),
    );
    expect(alarms.filter(Boolean)).toEqual([]);
  });
});

describe('cohorts', () => {
  it.each([
    [366, '2020-01', 12, 31],
    [367, '2020 Q1', 5, 91],
    [1461, '2020', 4, 366],
  ])('of %i days start with %s, and lose nobody', (span, name, count, rows) => {
    const cohorts = cohortsOf(
      daysOf(new Random(4), span, 1, () => 0.3),
      0.95,
    );
    expect(cohorts).toHaveLength(count);
    expect(cohorts[0]).toMatchObject({ name, rows });
    expect(cohorts.reduce((sum, cohort) => sum + cohort.rows, 0)).toBe(span);
  });

  it('have Jeffreys’s interval, and no rate without an outcome', () => {
    const [known, unknown] = cohortsOf(
      [
        { day: START, rows: 2000, labelled: 1722, events: 662 },
        { day: START + 40, rows: 5, labelled: 0, events: 0 },
      ],
      0.95,
    );
    // statsmodels: proportion_confint(662, 1722, method='jeffreys')
    expect([known.rate?.lower, known.rate?.upper]).toEqual([
      expect.closeTo(0.36167, 4),
      expect.closeTo(0.40759, 4),
    ]);
    expect(unknown.rate).toBeNull();
  });
});
