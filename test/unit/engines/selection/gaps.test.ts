import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createFairnessSelector } from '../../../../src-main/engines/selection/gaps/selector';
import { Random } from '../../../../src-main/stats/random';
import { casesOfBlocks, fairnessInput } from '../../../support/fairness-inputs';

/** Picks without answers, as in a batch, and counts them by group and score, and by origin. */
function pick(cases, count, figures, { strategy = 'default', isOpen = () => true } = {}) {
  const { pool, labels, analysis } = fairnessInput(cases, { origin: 'chosen', analysis: { scope: 'file' } });
  const available = Int32Array.from(pool.cells, (cell) => (isOpen(cell) ? cell.rows : 0));
  for (const { cell } of labels) available[cell]--;
  const selector = createFairnessSelector(pool, labels, available, { ...analysis, figures, strategy });
  const random = new Random(1);
  const { groups, groupOfProfile } = pool.population.partitions[0];
  const picks = new Proxy({}, { get: (counts, key) => counts[key] ?? 0 });
  for (let i = 0; i < count; i++) {
    const { cell, origin } = selector.choose(random);
    const group = groups[groupOfProfile[pool.cells[cell].profile]];
    for (const key of [group, `${group} ${pool.cells[cell].scoreMean}`, origin]) picks[key]++;
  }
  return picks;
}

const unlabelled = (group, low, high) => [
  [group, 0.25, 0, 0, low],
  [group, 0.75, 0, 0, high],
];

describe('choosing labels for a fairness audit', () => {
  const lopsided = casesOfBlocks([...unlabelled('A', 7200, 1800), ...unlabelled('B', 800, 200)]);

  it("approaches Neyman's allocation: equal between two groups, in proportion between their sides", () => {
    const picks = pick(lopsided, 600, ['accuracy']);
    expect(Math.abs(picks.B - 300)).toBeLessThan(30);
    expect(Math.abs(picks['B 0.25'] / picks.B - 0.8)).toBeLessThan(0.06);
    expect(Math.abs(picks.random - 60)).toBeLessThan(25);
  });

  it('follows the pool when the strategy is random', () => {
    const picks = pick(lopsided, 600, ['accuracy'], { strategy: 'random' });
    expect(picks.random).toBe(600);
    expect(Math.abs(picks.B - 60)).toBeLessThan(25);
  });

  it('labels only the side that the figure rests on, but for its random picks', () => {
    const picks = pick(lopsided, 200, ['ppv']);
    expect(picks['A 0.75'] + picks['B 0.75']).toBeGreaterThanOrEqual(picks.chosen);
  });

  it('aims at the outcome figures when only the favourable rate is planned', () => {
    expect(pick(lopsided, 200, ['favourableRate']).B).toBeGreaterThan(80);
  });

  it('is uniform within an arm', () => {
    const cases = casesOfBlocks([
      ['A', 0.01, 0, 0, 3000],
      ['A', 0.49, 0, 0, 1000],
      ['B', 0.3, 0, 0, 4000],
    ]);
    const picks = pick(cases, 1200, ['accuracy']);
    expect(Math.abs(picks['A 0.01'] / picks.A - 0.75)).toBeLessThan(0.06);
  });

  it('makes up for labels that all came from one end of the scores', () => {
    const cases = casesOfBlocks(
      [
        ['A', 0.1, 6, 54, 940],
        ['A', 0.4, 0, 0, 1000],
      ].flatMap((block) => [block, block.with(0, 'B')]),
    );
    const picks = pick(cases, 100, ['accuracy']);
    expect(picks['A 0.4'] + picks['B 0.4']).toBeGreaterThanOrEqual(picks.chosen);
  });

  it('turns to the group that has no labels yet', () => {
    const cases = casesOfBlocks([
      ['A', 0.25, 25, 75, 900],
      ['A', 0.75, 75, 25, 900],
      ...unlabelled('B', 1000, 1000),
    ]);
    const picks = pick(cases, 100, ['accuracy']);
    expect(picks.B).toBeGreaterThanOrEqual(picks.chosen);
  });

  it('gives a small arm enough labels to contradict the scores, however little the gap depends on it', () => {
    const cases = casesOfBlocks([...unlabelled('A', 9000, 200), ...unlabelled('B', 2000, 40)]);
    const picks = pick(cases, 100, ['accuracy']);
    expect(Math.min(picks['A 0.75'], picks['B 0.75'])).toBeGreaterThanOrEqual(18);
  });

  it('turns from a verdict that is settled to one that is open', () => {
    const group = (name, events) => [name, 0.75, events, 100 - events, 3000];
    const picks = pick(casesOfBlocks([group('A', 75), group('far', 30), group('near', 70)]), 200, ['ppv']);
    expect(picks.near).toBeGreaterThan(4 * picks.far);
  });

  it('does not let tiny groups swallow the budget', () => {
    const tiny = Array.from({ length: 40 }, (_, group) => unlabelled(`tiny ${group}`, 10, 10)).flat();
    const cases = casesOfBlocks([...unlabelled('A', 3000, 3000), ...unlabelled('B', 1500, 1500), ...tiny]);
    const picks = pick(cases, 200, ['accuracy', 'fpr', 'fnr']);
    expect(Math.min(picks.A, picks.B)).toBeGreaterThan(60);
  });

  it('narrows what is identified when one side can never be seen', () => {
    const cases = {
      ...casesOfBlocks([...unlabelled('A', 900, 100), ...unlabelled('B', 100, 900)]),
      unobservable: 'positive',
    };
    const picks = pick(cases, 120, ['fpr'], { isOpen: ({ predicted }) => predicted === 0 });
    expect(Math.abs(picks['B 0.25'] - 60)).toBeLessThan(12);
  });

  it('hands out every available case once and then stops, leaving its input alone', () => {
    const block = fc.tuple(
      fc.constantFrom('A', 'B', 'C'),
      fc.constantFrom(0, 0.4, 1),
      fc.integer({ min: 1, max: 6 }),
    );
    fc.assert(
      fc.property(fc.array(block, { minLength: 1 }), fc.nat(), (blocks, seed) => {
        const { pool, analysis } = fairnessInput(
          casesOfBlocks(blocks.map(([group, score, rows]) => [group, score, 0, 0, rows])),
        );
        const random = new Random(seed);
        const available = Int32Array.from(pool.cells, ({ rows }) => random.integer(rows + 1));
        const selector = createFairnessSelector(pool, [], available, {
          ...analysis,
          figures: ['tpr', 'npv'],
          strategy: 'default',
        });
        const taken = new Int32Array(available.length);
        for (let choice; (choice = selector.choose(random)); taken[choice.cell]++) {
          selector.observe(choice.cell, random.integer(2));
        }
        expect(taken).toEqual(available);
      }),
      { seed: 1 },
    );
  });
});
