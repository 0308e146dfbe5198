import { square } from '../../stats/elementary';
import { mean } from '../../stats/summaries';
import type { Count } from '../tallies';

/** One side of one group, with posterior draws of the event's rate over all its rows. */
export interface ArmDraws extends Count {
  rates: Float64Array;
}

/**
 * The share of a gap's variance that is expected to remain after further labels in each arm, by the linear Bayes
 * update: the labels of an arm are a noisy reading of its rate, and the posterior's covariances carry that to the gap.
 * All draws are of this file's own rows, so nothing remains once the arms are labelled in full.
 */
export function remainingShare(
  gaps: Float64Array,
  arms: readonly ArmDraws[],
): (labels: readonly number[]) => number {
  const series = [...arms.map(({ rates }) => rates), gaps];
  const covariances = series.map((one) => series.map((other) => covariance(one, other)));
  const outcomeVariances = arms.map(outcomeVariance);

  const varianceAfter = (labels: readonly number[]): number => {
    const updated = arms.reduce((matrix, { rows, labelled }, arm) => {
      const open = rows - labelled;
      if (labels[arm] === 0 || open === 0) return matrix;
      // The mean of a sample drawn without replacement, scaled from the unlabelled rows to the whole arm.
      const noise =
        (square(open / rows) * outcomeVariances[arm] * (open - labels[arm])) /
        (labels[arm] * Math.max(1, open - 1));
      const total = matrix[arm][arm] + noise;
      return total > 0
        ? matrix.map((row) => row.map((value, column) => value - (row[arm] * matrix[arm][column]) / total))
        : matrix;
    }, covariances);
    return updated[arms.length][arms.length];
  };

  // What a straight line cannot explain comes from the figure's curvature, and fades along with the rest.
  const curvature = varianceAfter(arms.map(({ rows, labelled }) => rows - labelled));
  const explained = covariances[arms.length][arms.length] - curvature;
  return (labels) =>
    explained > 0 ? Math.min(1, Math.max(0, varianceAfter(labels) - curvature) / explained) : 0;
}

/** The expected variance of one unlabelled outcome about the rate among the unlabelled. */
function outcomeVariance({ rows, labelled, events, rates }: ArmDraws): number {
  return mean(
    rates.map((rate) => {
      const share = (rate * rows - events) / (rows - labelled);
      return share * (1 - share);
    }),
  );
}

function covariance(one: Float64Array, other: Float64Array): number {
  const [centre, otherCentre] = [mean(one), mean(other)];
  return mean(one.map((value, draw) => (value - centre) * (other[draw] - otherCentre)));
}
