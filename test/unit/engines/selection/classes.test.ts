import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CLASS_STRATEGIES, classQuestionSchema } from '../../../../shared/settings';
import { fitAudit } from '../../../../src-main/engines/estimators/estimators';
import { answerQuestion } from '../../../../src-main/engines/findings/answer';
import { unlabelledByCell } from '../../../../src-main/engines/input';
import { createClassSelector } from '../../../../src-main/engines/selection/classes/selector';
import { hideOutcomes, trueFigures } from '../../../../src-main/engines/replay/truth';
import { goalOf, highest } from '../../../../src-main/engines/selection/classes/goal';
import { LowestBetas } from '../../../../src-main/engines/selection/classes/lowest-betas';
import { Random } from '../../../../src-main/stats/random';
import { drawBeta } from '../../../../src-main/stats/variates';
import {
  classCases,
  classInput,
  rowsOf,
  syntheticClassCases,
  syntheticCosts,
} from '../../../support/class-cases';
import { labelledBy } from '../../../support/class-selectors';

const QUESTIONS = [
  { task: 'estimate-accuracy' },
  { task: 'estimate-accuracy', by: 'sex' },
  { task: 'estimate-confusion' },
  { task: 'least-accurate', top: 2 },
  { task: 'least-accurate', by: 'sex', top: 2 },
  { task: 'most-accurate' },
  { task: 'least-calibrated' },
  { task: 'least-calibrated', by: 'sex' },
  { task: 'most-costly' },
  { task: 'most-costly', by: 'sex' },
  { task: 'compare', first: 'c0', second: 'c3' },
  { task: 'compare', by: 'sex', first: 'F', second: 'M' },
].map((question) => classQuestionSchema.parse(question));

const CASES = syntheticClassCases({ classes: 5, rows: 400 });
const inputFor = (question, cases = CASES) =>
  classInput(cases, { question, options: { costs: syntheticCosts(cases.classes) } });

/** The share of first picks, over many seeds, that falls on each predicted class. */
function firstPicks(input, strategy, seeds = 2000) {
  const shares = input.pool.classes.map(() => 0);
  for (let seed = 0; seed < seeds; seed++) {
    const { cell } = createClassSelector(input, unlabelledByCell(input), strategy).choose(new Random(seed));
    shares[input.pool.cells[cell].predicted] += 1 / seeds;
  }
  return shares;
}

