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
    // Every label is at a score where the event is common, and nearly every unlabelled row where it is rare.
    const blocks = [
      ['A', 0.49, 50, 50],
      ['A', 0.02, 0, 10, 3000],
      ['A', 0.8, 40, 10, 100],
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
