import { describe, expect, it } from 'vitest';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { guardOf } from '../../../../src-main/engines/findings/guard';
import { methodWarnings } from '../../../../src-main/engines/warnings/method';
import { casesOfBlocks, fairnessInput, ORDINARY_SAMPLE, warningsOf } from '../../../support/fairness-inputs';

describe('warnings about the estimator', () => {
  it('notes overconfident scores until every outcome is known', () => {
    const extreme = (unlabelled) =>
      casesOfBlocks([
        ['A', 1, 15, 5, unlabelled],
        ['A', 0, 5, 15, unlabelled],
      ]);
    expect(warningsOf(extreme(100))).toHaveProperty('extreme-scores');
    expect(warningsOf(extreme(0))).toEqual({});
  });

  it('notes the coverage of a published method, and the bias of counting chosen labels', () => {
    const cases = casesOfBlocks(ORDINARY_SAMPLE);
    expect(warningsOf(cases, { analysis: { method: 'llo' } })['published-method']).toMatch(
      /less often than they claim/,
    );
    expect(
      warningsOf(cases, { analysis: { method: 'counts' }, origin: 'chosen' })['published-method'],
    ).toMatch(/biased/);
  });

  it('reports a fit that failed its checks', () => {
    const fit = fitAudit(fairnessInput(casesOfBlocks(ORDINARY_SAMPLE)), 'quick');
    const diagnostics = { ...fit.posterior.diagnostics, rHat: 1.2, divergences: 7, reliable: false };
    const failed = { ...fit, posterior: { ...fit.posterior, diagnostics } };
    expect([fit, failed].map((each) => guardOf(each, []).soundOutcomes)).toEqual([true, false]);
    expect(methodWarnings(failed)).toMatchObject([
      { code: 'sampler', message: expect.stringMatching(/R-hat 1.200.*7 divergences/) },
    ]);
  });

  it('says when the labels contradict the model', () => {
    // The lowest scores have the event as often as the highest, with a dip between that no curve can follow.
    const blocks = [
      ['A', 0.45, 400, 100],
      ['A', 0.2, 1, 39, 3000],
      ['A', 0.05, 400, 100],
    ];
    expect(warningsOf(casesOfBlocks(blocks))['cross-check-disagrees']).toMatch(/^For “A” \(group\)/);
  });
});

describe('unused-setting', () => {
  const known = ORDINARY_SAMPLE.map((block) => block.slice(0, 4));

  it.each([
    [known, {}, {}, null],
    [known, { method: 'llo', priorScale: 2 }, {}, { settings: ['estimator', 'prior scale'], cause: 'known' }],
    [ORDINARY_SAMPLE, { method: 'llo', priorScale: 2 }, {}, null],
    [ORDINARY_SAMPLE, {}, { prior: 'uniform' }, { settings: ['prior'], cause: 'binary' }],
  ])('names a choice that changes no figure, and no other (%#)', (blocks, analysis, options, parameters) => {
    const input = fairnessInput(casesOfBlocks(blocks), { analysis });
    const fit = fitAudit({ ...input, assessment: { ...input.assessment, ...options } }, 'quick');
    expect(methodWarnings(fit).find(({ code }) => code === 'unused-setting')?.parameters ?? null).toEqual(
      parameters,
    );
  });
});