describe('every strategy', () => {
  it('hands out each available case once, however late the outcomes come', () => {
    const property = fc.property(
      fc.constantFrom(...QUESTIONS),
      fc.constantFrom(...CLASS_STRATEGIES),
      fc.integer({ min: 1, max: 500 }),
      fc.nat(),
      (question, strategy, batch, seed) => {
        const random = new Random(seed);
        const extreme = CASES.confidence.map((stated) => (seed % 2 ? stated : Math.round(random.uniform())));
        const full = inputFor(question, { ...CASES, confidence: extreme });
        const available = Int32Array.from(full.pool.cells, ({ rows }) => random.integer(rows + 1));
        const selector = createClassSelector({ ...full, labels: [] }, available, strategy);
        const reveal = hideOutcomes(full)();
        const taken = new Int32Array(available.length);
        const out = [];
        for (let choice; (choice = selector.choose(random));) {
          taken[choice.cell]++;
          if (out.push(choice.cell) < batch) continue;
          for (const cell of out.splice(0)) selector.observe(cell, reveal(cell, random.uniform()));
        }
        expect(taken).toEqual(available);
        expect(selector.belief.estimate.every(Number.isFinite)).toBe(true);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('needs a question', () => {
    const input = classInput(CASES);
    expect(() => createClassSelector(input, unlabelledByCell(input), 'default')).toThrow(/no question/);
  });
});

describe.each(QUESTIONS)('for %j', (question) => {
  const full = inputFor(question);
  const goal = goalOf(full.pool, question);

  /** The simulator keeps one selector throughout; the live queue makes a new one from the labels so far. */
  function keptAndRebuilt(strategy, count) {
    const labels = [];
    const input = { ...full, labels };
    const kept = createClassSelector(input, unlabelledByCell(input), strategy);
    const [reveal, random] = [hideOutcomes(full)(), new Random(1)];
    while (labels.length < count) {
      const choice = kept.choose(random);
      labels.push({ ...choice, outcome: reveal(choice.cell, random.uniform()), count: 1 });
      kept.observe(choice.cell, labels.at(-1).outcome);
    }
    return [kept, createClassSelector(input, unlabelledByCell(input), strategy)].map(({ belief }) => belief);
  }

  it('the live queue believes what the simulator does', () => {
    const [kept, rebuilt] = keptAndRebuilt('thompson', 150);
    kept.estimate.forEach((value, slice) => expect(rebuilt.estimate[slice]).toBeCloseTo(value, 12));
    // The default refits now and then in the simulator, and at every batch in the queue.
    const [drifted, refitted] = keptAndRebuilt('default', 150);
    for (const slice of goal.arms) {
      const gap = Math.abs(refitted.estimate[slice] - drifted.estimate[slice]);
      expect(gap).toBeLessThanOrEqual(Math.sqrt(refitted.variance[slice]) + 1e-9);
    }
  });

  it('the default ends at the true figures', () => {
    const truth = trueFigures(full, goal);
    const [{ estimate }] = keptAndRebuilt('default', 400);
    for (const slice of goal.arms) expect(estimate[slice]).toBeCloseTo(truth[slice], 9);
  });
});

describe('the published strategies', () => {
  // Under the uniform prior a is Beta(2, 1) and b is Beta(1, 2), so a draws lower with probability 1/6.
  const cases = classCases([...rowsOf('a', 0.7, { a: 1 }, 30), ...rowsOf('b', 0.7, { a: 1 }, 10)]);
  const input = classInput(cases, {
    question: { task: 'least-accurate', by: null, top: 1 },
    options: { prior: 'uniform' },
  });

  it.each([
    ['random', 3 / 4],
    ['thompson', 1 / 6],
    ['top-two', 1 / 2],
    ['epsilon-greedy', 0.05],
    ['bayes-ucb', 0],
  ])('%s picks the better class with probability %d', (strategy, share) => {
    expect(Math.abs(firstPicks(input, strategy)[0] - share)).toBeLessThan(0.03);
  });

  it('find the lowest of many Beta draws as often as drawing them all does', () => {
    const arms = [...Array(60).keys()];
    const a = Float64Array.from(arms, (arm) => 0.5 + (arm % 12) * 1.5);
    const b = Float64Array.from(arms, (arm) => 0.3 + (arm % 5));
    const [random, values, lowest] = [new Random(1), new Float64Array(60), new LowestBetas(a, b)];
    const countWins = (draw) => {
      const wins = arms.map(() => 0);
      for (let round = 0; round < 15_000; round++) {
        for (const arm of [...draw()].sort((x, y) => values[x] - values[y]).slice(0, 4)) wins[arm]++;
      }
      return wins;
    };
    const thinned = countWins(() => lowest.draw(arms, 4, values, random));
    const plain = countWins(() => {
      for (const arm of arms) values[arm] = drawBeta(random, a[arm], b[arm]);
      return arms;
    });
    for (const arm of arms) {
      expect(Math.abs(thinned[arm] - plain[arm])).toBeLessThanOrEqual(
        4 * Math.sqrt(thinned[arm] + plain[arm]),
      );
    }
  });
});

describe('the default strategy', () => {
  const question = { task: 'least-accurate', by: null, top: 1 };

  it('spends its labels on the classes near the cut, but for a fifth at random', () => {
    const cases = classCases([
      ...rowsOf('a', 0.6, { a: 600, b: 400 }),
      ...rowsOf('b', 0.6, { b: 620, a: 380 }),
      ...rowsOf('c', 0.95, { c: 950, a: 50 }),
    ]);
    const { labels, pool } = labelledBy(classInput(cases, { question }), 'default', 1000, new Random(1));
    expect(labels.filter(({ cell }) => pool.cells[cell].predicted === 2).length).toBeLessThan(110);
    expect(Math.abs(labels.filter(({ origin }) => origin === 'random').length - 200)).toBeLessThan(40);
  });

  it.each([
    { task: 'estimate-accuracy', by: null },
    { task: 'estimate-confusion' },
    { task: 'compare', by: null, first: 'a', second: 'b' },
  ])('examines a class that is sure of itself, so that $task can settle', (asked) => {
    const cases = classCases([
      ...rowsOf('a', 0.9999, { a: 50 }),
      ...rowsOf('b', 0.7, { b: 1400, a: 600 }),
      ...rowsOf('c', 0.7, { c: 1400, a: 600 }),
    ]);
    const full = classInput(cases, { question: asked, analysis: { tolerance: 0.15 } });
    const answer = answerQuestion(fitAudit(labelledBy(full, 'default', 250, new Random(1)), 'full'), asked);
    expect(answer).toMatchObject({ unexamined: [], settled: true });
  });

  it('spreads a batch whose outcomes are not back', () => {
    const input = { ...inputFor(question), labels: [] };
    const selector = createClassSelector(input, unlabelledByCell(input), 'default');
    const random = new Random(1);
    const picks = Array.from({ length: 60 }, () => selector.choose(random)).filter(
      ({ origin }) => origin === 'chosen',
    );
    expect(new Set(picks.map(({ cell }) => input.pool.cells[cell].predicted)).size).toBeGreaterThanOrEqual(4);
  });
});

it('highest agrees with a stable sort', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: -3, max: 3 })),
    fc.integer({ min: 1, max: 6 }),
    (values, count) => {
      const candidates = [...values.keys()];
      const sorted = candidates.toSorted((a, b) => values[b] - values[a]);
      expect(highest(Float64Array.from(values), candidates, count)).toEqual(sorted.slice(0, count));
    },
  );
  fc.assert(property, { seed: 1 });
});
