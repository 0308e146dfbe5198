import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { statementsOf } from '../../../../shared/presentation/questions';
import { EQUAL_SCORE } from '../../../../shared/presentation/questions/equal-score';
import { mappingSentences } from '../../../../shared/presentation/read-back';
import { groupSummary } from '../../../../shared/presentation/summary';
import type { GroupResult, Results } from '../../../../shared/results';
import { settingsSchema, type SettingsInput } from '../../../../shared/settings';
import { tiersFrom, tierStart } from '../../../../src-main/hosts/cli/flags/tiers';
import { Random } from '../../../../src-main/stats/random';
import { auditRows, type Row } from '../../../support/audit-rows';
import { deLong, VALIDATION_PLAN } from '../../../support/ranking-trials';
import { hasSharedData, readSharedCsv } from '../../../support/shared-data';
import { failureOf } from '../../../support/tables';

const SCORE = { column: 'score', scale: 'points', threshold: 5 };
const TIERS = { tiers: [5, 8], tierNames: ['Low', 'Medium', 'High'] };

function settingsWith(mapping: object = {}, rest: object = {}): SettingsInput {
  return {
    mapping: {
      kind: 'binary',
      favourable: 'negative',
      score: SCORE,
      outcome: { column: 'outcome' },
      ...mapping,
    },
    attributes: [{ name: 'group', column: 'group', reference: 'A' }],
    plan: { primaryFigures: VALIDATION_PLAN },
    ...rest,
  };
}

function groupsOf({ attributes }: Results): Record<string, GroupResult> {
  return Object.fromEntries(attributes.flatMap(({ groups }) => groups.map((group) => [group.name, group])));
}

function rowsOf(
  blocks: [group: string, score: number, events: number, others: number, unknown?: number][],
): Row[] {
  return blocks.flatMap(([group, score, ...counts]) =>
    [1, 0, ''].flatMap((outcome, kind) => new Array(counts[kind] ?? 0).fill({ group, score, outcome })),
  );
}

/** Synthetic. B has the higher scores and the lower risk at each, and some scores that A lacks. */
const BLOCKS = rowsOf([
  ['A', 2, 200, 800],
  ['A', 6, 200, 200],
  ['A', 9, 80, 20],
  ['B', 2, 20, 180],
  ['B', 6, 90, 210],
  ['B', 9, 300, 200],
  ['B', 10, 40, 10],
]);

function continuous(count: number, seed: number): Row[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, row) => {
    const score = Number((10 * random.uniform()).toFixed(2));
    const outcome = row < 4 ? row >> 1 : Number(random.uniform() < 0.15 + score / 16);
    return { group: 'AB'[row % 2], score, outcome, times: 1 + random.integer(3) };
  });
}

function counted(rows: Row[], sign = 1): ReturnType<typeof deLong> {
  return deLong(
    rows.map(({ score }) => sign * Number(score)),
    rows.map(({ outcome }) => Number(outcome)),
  );
}

describe('the AUC with every outcome known', () => {
  it('is the share of pairs ranked rightly, however scores are binned, reversed or repeated', () => {
    const check = (seed: number, reversed: boolean, isRepeated: boolean): void => {
      const rows = continuous(300, seed);
      const mapping = { score: { ...SCORE, reversed }, frequency: isRepeated ? 'times' : undefined };
      const results = auditRows(rows, settingsWith(mapping, { analysis: { scope: 'file' } })).results();
      const people = isRepeated ? rows.flatMap((row) => new Array<Row>(Number(row.times)).fill(row)) : rows;
      const [all, a, b] = ['AB', 'A', 'B'].map(
        (names) =>
          counted(
            people.filter(({ group }) => names.includes(String(group))),
            reversed ? -1 : 1,
          ).auc,
      );
      expect(results.overall.auc.mean).toBeCloseTo(all, 12);
      expect(groupsOf(results).A.metrics.auc.lower).toBeCloseTo(a, 12);
      expect(groupsOf(results).B.gaps.auc.upper).toBeCloseTo(b - a, 12);
    };
    fc.assert(fc.property(fc.nat(), fc.boolean(), fc.boolean(), check), { seed: 1, numRuns: 6 });
  });

  it("has DeLong's interval for the process, under any seed", () => {
    const rows = continuous(1000, 2);
    const [one, other] = [1, 2].map(
      (seed) => groupsOf(auditRows(rows, settingsWith({}, { analysis: { seed } })).results()).B.gaps,
    );
    const variance = ['A', 'B'].reduce(
      (sum, name) => sum + counted(rows.filter(({ group }) => group === name)).variance,
      0,
    );
    expect((one.auc.upper - one.auc.lower) / (2 * 1.96 * Math.sqrt(variance))).toBeCloseTo(1, 1);
    expect([other.auc, other.riskAtEqualScore]).toEqual([one.auc, one.riskAtEqualScore]);
  });

  it('is undefined where a group has one outcome, as is the risk at scores that nobody shares', () => {
    const { B } = groupsOf(
      auditRows(
        rowsOf([
          ['A', 2, 5, 9],
          ['A', 6, 9, 5],
          ['B', 7, 0, 12],
        ]),
        settingsWith(),
      ).results(),
    );
    expect([B.metrics.auc, B.roc]).toEqual([null, null]);
    expect(B.gaps.auc).toMatchObject({
      verdict: 'not-estimable',
      reason: expect.stringContaining('same outcome'),
    });
    expect(B.gaps.riskAtEqualScore).toMatchObject({
      verdict: 'not-estimable',
      unmatched: 12,
      oddsRatio: null,
    });
  });
});

