import { describe, expect, it } from 'vitest';
import { isoDate } from '../../../src-main/engines/outcomes/calendar';
import { parseStart } from '../../../src-main/importing/follow-up/start-dates';
import { readTimelines } from '../../../src-main/importing/follow-up/timelines';
import { binarySettings, failureOf, mapBinary, sourceOf } from '../../support/tables';

function follow(started: string[], windowDays = 366, asOf = '2021-01-01') {
  const source = sourceOf({
    started,
    score: started.map((_, row) => (row % 2 ? 0.9 : 0.1)),
    event: started.map(() => 1),
  });
  return mapBinary(source, {
    outcome: { column: 'event' },
    followUp: { started: 'started', windowDays, asOf },
  });
}

describe('a follow-up window', () => {
  it('keeps a case whose window ends on the day of the draw, and sets later ones aside though they had the event', () => {
    const { cases, summary } = follow([
      '2019-06-30',
      '2020-01-01 23:59',
      '2020-01-02',
      '2021-01-01',
      '2021-01-02',
      '',
    ]);
    expect([...cases.outcome]).toEqual([1, 1, -1, -1, -1, -1]);
    expect(summary.waterfall.slice(1, -1).map(({ label, rows }) => [label, rows])).toEqual([
      ['No start date', 1],
      ['Starts after the data was drawn', 1],
      ['Follow-up had not ended', 2],
    ]);
    expect(summary.warnings.find(({ code }) => code === 'dates-after-draw')?.message).toMatch(
      /In 1 row, .* after 1 January 2021/,
    );
  });

  it.each([
    [['2019-01-05', '2019-02-30'], /line 3 .* "2019-02-30", which cannot be read as a date/],
    [['43466', '43467'], /line 2 .* day counts/],
    [['01/02/2019', '03/04/2019'], /whether the day or the month comes first/],
    [['2020-12-01', '2020-12-02'], /no case's follow-up had ended. Check the day/],
    [['2021-12-01'], /no date that lies 366 days or more before 2021-01-01/],
  ])('refuses %j', (dates, message) => {
    expect(failureOf(() => follow(dates)).message).toMatch(message);
  });

  it('lets one date settle the order of the rest', () => {
    expect([...follow(['01/02/2020', '12/25/2019']).cases.outcome]).toEqual([-1, 1]);
  });

  it.each([
    ['20151231', '2015-12-31'],
    ['201512', '2015-12-01'],
    ['Dec-2015', '2015-12-01'],
    ['12/2015', '2015-12-01'],
    ['8/14/13', '2013-08-14'],
    ['14-Aug-98', '1998-08-14'],
    ['2016-02-29T10:00:00Z', '2016-02-29'],
  ])('reads %s', (text, day) => {
    expect(isoDate(parseStart(text, 'month-first'))).toBe(day);
  });
});

it('unasked, searches only the dates that could be starts, and none in edition 1', () => {
  const dates = ['2020-01-05', '2020-02-06 09:30', '2020-03-07', '2020-04-08'];
  const source = sourceOf({
    id: [201901, 201902, 201913, 201914],
    opened: dates,
    date_of_birth: dates,
    arrested: ['', '2020-05-01', '', ''],
    unsure: ['01/02/2020', '02/03/2020', '03/04/2020', '04/05/2020'],
  });
  const searched = (edition: 1 | 2) =>
    readTimelines(source, binarySettings({}, { edition }), new Int32Array(4)).map(({ column }) => column);
  expect([searched(1), searched(2)]).toEqual([[], ['opened']]);
});
