import { describe, expect, it } from 'vitest';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { describeGaps } from '../../../../src-main/engines/findings/results';
import { analyseSensitivity } from '../../../../src-main/engines/findings/sensitivity';
import { Random } from '../../../../src-main/stats/random';
import { casesOfBlocks, casesOfProcess, fairnessInput } from '../../../support/fairness-inputs';

function findingsOf(cases, choices, onProgress) {
  const fit = fitAudit(fairnessInput(cases, choices), 'quick');
  return analyseSensitivity(fit, describeGaps(fit), onProgress).findings;
}

const choicesOf = (alternatives) => alternatives.map(({ choice }) => choice);
const exactly = (figure) => ({ analysis: { scope: 'file' }, plan: { primaryFigures: [figure] } });
const onPoints = { scale: 'points', threshold: 3 };

describe('what would change a finding', () => {
  // The share of non-events at 1, 2, 3 and 4 points is 40, 20, 20 and 20% in A, and 40, 0, 55 and 5% in B and C.
  const group = (name, nonEvents) => nonEvents.map((count, index) => [name, index + 1, 5, count]);
  const blocks = [...group('A', [8, 4, 4, 4]), ...group('B', [8, 0, 11, 1]), ...group('C', [8, 0, 11, 1])];

  it('marks the thresholds and references that change the verdict or its direction', () => {
    const [finding] = findingsOf(casesOfBlocks(blocks, onPoints), exactly('fpr'));
    expect(finding).toMatchObject({ attribute: 'group', group: 'B', figure: 'fpr', verdict: 'gap' });
    expect(
      finding.thresholds.map(({ choice, gap, verdict, flips }) => [
        choice,
        Math.round(100 * gap.mean),
        verdict,
        flips,
      ]),
    ).toEqual([
      [2, 0, 'within', true],
      [3, 20, 'gap', false],
      [4, -15, 'gap', true],
    ]);
    expect(finding.references).toMatchObject([{ choice: 'C', verdict: 'within', flips: true }]);
    expect([finding.methods, finding.priorScales]).toEqual([[], []]);
  });

  it('offers no other threshold for recorded decisions', () => {
    const [finding] = findingsOf(
      { ...casesOfBlocks(blocks, onPoints), recordedDecisions: true },
      exactly('fpr'),
    );
    expect(finding.thresholds).toEqual([]);
  });

  it('does not invent outcomes for people whom another threshold would have approved', () => {
    const approvedOnly = blocks.map(([name, score, events, others]) =>
      score >= 3 ? [name, score, 0, 0, events + others] : [name, score, events, others],
    );
    const [finding] = findingsOf(casesOfBlocks(approvedOnly, onPoints), exactly('npv'));
    expect(finding.thresholds.map(({ verdict }) => verdict)).toEqual(['within', 'gap', 'not-estimable']);
  });

  it('refits a partly labelled audit, each threshold giving what an audit at that threshold would', () => {
    const rates = { rows: 600, baseRate: 0.4, tpr: 0.7 };
    const cases = casesOfProcess(
      [
        { name: 'A', ...rates, fpr: 0.2 },
        { name: 'B', ...rates, fpr: 0.45 },
      ],
      new Random(1),
    );
    cases.outcome = cases.outcome.map((outcome, row) => (row % 10 === 0 ? outcome : -1));
    const shares = [];
    const choices = { analysis: { scope: 'file' }, plan: { primaryFigures: ['favourableRate', 'fpr'] } };
    const [favourable, fpr] = findingsOf(cases, choices, (share) => shares.push(share));

    expect(favourable.thresholds).toHaveLength(9);
    for (const { choice, gap } of favourable.thresholds) {
      const below = (from) =>
        cases.score.values.slice(from, from + 600).filter((score) => score < choice).length / 600;
      expect(gap.mean).toBeCloseTo(below(600) - below(0), 12);
    }
    expect([favourable.methods, favourable.priorScales]).toEqual([[], []]);
    expect(choicesOf(fpr.methods)).toEqual(['hierarchical', 'llo', 'unpooled', 'counts']);
    expect(choicesOf(fpr.priorScales)).toEqual([0.25, 0.5, 2, 4]);
    const widths = fpr.priorScales.map(({ gap }) => gap.upper - gap.lower);
    expect(widths[3]).toBeGreaterThan(1.2 * widths[0]);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });
});