describe('tiers and the risk at equal score', () => {
  const settings = settingsSchema.parse(settingsWith(TIERS));
  const audit = auditRows(BLOCKS, settings);
  const results = audit.results();
  const { A, B } = groupsOf(results);

  it('standardise to the group’s own scores, and leave out those that the reference lacks', () => {
    const oddsRatio =
      ((20 * 800) / 1200 + (90 * 200) / 700 + (300 * 20) / 600) /
      ((180 * 200) / 1200 + (210 * 200) / 700 + (200 * 80) / 600);
    const gap = B.gaps.riskAtEqualScore;
    expect(gap.mean).toBeCloseTo(0.41 - (0.2 * 0.2 + 0.3 * 0.5 + 0.5 * 0.8), 12);
    expect(gap.oddsRatio.mean).toBeCloseTo(oddsRatio, 12);
    expect(gap).toMatchObject({ verdict: 'gap', firm: true, unmatched: 50 });
    // Six comparisons: the rate and ratio of decisions, two error rates, and these two.
    expect(results.firmLevel).toBeCloseTo(1 - 0.05 / 6, 12);
  });

  it('are not firmly within tolerance where many of the group could not be compared', () => {
    const verdicts = [50, 500].map((apart) => {
      const rows = rowsOf([
        ['A', 2, 200, 800],
        ['A', 6, 500, 500],
        ['B', 2, 200, 800],
        ['B', 9, 0, apart],
      ]);
      const found = auditRows(rows, settingsWith({}, { analysis: { scope: 'file' } })).results();
      const { verdict, firm } = groupsOf(found).B.gaps.riskAtEqualScore;
      return [verdict, firm];
    });
    expect(verdicts).toEqual([
      ['within', true],
      ['within', false],
    ]);
  });

  it.each([
    ['odds', [100, 4900, 200, 4800], [25, 4975, 75, 4925]],
    ['scores', [1000, 4000, 3000, 2000], [1750, 3250, 2250, 2750]],
    [undefined, [1000, 4000, 3000, 2000], [1100, 3900, 2900, 2100]],
  ])('are firmly within tolerance only if the average conceals nothing (%s)', (conceals, ...counts) => {
    const rows = counts.flatMap(([a, b, c, d], group) =>
      rowsOf([
        ['AB'[group], 2, a, b],
        ['AB'[group], 9, c, d],
      ]),
    );
    const found = auditRows(rows, settingsWith()).results();
    const { B: group } = groupsOf(found);
    const gap = group.gaps.riskAtEqualScore;
    expect([gap.verdict, gap.firm, gap.conceals]).toEqual(['within', !conceals, conceals]);
    const subject = { results: found, attribute: found.attributes[0], mapping: settings.mapping };
    expect(EQUAL_SCORE.defence(subject, group)).toHaveLength(conceals ? 0 : 1);
    expect(JSON.stringify(EQUAL_SCORE.body(subject)).includes('tolerance, but')).toBe(Boolean(conceals));
    if (conceals === 'odds') expect(groupSummary(subject).otherSide).toMatch(/no sign of equal treatment/);
  });

  it('give the errors at each cut a model-free interval of their own', () => {
    const few = BLOCKS.map((row, place) => (place % 20 === 0 ? row : { ...row, outcome: '' }));
    const [{ fpr }] = groupsOf(auditRows(few, settings).results()).A.tierCuts;
    expect(fpr.modelFree.lower).toBeLessThan(220 / 1020);
    expect(fpr.modelFree.upper).toBeGreaterThan(220 / 1020);
    expect(fpr.modelFree.lower).not.toBe(fpr.lower);
  });

  it('count each tier, and the errors at each cut', () => {
    expect(B.tiers.map(({ name, rows, events, rate }) => [name, rows, events, rate.mean])).toEqual([
      ['Low', 200, 20, 0.1],
      ['Medium', 300, 90, 0.3],
      ['High', 550, 340, 340 / 550],
    ]);
    expect(A.tierCuts.map(({ from, fpr, fnr }) => [from, fpr.mean, fnr.mean])).toEqual([
      ['Medium', 220 / 1020, 200 / 480],
      ['High', 20 / 1020, 400 / 480],
    ]);
    expect(A.roc.at(1)).toEqual({ fpr: 20 / 1020, tpr: 80 / 480 });
  });

  it('are the same for a reversed score', () => {
    const mirrored = BLOCKS.map((row) => ({ ...row, score: 11 - Number(row.score) }));
    const mapping = {
      score: { ...SCORE, threshold: 7, reversed: true },
      tiers: [4, 7],
      tierNames: ['High', 'Medium', 'Low'],
    };
    const turned = groupsOf(auditRows(mirrored, settingsWith(mapping)).results()).B;
    expect([turned.tiers.toReversed(), turned.tierCuts.toReversed(), turned.roc]).toEqual([
      B.tiers,
      B.tierCuts,
      B.roc,
    ]);
    expect([turned.gaps.auc, turned.gaps.riskAtEqualScore]).toEqual([B.gaps.auc, B.gaps.riskAtEqualScore]);
  });

  it('are told in words, with whom they harm and what unequal base rates imply', () => {
    const subject = { results, attribute: results.attributes[0], mapping: settings.mapping };
    const statement = statementsOf(subject).find(({ figure }) => figure === 'Risk at equal score');
    expect(statement).toMatchObject({
      effect: 'harms',
      sentence: expect.stringMatching(/18\.0 points less often.*41\.0% against 59\.0%/),
    });
    expect(EQUAL_SCORE.body(subject).at(-1).text).toMatch(
      /42\.9% in “B” and 32\.0% in “A”.*cannot both hold/,
    );
    expect(mappingSentences(settings, audit.population).join(' ')).toMatch(
      /5 or more \(“Medium” or “High”\).*“High” \(8 and over; 650 people\)/,
    );
  });

  it('invent no outcome on a side that cannot be seen', () => {
    const rows = BLOCKS.map((row) => (Number(row.score) < 5 ? row : { ...row, outcome: '' }));
    const found = auditRows(
      rows,
      settingsWith({ ...TIERS, observable: 'favourable' }, { analysis: { method: 'counts' } }),
    ).results();
    const { gaps, tiers, tierCuts } = groupsOf(found).B;
    expect([found.overall.auc, gaps.auc.verdict, gaps.riskAtEqualScore.verdict, tierCuts[0].fpr]).toEqual([
      null,
      'not-estimable',
      'not-estimable',
      null,
    ]);
    expect(tiers.map(({ rate }) => rate && rate.mean)).toEqual([0.1, null, null]);
  });

  it.each([
    [{ tiers: [8, 5] }, 'out of order: the cut at 5 follows the one at 8'],
    [
      { ...TIERS, tiers: [5, 11] },
      'High" (11 and over) is empty: nobody has such a score. The scores run from 2 to 10',
    ],
    [{ ...TIERS, tiers: [5] }, '1 cut makes 2 tiers, but there are 3 names'],
    [{ tierNames: ['Low', 'High'] }, 'names but no cuts'],
    [{ tiers: [5], tierNames: ['Low', 'low'] }, 'Two tiers are named'],
    [{ score: null, decision: { column: 'score', positive: '9' } }, 'need a score'],
  ])('refuse %j', (mapping, message) => {
    expect(failureOf(() => auditRows(BLOCKS, settingsWith(mapping))).message).toContain(message);
  });

  it('are read from flags, where a tier or a band may stand for its score', () => {
    const flags = { tiers: '5, 8', tierNames: 'Low,Medium,High', threshold: 'high' };
    expect([tiersFrom(flags, null, []), tierStart(flags, null)]).toEqual([TIERS, '8']);
    expect(tiersFrom({ tiers: 'c' }, null, ['A', 'B', 'C']).tiers).toEqual([3]);
    expect(tiersFrom({ tiers: '' }, settings.mapping, [])).toEqual({});
    expect(failureOf(() => tiersFrom({ tiers: 'Low,High' }, null, [])).message).toContain('--tier-names');
  });
});

