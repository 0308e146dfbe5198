import { describe, expect, it } from 'vitest';
import { replayClassRuns } from '../../../../src-main/engines/replay/class-runs';
import { summariseClassReplay } from '../../../../src-main/engines/replay/class-summary';
import { checkpointsFor, scoringFor } from '../../../../src-main/engines/replay/class-scoring';
import { goalOf } from '../../../../src-main/engines/selection/classes/goal';
import { classCases, classInput, rowsOf } from '../../../support/class-cases';

const CASES = classCases([
  ...rowsOf('a', 0.7, { a: 5, b: 5 }),
  ...rowsOf('b', 0.7, { b: 6, c: 4 }),
  ...rowsOf('c', 0.7, { c: 14, a: 6 }),
  ...rowsOf('d', 0.7, { d: 9, a: 1 }),
]);
const INPUT = classInput(CASES, { options: { prior: 'uniform' } });
const worst = (top) => ({ task: 'least-accurate', by: null, top });

function scoreOf(question, estimate, mistakes = []) {
  const belief = { estimate: Float64Array.from(estimate), priorWeight: () => 0.5 };
  return scoringFor(INPUT, goalOf(INPUT.pool, question)).score(belief, mistakes);
}

describe('scores', () => {
  it('rank each of the worst m with the others taken out, and count a tie against it', () => {
    expect(scoreOf(worst(2), [0.2, 0.1, 0.3, 0.4])).toBe(1);
    expect(scoreOf(worst(2), [0.1, 0.5, 0.3, 0.4])).toBeCloseTo((1 + 1 / 3) / 2, 12);
    expect(scoreOf(worst(1), [0.5, 0.5, 0.5, 0.5])).toBe(1 / 4);
  });

  it('weight squared errors by share of the pool', () => {
    const error = scoreOf({ task: 'estimate-accuracy', by: null }, [0.6, 0.6, 0.5, 0.9]);
    expect(error).toBeCloseTo(Math.sqrt(0.2 * 0.1 ** 2 + 0.4 * 0.2 ** 2), 12);
  });

  it('sum the squared errors of whole columns of the confusion matrix', () => {
    const seen = [1, 2, 0, 0].map((truth) => new Map([[truth, 1]]));
    // Half of each column's mistakes go to the one seen and half are spread over three: 2/3, 1/6 and 1/6.
    const squares = (wrong) => wrong ** 2 * ((1 / 3) ** 2 + 2 * (1 / 6) ** 2);
    const expected = Math.sqrt(
      0.2 * squares(0.5) + 0.2 * squares(0.4) + 0.4 * squares(0.3) + 0.2 * squares(0.1),
    );
    expect(scoreOf({ task: 'estimate-confusion' }, [0.5, 0.6, 0.7, 0.9], seen)).toBeCloseTo(expected, 12);
  });

  it('ask a comparison for the right one of three regions', () => {
    const question = { task: 'compare', by: null, first: 'a', second: 'b' };
    expect([0.4, 0.58, 0.7].map((a) => scoreOf(question, [a, 0.6, 0, 0]))).toEqual([1, 0, 0]);
  });
});

describe('a replay', () => {
  const request = { question: worst(1), strategies: ['default', 'random'], runs: 6 };

  it('does not depend on how its runs are shared out', () => {
    const summary = (...parts) =>
      summariseClassReplay(
        INPUT,
        request,
        parts.map((runs) => replayClassRuns(INPUT, request, runs)),
      );
    const whole = summary([0, 1, 2, 3, 4, 5]);
    expect(summary([4, 5], [0, 3], [2, 1])).toEqual(whole);
    expect(whole.truth).toEqual(['a']);
    expect(whole.strategies.map(({ curve }) => curve.at(-1))).toEqual(
      Array(2).fill({ labels: 50, score: 1 }),
    );
  });

  it('counts from the worst point of the curve, so that a lucky prior finds nothing', () => {
    const checkpoints = checkpointsFor(goalOf(INPUT.pool, request.question));
    const passingAt = (needed) => checkpoints.map((labels) => (labels === 0 || labels >= needed ? 1 : 0.5));
    const runs = [0, 1].map((run) => ({ run, scores: [passingAt(10), passingAt(40)] }));
    const { labelsNeeded, strategies } = summariseClassReplay(INPUT, request, [runs]);
    expect(labelsNeeded).toBe(0.2);
    expect(strategies.map(({ labelsSaved }) => labelsSaved)).toEqual([30, 0]);
  });

  it.each([{ task: 'estimate-accuracy', by: null }, { task: 'estimate-confusion' }])(
    'can meet the target of $task where the model makes no mistake',
    (question) => {
      const perfect = classInput(classCases(['a', 'b'].flatMap((name) => rowsOf(name, 0.9, { [name]: 50 }))));
      const asked = { question, strategies: ['random'], runs: 2 };
      const { target, labelsNeeded } = summariseClassReplay(perfect, asked, [
        replayClassRuns(perfect, asked, [0, 1]),
      ]);
      expect(target).toBeCloseTo(1 / 50, 12);
      expect(labelsNeeded).toBeGreaterThan(0);
    },
  );

  it('refuses a file with unlabelled rows', () => {
    const partial = classInput(CASES, { keep: (row) => row > 1 });
    expect(() => replayClassRuns(partial, request, [0])).toThrow(/2 have none/);
  });
});
