import type { ClassAssessment } from '../../../../../shared/assessment';
import { estimateBounded } from '../bounded';
import { mistakePrior, priorShare, tallyMistakes } from '../priors';
import { sumByPart } from '../slices';
import type { Evidence } from './evidence';
import { meanValue } from './mixes';
import { estimateRate, rateMoments, type Rates } from './rates';
import { mixWeights, type Table, type Unseen } from './table';

type Column = ClassAssessment['confusion'];

/** Up to this many classes, every entry of the matrix is given. */
const WHOLE_MATRIX = 32;
/** Beyond that, about this many entries are shared between the columns. */
const ENTRIES = 4000;

export function mistakesListed(classes: number): number {
  return classes <= WHOLE_MATRIX ? classes : Math.min(WHOLE_MATRIX, Math.ceil(ENTRIES / classes));
}

/** By predicted class: itself and its `listed` likeliest mistakes, likeliest first. */
export function confusionColumns(
  evidence: Evidence,
  table: Table,
  diagonal: Rates,
  unseen: Unseen,
  listed: number,
): Column[] {
  const { pool, tally, analysis } = evidence;
  const { slicing } = table;
  const labelled = sumByPart(slicing, tally.labelled);
  const correct = sumByPart(slicing, tally.correct);
  const unseenMistakes = sumByPart(slicing, unseen.wrong);
  const everyClass = pool.classes.length <= WHOLE_MATRIX ? [...pool.classes.keys()] : [];

  return tallyMistakes(evidence).map((mistakes, predicted): Column => {
    const rows = slicing.rows[predicted];
    if (rows === 0) return [];
    const prior = mistakePrior(evidence, predicted);
    const weights = mixWeights(evidence, table, predicted);
    const accuracy = rateMoments(diagonal, predicted);
    const wrong = 1 - accuracy.mean;
    const candidates = new Set([...mistakes.keys(), ...prior.extra.keys(), ...everyClass]);
    candidates.delete(predicted);

    const shares = [...candidates].map((truth) => {
      const [count, expected] = [mistakes.get(truth) ?? 0, priorShare(prior, truth)];
      const stratum = {
        seen: { count: labelled[predicted] - correct[predicted], sum: count, squares: count },
        unseen: unseenMistakes[predicted],
        prior: { mean: expected, square: expected, low: 0, high: 1 },
      };
      return { truth, count, share: meanValue([stratum], weights) };
    });
    const entries = shares
      .sort((a, b) => b.share.mean - a.share.mean || a.truth - b.truth)
      .slice(0, listed)
      .map(({ truth, count, share }) => {
        // The product of two independent figures: the rate of mistakes, and this class's share of them.
        const variance =
          accuracy.variance * (share.variance + share.mean ** 2) + wrong * wrong * share.variance;
        const [low, high] =
          analysis.scope === 'file' ? [count / rows, (count + rows - labelled[predicted]) / rows] : [0, 1];
        const mean = Math.min(high, Math.max(low, wrong * share.mean));
        return {
          truth: pool.classes[truth],
          count,
          ...estimateBounded({ mean, variance, low, high }, analysis.level),
        };
      });
    const itself = estimateRate(diagonal, predicted, analysis.level);
    return [{ truth: pool.classes[predicted], count: correct[predicted], ...itself }, ...entries].sort(
      (a, b) => b.mean - a.mean,
    );
  });
}
