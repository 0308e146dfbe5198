import jStat from 'jstat';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { GroupRates } from '../../../../src-main/engines/figures/group-rates';
import { armsOf } from '../../../../src-main/engines/slices';
import { runChains } from '../../../../src-main/stats/chains';
import { mean, summarise, variance } from '../../../../src-main/stats/summaries';
import { binaryCases } from '../../../support/binary-cases';
import { analyseFairness, casesOfBlocks, fairnessInput } from '../../../support/fairness-inputs';

vi.mock('../../../../src-main/stats/chains', { spy: true });
afterEach(() => vi.mocked(runChains).mockReset());

function fit(cases, analysis = {}) {
  const fitted = fitAudit(fairnessInput(cases, { analysis: { scope: 'file', ...analysis } }), 'full');
  const draws = (group, figure, partition = 0) => new GroupRates(fitted, partition).of(group)(figure).draws();
  return { ...fitted, diagnostics: fitted.posterior?.diagnostics ?? null, draws };
}

const PARTLY_LABELLED = [
  ['A', 0.2, 6, 24, 400],
  ['A', 0.8, 16, 4, 200],
  ['B', 0.2, 5, 10, 100],
  ['B', 0.8, 9, 6, 100],
];

describe('closed forms', () => {
  const complete = casesOfBlocks([
    ['A', 0.2, 3, 17],
    ['A', 0.8, 8, 2],
    ['B', 0.8, 5, 5],
  ]);
  const expectBeta = (draws, a, b) => {
    const { lower, upper } = summarise(draws, 0.9);
    expect([lower, mean(draws), upper]).toEqual(
      [jStat.beta.inv(0.05, a, b), a / (a + b), jStat.beta.inv(0.95, a, b)].map((value) =>
        expect.closeTo(value, 1.6),
      ),
    );
  };

  it('gives a fully labelled file as a point, and its process as a Beta, with no sampler', () => {
    expect(new Set(fit(complete).draws(0, 'tpr'))).toEqual(new Set([8 / 11]));
    const process = fit(complete, { scope: 'process' });
    expectBeta(process.draws(0, 'tpr'), 8.5, 3.5);
    expectBeta(process.draws(0, 'accuracy'), 25.5, 5.5);
    expect(process.diagnostics).toBeNull();
  });

  it('gives `counts` the Beta(1, 1) posterior of the labels alone', () => {
    const { draws } = fit(casesOfBlocks(PARTLY_LABELLED), { method: 'counts' });
    expectBeta(draws(0, 'accuracy'), 41, 11);
    expectBeta(draws(1, 'fnr'), 6, 10);
  });

  it('leaves the coin toss of each unlabelled row once the curve is known', () => {
    const known = casesOfBlocks([['A', 0.8, 2800, 1200, 100]]);
    const scaled = (method) =>
      fit(known, { method })
        .draws(0, 'accuracy')
        .map((share) => share * 4100 - 2800);
    expect(mean(scaled('robust'))).toBeCloseTo(70, 0);
    expect(variance(scaled('robust')) / (100 * 0.7 * 0.3)).toBeCloseTo(1, 0.8);
    expect(variance(scaled('hierarchical'))).toBeLessThan(1);
  });
});

