import { expect, it } from 'vitest';
import type { Verdict } from '../../../../shared/estimates';
import { sensitivitySummaryBlocks } from '../../../../shared/presentation/sensitivity-summary';
import type { FindingSensitivity } from '../../../../shared/sensitivity';
import { linesOf } from '../../../support/evidence';

const gapOf = (mean: number) => ({ mean, lower: mean - 0.05, upper: mean + 0.05 });
const stands = <Choice>(choice: Choice) => ({
  choice,
  gap: gapOf(0.2),
  verdict: 'gap' as const,
  flips: false,
});
const turns = <Choice>(choice: Choice, verdict: Verdict, mean = 0.06) => ({
  choice,
  gap: gapOf(mean),
  verdict,
  flips: true,
});

const MAPPING = { score: null, event: 'default', favourable: 'negative' } as const;

const FINDING: FindingSensitivity = {
  attribute: 'region',
  group: 'South',
  figure: 'fpr',
  gap: gapOf(0.2),
  verdict: 'gap',
  thresholds: [
    ...[1, 2, 3].map((each) => turns(each, 'inconclusive')),
    stands(4),
    turns(5, 'inconclusive'),
    turns(6, 'within'),
  ],
  references: [stands('East'), turns('West', 'gap', -0.2)],
  methods: [stands('hierarchical'), turns('counts', 'inconclusive')],
  priorScales: [stands(0.5), stands(2)],
};

it('says what was tried, and what a verdict turns into under each choice', () => {
  const [steadiness, tried, , , row] = linesOf(
    sensitivitySummaryBlocks({ findings: [FINDING] }, Infinity, MAPPING),
  );
  expect(steadiness).toContain(
    '1 verdict rests partly on outcomes that were estimated, not looked up. It does not hold',
  );
  expect(tried).toContain(
    'the thresholds 1, 2, 3, 4, 5 and 6; the largest other groups as the reference; the estimators hierarchical and counts; the prior scales 0.5 and 2.',
  );
  expect(row.split(' | ')).toEqual([
    'South',
    'False positive rate: gap',
    'Inconclusive with counts',
    'Inconclusive at 1 to 3 and 5;\nWithin tolerance at 6',
    'Opposite gap against “West”',
  ]);
});

it.each([
  [{}, 'Favourable rate: gap'],
  [{ auditKind: 'lending', decision: { column: 'denied', positive: null } }, 'Approval rate: gap'],
  [{ auditKind: 'risk' }, 'Lower-risk rate: gap'],
] as const)('names the rate of decisions in the words of %j', (kind, name) => {
  const findings = [{ ...FINDING, figure: 'favourableRate' as const }];
  expect(linesOf(sensitivitySummaryBlocks({ findings }, Infinity, { ...MAPPING, ...kind })).join()).toContain(
    name,
  );
});

it('shortens a long table by its inconclusive findings only, and counts them', () => {
  const open: FindingSensitivity = {
    ...FINDING,
    verdict: 'inconclusive',
    references: [],
    methods: [],
    priorScales: [],
  };
  const findings = [open, { ...open, thresholds: [] }, FINDING];
  const rows = (mostRows: number) => linesOf(sensitivitySummaryBlocks({ findings }, mostRows, MAPPING));
  expect(rows(3).filter((line) => line.startsWith('South'))).toHaveLength(3);
  expect(rows(2).filter((line) => line.startsWith('South'))).toEqual([expect.stringContaining('rate: gap')]);
  expect(rows(2).at(-1)).toBe(
    'Not listed: 2 inconclusive findings by region, of which 1 would change under at least one choice.',
  );
});

it('claims no test where there was nothing to try', () => {
  const untried = { ...FINDING, thresholds: [stands(4)], references: [], methods: [], priorScales: [] };
  expect(linesOf(sensitivitySummaryBlocks({ findings: [untried] }, Infinity, MAPPING))).toEqual([
    expect.stringContaining('no other threshold or reference group to try'),
  ]);
});
