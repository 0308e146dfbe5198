import jStat from 'jstat';
import { describe, expect, it } from 'vitest';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { labelWeights } from '../../../../src-main/engines/estimators/label-weights';
import { modelFree } from '../../../../src-main/engines/estimators/model-free';
import { GroupRates } from '../../../../src-main/engines/figures/group-rates';
import { Random } from '../../../../src-main/stats/random';
import { mean, summarise, variance } from '../../../../src-main/stats/summaries';
import { binaryCases } from '../../../support/binary-cases';
import { casesOfBlocks, fairnessInput } from '../../../support/fairness-inputs';

function drawsOf(cases, figure, partition = 0) {
  const input = fairnessInput(cases, { origin: 'chosen', analysis: { scope: 'file', method: 'counts' } });
  return new GroupRates(modelFree(fitAudit(input, 'full')), partition).of(0)(figure).draws();
}

describe('the model-free interval', () => {
  it.each([
    [0, 15],
    [3, 12],
    [14, 1],
  ])('is the mid-p interval for %d events and %d others in one band', (events, others) => {
    const draws = drawsOf(casesOfBlocks([['A', 0.8, events, others, 50_000]]), 'ppv');
    const labels = events + others;
    const midP = (rate) =>
      1 - jStat.binomial.cdf(events, labels, rate) + jStat.binomial.pdf(events, labels, rate) / 2;
    for (const rate of [0.05, 0.2, 0.45, 0.7, 0.95])
      expect(mean(draws.map((draw) => Number(draw <= rate)))).toBeCloseTo(midP(rate), 1.4);
  });

  it("has the textbook's mean and variance for a stratified sample without replacement", () => {
    const events = [10, 25, 40, 50];
    const draws = drawsOf(
      casesOfBlocks(events.map((count, band) => ['A', 0.6 + band / 10, count, 60 - count, 140])),
      'ppv',
    );
    const rates = events.map((count) => count / 60);
    const textbook = mean(rates.map((rate) => ((1 - 60 / 200) * rate * (1 - rate)) / 59)) / 4;
    expect(mean(draws)).toBeCloseTo(mean(rates), 2);
    expect(variance(draws) / textbook).toBeCloseTo(1, 0.8);
  });

  it("takes nothing from a score's value, or from another group", () => {
    const beside = (low, high, theirs) =>
      drawsOf(
        casesOfBlocks([
          ['A', low, 2, 10, 300],
          ['A', high, 9, 3, 300],
          ['B', 0.7, theirs, 40 - theirs, 300],
        ]),
        'ppv',
      );
    expect(beside(0.51, 0.52, 0)).toEqual(beside(0.9, 0.99, 40));
  });

  it('allows anything of an arm with no labels', () => {
    const cases = casesOfBlocks([
      ['A', 0.1, 3, 30, 500],
      ['A', 0.99, 0, 0, 50],
    ]);
    expect(summarise(drawsOf(cases, 'ppv'), 0.95)).toMatchObject({ lower: 0, upper: 1 });
  });

  // Members of group 1 of the second attribute have the event, and ten times the chance of a label.
  const chosenForSecond = (attributes) => {
    const random = new Random(1);
    const people = Array.from({ length: 20_000 }, () =>
      Array.from({ length: attributes }, (_, index) => Number(random.uniform() < (index === 1 ? 0.2 : 0.5))),
    );
    return binaryCases({
      scores: people.map(() => 0.7),
      outcomes: people.map(([, second]) => (random.uniform() < (second ? 0.1 : 0.01) ? second : -1)),
      attributes: people[0].map((_, index) => ({
        name: `a${index}`,
        values: people.map((groups) => String(groups[index])),
        reference: '0',
      })),
    });
  };

  it.each([2, 12])('is not misled about one of %d attributes by labels chosen for another', (attributes) => {
    const { lower, upper } = summarise(drawsOf(chosenForSecond(attributes), 'ppv'), 0.95);
    expect(lower).toBeLessThan(0.2);
    expect(upper).toBeGreaterThan(0.2);
    expect(upper).toBeLessThan(0.35);
  });

  it('weighs a label as the unlabelled rows of its arm over its labels, with one attribute', () => {
    const input = fairnessInput(casesOfBlocks([['A', 0.8, 100, 100, 3000]]));
    expect(labelWeights(input, 3)[0]).toBeCloseTo(15, 0);
  });
});
