import { drawBeta, drawBinomial } from '../../stats/variates';
import { accuracyPrior } from '../estimators/classes/priors';
import type { Fit } from '../estimators/estimators';
import { streamFor } from '../estimators/posterior';
import { attributeOf, sumByPart, type Grouping, type Slicing } from '../slices';
import { betaRate, completedRate, countedRate, once, type Quantity } from './quantities';

/** A side on which the labels show that no outcome can be seen is left out like a declared one, unless the question is about it. */
export function assessable(fit: Fit): Fit {
  const { pool, question, unseen } = fit;
  const asksOfSides = question !== null && attributeOf(question) === null;
  return pool.kind === 'classes' || asksOfSides ? fit : { ...fit, pool: { ...pool, unobservable: unseen } };
}

/** By part: the share of its rows that are predicted rightly. A group's is the very one that its gaps are taken from. */
export function accuracies(fit: Fit, grouping: Grouping | Slicing): Quantity[] {
  const { pool, counts, posterior, analysis } = fit;
  const [labelled, correct] = [counts.labelled, counts.correct].map((byCell) => sumByPart(grouping, byCell));
  const completed = posterior?.correct([grouping])[0];
  const prior = pool.kind === 'classes' ? accuracyPrior(fit, grouping) : null;
  // With one side left out, what remains of accuracy is the other's predictive value.
  const hidden = pool.kind === 'binary' ? pool.unobservable : null;
  const figure = hidden === null ? 'accuracy' : hidden === 'positive' ? 'npv' : 'ppv';
  return Array.from(grouping.rows, (rows, part) => {
    const name = [grouping.key, 'names' in grouping ? grouping.names[part] : part, figure];
    const [right, wrong] = [correct[part], labelled[part] - correct[part]];
    if (labelled[part] === rows) return countedRate(fit, name, right, wrong);
    if (completed)
      return completedRate(
        fit,
        name,
        completed[part],
        completed[part].map((hits) => rows - hits),
      );
    const [a, b] = [(prior?.right[part] ?? 1) + right, (prior?.wrong[part] ?? 1) + wrong];
    if (!prior || analysis.scope === 'process') return betaRate(fit, analysis.seed, name, a, b);
    const draws = once(() => {
      const random = streamFor(analysis.seed, ...name);
      const complete = (): number =>
        right + drawBinomial(random, rows - labelled[part], drawBeta(random, a, b));
      return new Float64Array(fit.draws).map(() => complete() / rows);
    });
    return { draws };
  });
}
