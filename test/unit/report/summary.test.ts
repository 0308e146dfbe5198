import { describe, expect, it } from 'vitest';
import { worthSentence } from '../../../shared/presentation/cross-check';
import { groupSummary } from '../../../shared/presentation/summary';
import type { Evidence } from '../../../shared/report';
import type { SettingsInput } from '../../../shared/settings';
import { evidenceOf, loanRows, loanSettings, type People } from '../../support/evidence';

function summaryOf({ results, settings: { mapping } }: Evidence) {
  if (!results || mapping.kind !== 'binary') throw new Error('The audit is not of groups');
  return groupSummary({ results, mapping });
}

/** So many people, of whom so many are refused, with no outcomes. */
function decided(group: string, people: number, refused: number): People[] {
  return [
    [group, 0.8, 0, 0, refused],
    [group, 0.2, 0, 0, people - refused],
  ];
}

const DECISIONS_ONLY = { plan: { primaryFigures: ['favourableRate'] } } satisfies Partial<SettingsInput>;

describe('the summary', () => {
  it('puts harm before advantage and many people before few, and counts them', async () => {
    const people = [
      decided('Reference', 1000, 300),
      decided('Favoured', 2000, 100),
      decided('Few', 100, 90),
      decided('Many', 1000, 600),
    ].flat();
    const summary = summaryOf(await evidenceOf(loanRows(people), loanSettings('Reference', DECISIONS_ONLY)));
    expect(summary.findings.map(({ standing, text }) => [standing, /“(\w+)”/.exec(text)?.[1]])).toEqual([
      ['adverse', 'Many'],
      ['adverse', 'Few'],
      ['favourable', 'Favoured'],
    ]);
    expect(summary.affected).toMatch(/Of the 1,000 people in “Many”, about 300 more .* “Few” is 60\./);
    const rows = summary.chart?.form === 'intervals' ? summary.chart.rows : [];
    expect(rows.map(({ label, marker, note }) => [label, marker, note])).toEqual([
      ['Reference', undefined, 'Reference'],
      ['Favoured', 'favour', 'Advantage, firm'],
      ['Many', 'alert', 'Adverse gap, firm'],
      ['Few', 'alert', 'Adverse gap, firm'],
    ]);
  });

  it('gives an intersection a place only for a harm that its parts hide', async () => {
    // B is refused more throughout. C is refused as often as A, but only because its two halves cancel.
    const cells = { 'A m': 150, 'A f': 150, 'B m': 300, 'B f': 300, 'C m': 20, 'C f': 280 };
    const rows = loanRows(
      Object.entries(cells).flatMap(([cell, refused]) => decided(cell, 500, refused)),
    ).map((row) => ({ ...row, group: String(row.group)[0], sex: String(row.group)[2] }));
    const attributes = [
      { name: 'group', column: 'group', reference: 'A' },
      { name: 'sex', column: 'sex', reference: 'f' },
    ];
    const settings = loanSettings('A', { ...DECISIONS_ONLY, attributes, intersections: [['group', 'sex']] });
    const { findings } = summaryOf(await evidenceOf(rows, settings));
    const harmed = findings.filter(({ standing }) => standing === 'adverse');
    expect(harmed.map(({ text }) => /“(.+?)”/.exec(text)?.[1])).toEqual(['B', 'C × f']);
  });

  it('gives equal predictive values as the other side of unequal errors', async () => {
    const people: People[] = [
      ['North', 0.2, 200, 1200],
      ['North', 0.8, 360, 240],
      ['South', 0.2, 100, 500],
      ['South', 0.8, 840, 560],
    ];
    const summary = summaryOf(await evidenceOf(loanRows(people), loanSettings('North')));
    expect(summary.otherSide).toContain('60.0% in “South” and 60.0% in “North” did default');
    expect(summary.limit).toContain('Recorded outcomes are taken as true');
    const lenient = summary.findings.filter(({ text }) =>
      text.endsWith('That error is in a person’s favour.'),
    );
    expect(lenient.map(({ standing, subject }) => [standing, subject])).toEqual([
      ['adverse', 'False negative rate, by group'],
    ]);
  });

  it('says what provisional means where it shows such a verdict', async () => {
    const basisOf = async (refused: number) => {
      const rows = loanRows([...decided('North', 200, 60), ...decided('South', 200, refused)]);
      return summaryOf(await evidenceOf(rows, loanSettings('North', DECISIONS_ONLY))).basis;
    };
    expect(await basisOf(88)).toContain('A provisional verdict has a probability of at least 95%');
    expect(await basisOf(160)).not.toContain('provisional');
  });

  it('lets no model come out clean through a narrow plan, or through edition 1’s lack of ratios', async () => {
    const evenlyRefused: People[] = [
      ['North', 0.2, 50, 450],
      ['North', 0.8, 450, 50],
      ['South', 0.2, 250, 250],
      ['South', 0.8, 250, 250],
    ];
    const narrow = summaryOf(
      await evidenceOf(loanRows(evenlyRefused), loanSettings('North', DECISIONS_ONLY)),
    );
    expect(narrow.findings.map(({ standing }) => standing)).not.toContain('adverse');
    expect(narrow.basis).toContain('tolerance is a gap of 5 points in a rate.');
    expect(narrow.otherSide).toMatch(/outside the plan.* adverse gap.*“South”/);

    const rarelyRefused = loanRows([...decided('North', 4000, 80), ...decided('South', 2000, 110)]);
    const old = summaryOf(
      await evidenceOf(rarelyRefused, loanSettings('North', { ...DECISIONS_ONLY, edition: 1 })),
    );
    expect(old.findings.map(({ standing }) => standing)).toEqual(['within']);
    expect(old.otherSide).toMatch(/5\.5% of “South” .* against 2\.0% of “North”/);
  });
});

it('says what the unlabelled rows were worth, even when that is nothing', () => {
  const worth = (unlabelledWorth: number | null) =>
    worthSentence({ rows: 1000, labelled: 100, crossCheck: { stratified: false, unlabelledWorth } });
  expect(worth(234)).toContain('900 unlabelled rows were worth about 230 more labels');
  for (const nothing of [0, null]) expect(worth(nothing)).toContain('worth nothing');
});
