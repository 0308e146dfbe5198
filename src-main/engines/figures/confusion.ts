import type { ClassAssessment } from '../../../shared/assessment';
import type { Estimate } from '../../../shared/estimates';
import { square } from '../../stats/elementary';
import { mean, variance } from '../../stats/summaries';
import { mistakePrior, priorShare, tallyMistakes } from '../estimators/classes/priors';
import type { Fit } from '../estimators/estimators';
import { sumByPart, type Slicing } from '../slices';
import { estimateBounded, meanValue, unlabelledMistakes, type Bounded } from './moments';
import { complement, countedRate, estimateOf, type Quantity } from './quantities';

type Column = ClassAssessment['confusion'];

/** Up to this many classes, every entry of the matrix is given. */
const WHOLE_MATRIX = 32;
/** Beyond that, about this many entries are shared between the columns. */
const ENTRIES = 4000;

/** By predicted class: its accuracy and its likeliest mistakes, likeliest first. */
export function confusionColumns(fit: Fit, classes: Slicing, accuracy: readonly Quantity[]): Column[] {
  const { pool, counts, analysis } = fit;
  const { level, scope } = analysis;
  const [labelled, correct, unseen] = [counts.labelled, counts.correct, unlabelledMistakes(fit)].map(
    (byCell) => sumByPart(classes, byCell),
  );
  const everyClass = pool.classes.length <= WHOLE_MATRIX ? [...pool.classes.keys()] : [];
  const listed = Math.min(WHOLE_MATRIX, Math.ceil(ENTRIES / pool.classes.length));

  return tallyMistakes(fit).map((mistakes, predicted): Column => {
    const rows = classes.rows[predicted];
    if (rows === 0) return [];
    const unlabelled = rows - labelled[predicted];
    const prior = mistakePrior(fit, predicted);
    const candidates = new Set([...mistakes.keys(), ...prior.extra.keys(), ...everyClass]);
    candidates.delete(predicted);

    const estimateEntry = (truth: number, count: number, share: Bounded): Estimate => {
      if (pool.classes.length === 2) return estimateOf(complement(accuracy[predicted]), level);
      if (unlabelled === 0)
        return estimateOf(countedRate(fit, [predicted, truth], count, rows - count), level);
      // The product of two independent figures: the rate of mistakes, and this class's share of them.
      const draws = accuracy[predicted].draws();
      const wrong = 1 - (accuracy[predicted].beta?.mean ?? mean(draws));
      const spread = variance(draws) * (share.variance + square(share.mean)) + square(wrong) * share.variance;
      const [low, high] = scope === 'file' ? [count / rows, (count + unlabelled) / rows] : [0, 1];
      return estimateBounded(
        { mean: Math.min(high, Math.max(low, wrong * share.mean)), variance: spread, low, high },
        level,
      );
    };
    const entries = [...candidates]
      .map((truth) => {
        const [count, expected] = [mistakes.get(truth) ?? 0, priorShare(prior, truth)];
        const cases = {
          seen: { count: labelled[predicted] - correct[predicted], sum: count, squares: count },
          unseen: unseen[predicted],
          prior: { mean: expected, meanSquare: expected, low: 0, high: 1 },
        };
        return { truth, count, share: meanValue(fit, [cases]) };
      })
      .sort((a, b) => b.share.mean - a.share.mean || a.truth - b.truth)
      .slice(0, listed)
      .map(({ truth, count, share }) => ({
        truth: pool.classes[truth],
        count,
        ...estimateEntry(truth, count, share),
      }));
    const itself = {
      truth: pool.classes[predicted],
      count: correct[predicted],
      ...estimateOf(accuracy[predicted], level),
    };
    return [itself, ...entries].sort((a, b) => b.mean - a.mean);
  });
}
