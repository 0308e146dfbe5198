import { expect, it } from 'vitest';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { armsOf, cellsByPart, gather } from '../../../../src-main/engines/slices';
import { Random } from '../../../../src-main/stats/random';
import { mean, variance } from '../../../../src-main/stats/summaries';
import { binaryCases } from '../../../support/binary-cases';
import { fairnessInput } from '../../../support/fairness-inputs';

const random = new Random(1);
const scores = Array.from({ length: 300 }, () => random.uniform());
const cases = binaryCases({
  scores,
  outcomes: scores.map((score, row) => (row < 80 ? Number(random.uniform() < score) : -1)),
  attributes: [2, 3, 2, 2, 2].map((groups, index) => ({
    name: `a${index}`,
    values: scores.map(() => String(random.integer(groups))),
    reference: '0',
  })),
});
const input = fairnessInput(cases);
const cells = [...input.pool.cells.keys()];

it.each(['robust', 'llo'])(
  'gives each part the sum of its cells, and each cell its chances in any order, by %s',
  (method) => {
    const { posterior, pool } = fitAudit({ ...input, analysis: { ...input.analysis, method } }, 'quick');
    for (const partition of [0, 1, 4]) {
      const arms = armsOf(pool, partition);
      const singly = gather(pool, { key: `cells ${partition}`, partition }, cells.length, (_, cell) => cell);
      const [parts, ofCell] = posterior.correct([arms, singly]);
      const sums = cellsByPart(arms).map((own) =>
        ofCell[0].map((_, draw) => own.reduce((sum, cell) => sum + ofCell[cell][draw], 0)),
      );
      expect(parts).toEqual(sums);
    }
    const chancesIn = (order) => new Map(order.map((cell) => [cell, mean(posterior.chanceOfEvent(cell, 0))]));
    expect(chancesIn(cells.map((cell) => (cell * 1009) % cells.length))).toEqual(chancesIn(cells));
  },
);

it('halves the chains where a quarter of their draws would be kept, and finds the same posterior', () => {
  const { sampler } = input.rules;
  const rules = { ...input.rules, sampler: { ...sampler, full: { ...sampler.full, cellDraws: 1 } } };
  const fits = [input, { ...input, rules }].map((each) => fitAudit(each, 'full').posterior);
  expect(fits.map(({ diagnostics }) => diagnostics)).toMatchObject([
    { draws: 4000, reliable: true },
    { draws: 2000, reliable: true },
  ]);
  const [long, short] = fits.map((fit) => fit.correct([armsOf(input.pool, 0)])[0][0]);
  expect([long.length, short.length]).toEqual([4000, 1000]);
  expect(Math.abs(mean(short) - mean(long))).toBeLessThan(0.15 * Math.sqrt(variance(long)));
});