describe('robust', () => {
  it("reaches the labels' rates when the scores run backwards in one group", () => {
    const { draws } = fit(
      casesOfBlocks([
        ['A', 0.2, 200, 800, 9000],
        ['A', 0.8, 800, 200, 9000],
        ['B', 0.2, 700, 300, 9000],
        ['B', 0.8, 400, 600, 9000],
      ]),
    );
    expect(mean(draws(0, 'accuracy'))).toBeCloseTo(0.8, 1.7);
    expect(mean(draws(1, 'accuracy'))).toBeCloseTo(0.35, 1.7);
  });

  it('believes twenty labels that contradict the scores on one side of one group, and moves little else', () => {
    const { draws } = fit(
      casesOfBlocks([
        ['A', 0.1, 4, 36, 5000],
        ['A', 0.8, 32, 8, 700],
        ['B', 0.1, 4, 36, 1400],
        ['B', 0.8, 3, 17, 200],
      ]),
    );
    expect(mean(draws(1, 'ppv'))).toBeLessThan(0.25);
    expect(mean(draws(0, 'ppv'))).toBeGreaterThan(0.73);
    expect(mean(draws(1, 'npv'))).toBeCloseTo(0.9, 1.3);
  });

  it('learns from decisions with no score', () => {
    const blocks = [
      ['A', 0, 30, 270, 3000],
      ['A', 1, 180, 120, 3000],
      ['B', 0, 90, 210, 3000],
      ['B', 1, 270, 30, 3000],
    ];
    const { draws } = fit({ ...casesOfBlocks(blocks), score: null, recordedDecisions: true });
    expect([mean(draws(0, 'ppv')), mean(draws(1, 'npv'))]).toEqual([
      expect.closeTo(0.6, 1.5),
      expect.closeTo(0.7, 1.5),
    ]);
  });

  it('doubts scores that are nearly all 0 or 1, but not those of a rare event', () => {
    const chanceBeside = (high) =>
      fit(
        casesOfBlocks([
          ['A', 0.001, 0, 0, 5000],
          ['A', high, 0, 0, 500],
        ]),
      ).posterior.chanceOfEvent(0, 0);
    expect(summarise(chanceBeside(0.999), 0.5).upper).toBeGreaterThan(0.3);
    expect(summarise(chanceBeside(0.7), 0.5).upper).toBeLessThan(0.1);
  });

  it('gives a group with no labels the shared curve, and more doubt than a labelled one', () => {
    const { draws } = fit(
      casesOfBlocks([
        ['A', 0.8, 150, 150, 3000],
        ['B', 0.8, 0, 0, 3000],
      ]),
    );
    expect(mean(draws(1, 'ppv'))).toBeCloseTo(0.52, 1);
    expect(variance(draws(1, 'ppv'))).toBeGreaterThan(9 * variance(draws(0, 'ppv')));
  });

  describe('with two attributes', () => {
    // The event is likelier in X, whose members are a tenth of the women but nearly all of their labels.
    const blocks = [
      ['X', 'F', 240, 60, 300],
      ['X', 'M', 240, 60, 300],
      ['Y', 'F', 12, 28, 5360],
      ['Y', 'M', 90, 210, 3000],
    ];
    const people = blocks.flatMap(([race, sex, events, nonEvents, unlabelled]) =>
      [...Array(events).fill(1), ...Array(nonEvents).fill(0), ...Array(unlabelled).fill(-1)].map(
        (outcome) => ({ race, sex, outcome }),
      ),
    );
    const cases = binaryCases({
      scores: people.map(() => 0.6),
      outcomes: people.map(({ outcome }) => outcome),
      attributes: ['race', 'sex'].map((name) => ({
        name,
        values: people.map((person) => person[name]),
        reference: people[0][name],
      })),
      intersections: [['race', 'sex']],
    });

    it('is not misled about one by labels chosen for the other, as counting is', () => {
      const { lower, upper } = summarise(fit(cases).draws(0, 'baseRate', 1), 0.95);
      expect(lower).toBeLessThan(0.35);
      expect(upper).toBeGreaterThan(0.35);
      expect(upper).toBeLessThan(0.5);
      expect(mean(fit(cases, { method: 'counts' }).draws(0, 'baseRate', 1))).toBeGreaterThan(0.7);
    });

    it('gives tables that add up to the same people in every draw', () => {
      const { pool, posterior } = fit(cases);
      const [byRace, bySex, crossed] = [0, 1, 2].map((partition) =>
        posterior
          .correct([armsOf(pool, partition)])[0]
          .reduce((sum, correct) => sum.map((count, draw) => count + correct[draw])),
      );
      expect(bySex).toEqual(byRace);
      expect(crossed).toEqual(byRace);
    });
  });

  it('depends on the seed alone', () => {
    const rate = (seed) => {
      const { draws } = fit(casesOfBlocks(PARTLY_LABELLED), { seed });
      return summarise(draws(1, 'fpr'), 0.95);
    };
    expect(rate(5)).toEqual(rate(5));
    expect(rate(6).mean).not.toBe(rate(5).mean);
    expect(rate(6).mean).toBeCloseTo(rate(5).mean, 1.8);
  });
});

describe('diagnostics that act', async () => {
  const { runChains: honest } = await vi.importActual('../../../../src-main/stats/chains');
  const FAULTS = {
    divergences: (run) => honest(run) + 20,
    'a chain that lies apart': (run) =>
      honest({
        ...run,
        keep: (position, draw) => run.keep(position.with(0, position[0] + (draw < 1000 ? 0.5 : 0)), draw),
      }),
    'too few effective draws': (run) => {
      let held;
      return honest({
        ...run,
        keep: (position, draw) => run.keep(draw % 5 ? held : (held = position.slice()), draw),
      });
    },
  };
  const analyse = (onProgress) =>
    analyseFairness(fairnessInput(casesOfBlocks(PARTLY_LABELLED)), 'full', onProgress);
  const warns = ({ warnings }) => warnings.some(({ code }) => code === 'sampler');

  it('samples once when all is well', () => {
    const results = analyse();
    expect(results.diagnostics).toMatchObject({ attempts: 1, reliable: true, divergences: 0 });
    expect(Math.min(results.diagnostics.bulkEss, results.diagnostics.tailEss)).toBeGreaterThan(1000);
    expect(warns(results)).toBe(false);
  });

  it.each(Object.keys(FAULTS))('samples again with more care after %s', (fault) => {
    vi.mocked(runChains).mockImplementationOnce(FAULTS[fault]);
    const results = analyse();
    expect(results.diagnostics).toMatchObject({ attempts: 2, reliable: true });
    const [first, second] = vi.mocked(runChains).mock.calls.map(([{ plan }]) => plan);
    expect(second.acceptance).toBeGreaterThan(first.acceptance);
    expect(warns(results)).toBe(false);
  });

  it('says so beside the figures when every attempt fails, and its progress never runs backwards', () => {
    vi.mocked(runChains).mockImplementation(FAULTS.divergences);
    const shares = [];
    const results = analyse((share) => shares.push(share));
    expect(results.diagnostics).toMatchObject({ attempts: 3, reliable: false, divergences: 20 });
    expect(warns(results)).toBe(true);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  });

  it.each([
    [
      'one label',
      [
        ['A', 0.7, 1, 0, 500],
        ['B', 0.2, 0, 0, 500],
      ],
      {},
    ],
    [
      'labels that the scores separate perfectly',
      [
        ['A', 0, 0, 2000, 50],
        ['A', 1, 2000, 0, 50],
        ['B', 0, 0, 9, 50],
        ['B', 1, 9, 0, 50],
      ],
      {},
    ],
    [
      'a hundred thousand labels',
      PARTLY_LABELLED.map(([group, score, ...counts]) => [
        group,
        score,
        1250 * counts[0],
        1250 * counts[1],
        9000,
      ]),
      {},
    ],
    ['the least prior scale', PARTLY_LABELLED, { priorScale: 0.01 }],
    ['ten times the prior scale', PARTLY_LABELLED, { priorScale: 10 }],
  ])('passes its own checks on %s', (_, blocks, analysis) => {
    expect(fit(casesOfBlocks(blocks), analysis).diagnostics.reliable).toBe(true);
  });
});
