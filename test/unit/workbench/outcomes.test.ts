import { describe, expect, it } from 'vitest';
import { allStatements } from '../../../shared/presentation/findings';
import type { Results } from '../../../shared/results';
import type { BinaryMapping } from '../../../shared/settings';
import { Random } from '../../../src-main/stats/random';
import { evenhandIn } from '../../support/command-line';
import { startPretrialAudit } from '../../support/outcome-audit';
import { scratchFolder } from '../../support/scratch';
import { hasSharedData, sharedPath } from '../../support/shared-data';

const REARRESTED = { column: 'rearrested', positive: null };
const ABSENT = { name: 'absent', event: 'fail to appear', outcome: { column: 'appeared', positive: '0' } };
const UNREAD = { ...ABSENT, outcome: null };
const yesOrNo = (event: number | boolean): string => (event ? 'Yes' : 'No');
const messages = ({ warnings }: Pick<Results, 'warnings'>, code: string): string[] =>
  warnings.filter((warning) => warning.code === code).map(({ message }) => message);

describe('several outcomes', () => {
  it('each have the figures of an audit of their own, under one higher bar', async () => {
    const { results, amend, audit } = await startPretrialAudit({
      outcome: REARRESTED,
      otherOutcomes: [ABSENT],
    });
    const both = await results();
    const mapping = (await audit()).settings.mapping as BinaryMapping;
    await amend({ outcome: ABSENT.outcome, otherOutcomes: undefined });
    const alone = await results();
    const [other] = both.otherOutcomes ?? [];
    expect(other.overall).toEqual(alone.overall);
    expect(other.attributes[0].groups[1].metrics).toEqual(alone.attributes[0].groups[1].metrics);
    expect(other.attributes[0].groups[1].counts).not.toEqual(both.attributes[0].groups[1].counts);
    // The gap and the ratio of decisions once, and two rates for each outcome.
    expect([alone, both, other].map(({ firmLevel }) => firmLevel)).toEqual(
      [1 - 0.05 / 4, 1 - 0.05 / 6, 1 - 0.05 / 6].map((level) => expect.closeTo(level, 9)),
    );
    const statements = allStatements({ results: both, mapping });
    expect(statements).toHaveLength(6);
    expect(statements.find(({ figure }) => figure === 'False positive rate (absent)')?.sentence).toMatch(
      /^Among people who did not fail to appear/,
    );
  });

  it('share one list, on which a case stays open until each is answered', async () => {
    const { rows, exportList, bringBack, audit, results, workbench, project } = await startPretrialAudit({
      otherOutcomes: [UNREAD],
    });
    const list = await exportList(6);
    expect(Object.keys(list[0])).toEqual(['id', 'what to write', 'outcome', 'absent']);
    const cells = [
      ['Yes', 'No'],
      ['No', 'Yes'],
      ['Yes', ''],
      ['', 'No'],
      ['Not found', ''],
      ['Pending', 'Yes'],
    ];
    const review = await bringBack(
      list.map(({ id }, place) => ({ id, outcome: cells[place][0], absent: cells[place][1] })),
    );
    expect(review).toMatchObject({ notFound: 1, pending: 1, blank: 2 });
    expect((await audit()).tally).toMatchObject({
      open: 2,
      notFound: 1,
      pending: 1,
      byOutcome: [{ labelled: 3 }, { labelled: 4 }],
    });
    expect((await exportList(2)).map(({ outcome, absent }) => [outcome, absent])).toEqual([
      ['not needed', ''],
      ['', 'not needed'],
    ]);

    const [{ row, asks }] = await workbench.call('labels.next', { project, count: 1 });
    expect([rows[row].id, asks]).toEqual([list[2].id, ['absent']]);
    await workbench.call('labels.record', { project, row, of: 'absent', outcome: 'positive' });
    const figures = await results();
    expect([figures.labelled, figures.otherOutcomes?.[0].labelled]).toEqual([3, 5]);
    expect(messages(figures, 'immature-outcomes')).toEqual([expect.stringMatching(/pending for 1 case/)]);
  });

  it('keep the queue open for an outcome with no column, until its last case', async () => {
    const { rows, exportList, bringBack, results } = await startPretrialAudit(
      { outcome: REARRESTED, otherOutcomes: [UNREAD] },
      40,
    );
    expect((await results()).openVerdicts).toBe(2);
    const list = await exportList(100);
    expect(list.map(({ id }) => id).sort()).toEqual(rows.map(({ id }) => id).sort());
    await bringBack(rows.map(({ id, appeared }) => ({ id, absent: yesOrNo(!appeared) })));
    expect(await results()).toMatchObject({ openVerdicts: 0, otherOutcomes: [{ labelled: 40 }] });
  });

  it('end with every case answered once, in whatever order answers are given and taken back', async () => {
    const random = new Random(8);
    // Only the events of the other outcome come with the file, so the two lack different cases.
    const { workbench, project, audit } = await startPretrialAudit(
      { otherOutcomes: [ABSENT], missingIn: [{ column: 'appeared', value: '1' }] },
      16,
    );
    const wanted = 32 - ((await audit()).population.binary?.otherOutcomes?.[0].supplied ?? NaN);
    let standing = 0;
    for (;;) {
      const cases = await workbench.call('labels.next', { project, count: 1 + random.integer(4) });
      if (cases.length === 0) break;
      const { row, asks = [] } = cases[random.integer(cases.length)];
      const of = asks[random.integer(asks.length)] ?? undefined;
      await workbench.call('labels.record', { project, row, of, outcome: 'negative' });
      if (random.uniform() < 0.2)
        await workbench.call('labels.correct', { project, row, of, outcome: null, reason: 'A slip' });
      else standing++;
    }
    expect(standing).toBe(wanted);
    expect((await audit()).tally).toMatchObject({
      open: 0,
      available: 0,
      byOutcome: [{ labelled: 16 }, { labelled: wanted - 16 }],
    });
  });

  it('never give one outcome’s labels a new meaning in silence', async () => {
    const { exportList, bringBack, amend, audit, results } = await startPretrialAudit({
      otherOutcomes: [UNREAD],
    });
    await bringBack((await exportList(3)).map(({ id }) => ({ id, outcome: 'Yes', absent: 'Yes' })));
    const events = async () => {
      const main = await results();
      return [main, ...(main.otherOutcomes ?? [])].map(({ attributes }) =>
        attributes[0].groups.reduce((sum, { counts }) => sum + counts.tp + counts.fn, 0),
      );
    };
    const reworded = { otherOutcomes: [{ ...UNREAD, event: 'appear' }] };
    await expect(amend(reworded)).rejects.toMatchObject({ details: { setting: 'meaning' } });
    await amend(reworded, 'opposite');
    expect(await events()).toEqual([3, 0]);
    await amend({ otherOutcomes: undefined });
    await amend({ otherOutcomes: [{ ...UNREAD, event: 'abscond' }] });
    expect((await audit()).tally).toMatchObject({ open: 3, byOutcome: [{ labelled: 3 }, { labelled: 0 }] });
    await amend({ otherOutcomes: [{ ...UNREAD, name: 'present', event: 'appear' }] });
    expect((await audit()).tally).toMatchObject({ open: 0, byOutcome: [{ labelled: 3 }, { labelled: 3 }] });
    await expect(amend({ otherOutcomes: [{ ...UNREAD, name: 'Outcome' }] })).rejects.toThrow(/Rename one/);
  });
});

