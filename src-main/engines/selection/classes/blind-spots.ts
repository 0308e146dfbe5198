import { log, square } from '../../../stats/elementary';
import { unlabelledByCell, type AuditInput } from '../../input';
import { Availability } from './availability';
import { SliceForecast } from './forecast';
import type { Goal } from './goal';

/** The prior expects this many blind spots among all the slices. */
const EXPECTED_BLIND_SPOTS = 0.2;
/** A slice this near the cut is a contender, and the posterior already allows for it. */
const CONTENDING_DEVIATIONS = 2;

function logLikelihood(right: number, wrong: number, chance: number): number {
  return (right > 0 ? right * log(chance) : 0) + (wrong > 0 ? wrong * log(1 - chance) : 0);
}

/**
 * The learned model would never look at a slice that is confidently wrong. A blind spot is a slice whose confidence
 * says nothing: all its rows are right at one rate, the one that brings its figure to the cut.
 */
export class BlindSpots {
  constructor(
    private readonly input: AuditInput,
    private readonly goal: Goal,
    private readonly available: Availability,
    private readonly forecast: SliceForecast,
  ) {}

  /** Against the learned model. Cases that are out count as if they had come back as that model expects. */
  logOdds(slice: number, cut: number): number {
    return log(EXPECTED_BLIND_SPOTS / this.goal.arms.length) + this.logLikelihoodRatio(slice, cut);
  }

  logLikelihoodRatio(slice: number, cut: number): number {
    const { tally, chance, payoffs } = this.forecast;
    const { slicing, figure } = this.goal;
    let right = 0;
    let wrong = 0;
    let fit = 0;
    // The slice's total if every unlabelled row is wrong, and what it would gain if every one were right.
    let least = payoffs.spent[slice];
    let swing = 0;
    for (const cell of this.available.cellsOf[slice]) {
      const { predicted, rows } = this.input.pool.cells[cell];
      const unlabelled = rows - tally.labelled[cell];
      const out = unlabelled - this.available.inCell[cell];
      const rightHere = tally.correct[cell] + out * chance[cell];
      const wrongHere = tally.labelled[cell] - tally.correct[cell] + out * (1 - chance[cell]);
      right += rightHere;
      wrong += wrongHere;
      fit += logLikelihood(rightHere, wrongHere, chance[cell]);
      least += tally.correct[cell] * payoffs.ifRight[predicted] + unlabelled * payoffs.ifWrong[predicted];
      swing += unlabelled * (payoffs.ifRight[predicted] - payoffs.ifWrong[predicted]);
    }
    // An ECE reaches the cut when accuracy falls that far below confidence.
    const target = figure === 'ece' ? slicing.confidence[slice] - cut : cut;
    const needed = (target * slicing.rows[slice] - least) / swing;
    if (!(needed > 0 && needed < 1)) return -Infinity;
    return logLikelihood(right, wrong, needed) - fit;
  }
}

/** The slices that the model puts far from the cut, though their own labels have not yet shown that. */
export function possibleBlindSpots(input: AuditInput, goal: Goal): number[] {
  const available = new Availability(goal.slicing, unlabelledByCell(input));
  const forecast = new SliceForecast(input, goal, available);
  const cut = forecast.cut();
  if (cut === null) return [];
  const spots = new BlindSpots(input, goal, available, forecast);
  const bar = log(input.rules.verdicts.blindSpotRatio);
  return goal.arms.filter(
    (slice) =>
      square(forecast.estimate[slice] - cut) > square(CONTENDING_DEVIATIONS) * forecast.variance[slice] &&
      spots.logLikelihoodRatio(slice, cut) > bar,
  );
}
