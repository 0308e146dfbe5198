import { normalCdf } from '../../../stats/distributions';
import { square } from '../../../stats/elementary';
import {
  accuracyPrior,
  diagonalPrior,
  mistakePrior,
  priorShare,
  tallyMistakes,
} from '../../estimators/classes/priors';
import { drawBounded, type Bounded } from '../../figures/moments';
import type { AuditInput } from '../../input';
import { bestOfDraws, BetaParts, nextLabelArms, type BanditArms } from './arms';
import type { Goal } from './goal';

/** The reward is the slice's size times the expected fall in its variance. */
export function varianceArms(input: AuditInput, { slicing }: Goal): BanditArms {
  const parts = new BetaParts(input, slicing, accuracyPrior(input, slicing));
  return nextLabelArms(
    parts,
    (slice, right) => slicing.rows[slice] * (parts.variance(slice) - parts.variance(slice, right, 1 - right)),
  );
}

/** The reward is the chance of the likeliest region after one more label, taking the difference as Normal. */
export function comparisonArms(input: AuditInput, { slicing, arms: [first, second] }: Goal): BanditArms {
  const { tolerance } = input.analysis;
  const parts = new BetaParts(input, slicing, accuracyPrior(input, slicing));
  return nextLabelArms(parts, (slice, right) => {
    const other = slice === first ? second : first;
    const mean = (parts.right[slice] + right) / (parts.right[slice] + parts.wrong[slice] + 1);
    const difference = mean - parts.mean[other];
    const deviation = Math.sqrt(parts.variance(slice, right, 1 - right) + parts.variance(other));
    const below = normalCdf((-tolerance - difference) / deviation);
    const above = normalCdf((difference - tolerance) / deviation);
    return Math.max(below, above, 1 - below - above);
  });
}

/**
 * The reward is the class's size times the expected fall in its column's summed variance. For shapes a with sum A that
 * variance is (1 - sum of a^2 / A^2) / (A + 1), and a label of class j adds 2 a_j + 1 to the sum of squares. So a draw
 * matters only through the mean shape of the class that comes next.
 */
export function confusionArms(input: AuditInput, { slicing }: Goal): BanditArms {
  const { classes, cells } = input.pool;
  const parts = new BetaParts(input, slicing, diagonalPrior(input, slicing));
  const mistakes = tallyMistakes(input);
  const priors = classes.map((_, predicted) => mistakePrior(input, predicted));

  /** The mean, under a draw of how the mistakes divide, of the shape of the mistake that comes next. */
  const nextShapeOf = (predicted: number): Bounded => {
    const [prior, weight, total] = [priors[predicted], parts.prior.wrong[predicted], parts.wrong[predicted]];
    const named = new Set([...prior.extra.keys(), ...mistakes[predicted].keys()]);
    const [rest, least] = [classes.length - 1 - named.size, weight * prior.base];
    let [squares, cubes, high] = [rest * square(least), rest * least * square(least), least];
    for (const truth of named) {
      const shape = weight * priorShare(prior, truth) + (mistakes[predicted].get(truth) ?? 0);
      squares += shape * shape;
      cubes += shape * shape * shape;
      high = Math.max(high, shape);
    }
    const mean = squares / total;
    return { mean, variance: Math.max(0, cubes / total - mean * mean) / (total + 1), low: least, high };
  };
  const nextShape = classes.map((_, predicted) => nextShapeOf(predicted));
  const fall = (predicted: number, shape: number): number => {
    const total = parts.right[predicted] + parts.wrong[predicted];
    const squares = square(parts.right[predicted]) + nextShape[predicted].mean * parts.wrong[predicted];
    const before = (1 - squares / square(total)) / (total + 1);
    const after = (1 - (squares + 2 * shape + 1) / square(total + 1)) / (total + 2);
    return slicing.rows[predicted] * (before - after);
  };
  return {
    ...nextLabelArms(parts, (slice, right) =>
      fall(slice, right ? parts.right[slice] : nextShape[slice].mean),
    ),
    drawBest: bestOfDraws(classes.length, (slice, random) => {
      const accuracy = parts.draw(slice, random);
      return fall(
        slice,
        accuracy * parts.right[slice] + (1 - accuracy) * drawBounded(random, nextShape[slice]),
      );
    }),
    observe(cell, outcome) {
      const { predicted } = cells[cell];
      parts.observe(cell, outcome);
      if (outcome === predicted) return;
      mistakes[predicted].set(outcome, (mistakes[predicted].get(outcome) ?? 0) + 1);
      nextShape[predicted] = nextShapeOf(predicted);
    },
  };
}
