import { describe, expect, it } from 'vitest';
import { ERROR_RATES } from '../../../../shared/presentation/questions/error-rates';
import { calibrationBlocks } from '../../../../shared/presentation/calibration';
import { examinerBlocks } from '../../../../shared/presentation/examiner';
import { figureBlocks } from '../../../../shared/presentation/figure-tables';
import { attributeFindingBlocks } from '../../../../shared/presentation/findings';
import { mappingSentences } from '../../../../shared/presentation/read-back';
import { groupSummary } from '../../../../shared/presentation/summary';
import { outcomeText } from '../../../../shared/presentation/terms';
import { evidenceOf, linesOf, loanRows, loanSettings, type People } from '../../../support/evidence';

async function audit(people: People[], choices: Parameters<typeof loanSettings>[1] = {}) {
  const { results, settings, population } = await evidenceOf(
    loanRows(people),
    loanSettings(people[0][0], choices),
  );
  const { mapping } = settings;
  if (!results || mapping.kind !== 'binary') throw new Error('The audit is not of groups');
  const [attribute] = results.attributes;
  return {
    results,
    attribute,
    mapping,
    settings,
    population,
    findings: linesOf(attributeFindingBlocks({ results, attribute, mapping })),
  };
}

const EXACT = { analysis: { scope: 'file' } } as const;

// False positive rates of 100 / 500 and 250 / 500, and favourable rates of 500 / 1,000 and 350 / 1,000.
const UNEVEN: People[] = [
  ['North', 0.2, 100, 400],
  ['North', 0.8, 400, 100],
  ['South', 0.2, 100, 250],
  ['South', 0.8, 400, 250],
];

describe('findings', () => {
  it('word a gap in the auditor’s terms, in the right direction, with the counts behind it', async () => {
    const { findings, results, mapping } = await audit(UNEVEN, EXACT);
    expect(findings).toEqual(
      expect.arrayContaining([
        'Adverse gap, firm | False positive rate, by group | Among people who did not default, those in “South” were wrongly predicted to default 30.0 points more often than those in “North” (exact for these cases): 50.0% against 20.0% (250 of 500 against 100 of 500).',
        'Within tolerance | False negative rate for “South”.',
      ]),
    );
    expect(findings.at(-1)).toMatch(/^Gaps outside the plan \| Positive predictive value/);
    expect(groupSummary({ results, mapping }).basis).toContain(
      'Of 5 planned comparisons, 4 show an adverse gap (4 firm) and 1 is within tolerance (1 firm).',
    );
  });

  it('give the interval of a lower rate in positive numbers, nearer end first', async () => {
    const { results, mapping } = await audit(UNEVEN, { plan: { primaryFigures: ['accuracy'] } });
    const [size, near, far] = (
      /([\d.]+) points less often .* interval ([\d.]+) to ([\d.]+)\)/.exec(
        groupSummary({ results, mapping }).findings[0].text,
      ) ?? []
    )
      .slice(1)
      .map(Number);
    const margin = 196 * Math.sqrt((0.8 * 0.2 + 0.65 * 0.35) / 1000);
    for (const [found, expected] of [
      [size, 15],
      [near, 15 - margin],
      [far, 15 + margin],
    ])
      expect(found).toBeCloseTo(expected, 0);
  });

  it('count groups where naming them would bury the sentence', async () => {
    const people = Array.from({ length: 12 }, (_, index): People[] => [
      [`District ${index}`, 0.2, 1, 3],
      [`District ${index}`, 0.8, 3, 1],
    ]).flat();
    const { findings, results, mapping } = await audit(people);
    expect(findings).toEqual([
      'Inconclusive | Unfavourable rate, accuracy, false positive rate and false negative rate for every group.',
    ]);
    expect(groupSummary({ results, mapping }).otherSide).toContain('not evidence of equal treatment');
  });
});

describe('a figure that cannot be had', () => {
  it('is undefined, with its reason, where a group has no event', async () => {
    const { results, attribute, mapping } = await audit(
      [...UNEVEN.slice(0, 2), ['South', 0.2, 0, 40]],
      EXACT,
    );
    const lines = linesOf(figureBlocks({ results, attribute, mapping }, 'tpr'));
    expect(lines).toContain('South | undefined | – | undefined | – | undefined | Not estimable');
    expect(lines.at(-1)).toMatch(/^“South”: \w+/);
  });

  it('has bounds, under no heading of an interval, where only the approved have outcomes', async () => {
    const people: People[] = [
      ['North', 0.2, 10, 70],
      ['North', 0.8, 0, 0, 20],
      ['South', 0.2, 10, 40],
      ['South', 0.8, 0, 0, 50],
    ];
    const { results, attribute, mapping } = await audit(people, {
      ...EXACT,
      observable: 'favourable',
    });
    expect(linesOf(figureBlocks({ results, attribute, mapping }, 'accuracy')).slice(1, 4)).toEqual([
      'Figure | Group | Lowest rate | Highest rate | Lowest gap (points) | Highest gap (points)',
      'Accuracy | North | 70.0% | 90.0% | – | –',
      'Accuracy | South | 40.0% | 90.0% | −50.0 | +20.0',
    ]);
    expect(linesOf(ERROR_RATES.body?.({ results, attribute, mapping }) ?? [])).toContain(
      'Among people predicted not to default, the share who did not default is 87.5% in “North” and 80.0% in “South”.',
    );
  });
});

it('works an impact ratio in full, and does not put exactly four-fifths below the screen', async () => {
  const { results, attribute, mapping, settings, population } = await audit([
    ['A', 0.2, 0, 0, 50],
    ['A', 0.5, 0, 0, 50],
    ['B', 0.2, 0, 0, 40],
    ['B', 0.8, 0, 0, 60],
  ]);
  const lines = linesOf(examinerBlocks({ results, attribute, mapping }));
  expect(lines[0]).toContain('(40 / 100) ÷ (50 / 100) = 0.80.');
  expect(lines).toContain('B | 100 | 40 | 40.0% | 0.80 | 0.80 | No');
  expect(mappingSentences(settings, population).slice(0, 2)).toEqual([
    'A score of 0.5 or more in “score” is treated as “will default”. That is unfavourable, and applies to 110 of 200 people.',
    '50 people scored exactly 0.5, which counts as “will default”.',
  ]);
});

it('draws calibration on shared axes against the reference, and none for a group without labels', async () => {
  const { results, attribute, mapping } = await audit(UNEVEN);
  const unlabelled = { ...attribute.groups[1], name: 'East', labelled: 0 };
  const blocks = calibrationBlocks({
    results,
    attribute: { ...attribute, groups: [...attribute.groups, unlabelled] },
    mapping,
  });
  const [north, south] = blocks.flatMap((block) =>
    block.type === 'chart' && block.chart.form === 'curves' ? [block.chart] : [],
  );
  expect([south.x, south.y]).toEqual([north.x, north.y]);
  expect(south.curves.at(-1)?.points.map(({ y }) => y)).toEqual(north.curves[0].points.map(({ y }) => y));
  expect(blocks.slice(2)).toEqual([{ type: 'paragraph', text: 'There is no curve for “East”.' }]);
});

it.each([
  ['reoffend', 'did reoffend', 'did not reoffend'],
  ['be rearrested', 'were rearrested', 'were not rearrested'],
  ['have the outcome', 'had the outcome', 'did not have the outcome'],
])('puts "%s" in the past', (event, did, didNot) => {
  expect([outcomeText('positive', { event }), outcomeText('negative', { event })]).toEqual([did, didNot]);
});
