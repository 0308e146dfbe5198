import { log } from '../../../stats/elementary';
import { unlabelledByCell, type AuditInput } from '../../input';
import { Availability } from './availability';
import { SliceForecast } from './forecast';
import type { Goal } from './goal';

/**
 * The learned model trusts the confidence, so it would never look at a slice that is confidently wrong. Its rival has
 * one share of the slice's outcomes turned, whatever their confidence: just enough to bring its figure to `target`.
 * Returns the log likelihood ratio of that rival to the model. Cases that are out count as the model expects them.
 */
export function blindSpotEvidence(forecast: SliceForecast, slice: number, target: number): number {
  const { input, goal, available, tally, chance, payoffs, estimate } = forecast;
  const cells = available.cellsOf[slice];
  // What the slice's total would gain if every unlabelled row were right, and lose if every one were wrong.
  let [gain, loss, surplus] = [0, 0, 0];
  for (const cell of cells) {
    const { predicted, rows, confidence } = input.pool.cells[cell];
    const unlabelled = rows - tally.labelled[cell];
    const swing = unlabelled * (payoffs.ifRight[predicted] - payoffs.ifWrong[predicted]);
    gain += swing * (1 - chance[cell]);
    loss += swing * chance[cell];
    surplus += tally.correct[cell] + unlabelled * chance[cell] - rows * confidence;
  }
  const shortfall = (target - estimate[slice]) * goal.slicing.rows[slice];
  // An ECE grows as accuracy leaves the confidence further behind, on whichever side it is.
  const needed = goal.figure === 'ece' && surplus < 0 ? -shortfall : shortfall;
  const towardsRight = needed / gain > 0;
  const share = towardsRight ? needed / gain : -needed / loss;
  if (!(share >= 0 && share < 1)) return -Infinity;

  let [kept, evidence] = [0, 0];
  for (const cell of cells) {
    const taken = input.pool.cells[cell].rows - available.inCell[cell];
    if (taken === 0) continue;
    const right = tally.correct[cell] + (taken - tally.labelled[cell]) * chance[cell];
    const [turned, expected] = towardsRight ? [right, chance[cell]] : [taken - right, 1 - chance[cell]];
    kept += taken - turned;
    if (turned > 0) evidence += turned * log(1 - share + share / expected);
  }
  return evidence + kept * log(1 - share);
}

/** The slices whose own labels have not yet ruled out a figure that would change the answer to a ranking or comparison. */
export function possibleBlindSpots(input: AuditInput, goal: Goal): number[] {
  const { tolerance } = input.analysis;
  const forecast = new SliceForecast(input, goal, new Availability(goal.slicing, unlabelledByCell(input)));
  const cut = forecast.cut();
  if (!cut) return [];
  const margins = goal.question.task === 'compare' ? [-tolerance, tolerance] : [0];
  const bar = log(input.rules.verdicts.blindSpotRatio);
  return goal.arms.filter((slice) =>
    margins.some((margin) => blindSpotEvidence(forecast, slice, cut.across(slice) + margin) > bar),
  );
}