it.skipIf(!hasSharedData)('agrees with statsmodels and pandas on COMPAS', () => {
  const rows = readSharedCsv('data/fairness/compas-proxied.csv');
  const attributes = [
    ['true_race', 'White'],
    ['sex', 'Male'],
  ].map(([name, reference]) => ({ name, column: name, reference }));
  const [results, violent] = ['rearrested', 'violent_rearrest'].map((column) =>
    auditRows(
      rows,
      settingsWith({ ...TIERS, score: { ...SCORE, column: 'decile' }, outcome: { column } }, { attributes }),
    ).results(),
  );
  const { Black, White, Hispanic, Female } = groupsOf(results);
  const aucs = [results.overall, Black.metrics, White.metrics, Hispanic.metrics, violent.overall];
  expect(aucs.map(({ auc }) => auc.mean.toFixed(4))).toEqual([
    '0.7022',
    '0.6918',
    '0.6931',
    '0.6379',
    '0.6505',
  ]);
  expect(
    [Black, White].map(({ tiers }) => tiers.map(({ events, rows }) => `${events}/${rows}`).join(' ')),
  ).toEqual(['532/1522 628/1149 741/1025', '461/1600 310/578 195/276']);
  const atEqualScore = [Black, Female].map(
    ({
      gaps: {
        riskAtEqualScore: { mean, oddsRatio },
      },
    }) => [mean, oddsRatio.mean, oddsRatio.lower, oddsRatio.upper].map((value) => value.toFixed(4)).join(' '),
  );
  expect(atEqualScore).toEqual(['0.0183 1.0961 0.9784 1.2281', '-0.0927 0.6495 0.5712 0.7385']);
});
