import type { ClassQuestion } from '../../../../../shared/settings';
import type { ClassPool } from '../pool';
import { comparedSlices, filledSlices, sliceForQuestion, type Slicing } from '../slices';

/** A question in the terms that the strategies and the replay share. */
export interface Goal {
  question: ClassQuestion;
  slicing: Slicing;
  /** The slices whose labels bear on it; for a comparison, the first and the second. */
  arms: number[];
  figure: 'accuracy' | 'ece' | 'cost';
  /** The figure times this is highest for the slices that a ranking seeks. */
  sign: 1 | -1;
  top: number;
}

export function goalOf(pool: ClassPool, question: ClassQuestion): Goal {
  const slicing = sliceForQuestion(pool, question);
  const { task } = question;
  return {
    question,
    slicing,
    arms: question.task === 'compare' ? comparedSlices(slicing, question) : filledSlices(slicing),
    figure: task === 'least-calibrated' ? 'ece' : task === 'most-costly' ? 'cost' : 'accuracy',
    sign: task === 'least-accurate' ? -1 : 1,
    top: 'top' in question ? question.top : 1,
  };
}

/** What a strategy would answer now, which is what a replay scores. */
export interface Belief {
  /** By slice, the goal's figure. */
  readonly estimate: Float64Array;
  /** The share of a class's mistakes that is divided by the prior, rather than as its labelled mistakes were. */
  priorWeight(predicted: number): number;
}

/** Those of `candidates` with the highest values, highest first. Among equals the earlier candidate wins. */
export function highest(values: Float64Array, candidates: readonly number[], count: number): number[] {
  const best: number[] = [];
  let bar = -Infinity;
  for (let index = 0; index < candidates.length; index++) {
    const value = values[candidates[index]];
    if (best.length === count && value <= bar) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && values[best[place - 1]] < value; place--) best[place] = best[place - 1];
    best[place] = candidates[index];
    bar = values[best[best.length - 1]];
  }
  return best;
}