describe('immature outcomes', () => {
  it('are noticed in the labels alone, and not once a window has set them aside', async () => {
    const { rows, exportList, bringBack, amend, results } = await startPretrialAudit({});
    const asked = new Set((await exportList(150)).map(({ id }) => id));
    await bringBack(
      rows
        .filter(({ id }) => asked.has(id))
        .map(({ id, rearrested }) => ({ id, outcome: yesOrNo(rearrested) })),
    );
    expect(messages(await results(), 'immature-outcomes')).toEqual([
      expect.stringMatching(/“screened” on or after .* 2021, all are the event/),
    ]);
    await amend({ followUp: { started: 'screened', windowDays: 101, asOf: '2021-05-15' } });
    const windowed = await results();
    expect([windowed.excluded, messages(windowed, 'immature-outcomes')]).toEqual([80, []]);
    expect(windowed.cohorts?.reduce((sum, { labelled }) => sum + labelled, 0)).toBe(windowed.labelled);
  });

  it.skipIf(!hasSharedData)('in COMPAS are 998, and violent rearrest has figures of its own', () => {
    const audit = (flags: string): Results =>
      evenhandIn(scratchFolder())(
        'audit',
        sharedPath('data/fairness/compas-proxied.csv'),
        ...`--score decile --threshold 5 --outcome rearrested --favourable negative --group sex --json ${flags}`.split(
          ' ',
        ),
      ).json();
    const events = ({ attributes }: Pick<Results, 'attributes'>): number =>
      attributes[0].groups.reduce((sum, { counts }) => sum + counts.tp + counts.fn, 0);
    const whole = audit('--also-outcome violent=violent_rearrest');
    const [violent] = whole.otherOutcomes ?? [];
    expect([events(violent), violent.overall?.auc?.mean]).toEqual([819, expect.closeTo(0.6505, 4)]);
    expect(messages(whole, 'immature-outcomes')).toEqual([
      expect.stringMatching(/^Of the 998 known outcomes/),
    ]);
    const followed = audit('--started screened --window-days 730 --as-of 2016-03-31');
    expect([followed.excluded, events(whole) - events(followed)]).toEqual([998, 998]);
    expect([whole, followed].map((each) => events(each) / each.rows)).toEqual([
      expect.closeTo(0.4507, 4),
      expect.closeTo(0.3625, 4),
    ]);
  });
});

describe('a request list', () => {
  it('names an answer that is none, and a "not found" against a label', async () => {
    const { exportList, bringBack } = await startPretrialAudit({});
    const ids = (await exportList(4)).map(({ id }) => id);
    await bringBack([{ id: ids[0], outcome: 'yes' }]);
    const review = await bringBack(
      ['not found', 'missing', '?', ''].map((outcome, place) => ({ id: ids[place], outcome })),
    );
    expect(review).toMatchObject({ blank: 1, unchanged: 0, notFound: 0, problemCount: 0 });
    expect(review.passedOver.map(({ id, problem }) => `${id} ${problem}`)).toEqual([
      `${ids[0]} It is marked "not found", but is recorded as "positive", which stands.`,
      expect.stringContaining(`${ids[1]} "missing" is no answer`),
      expect.stringContaining(`${ids[2]} "?" is no answer`),
    ]);
  });
});
