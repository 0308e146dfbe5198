import { unlabelledByCell, type ClassInput } from '../input';
import { Forecast } from './forecast';
import type { Goal } from './goal';
import { Stock } from './stock';

/** The prior expects this many blind spots among all the slices. */
const EXPECTED_BLIND_SPOTS = 0.2;

function logLikelihood(right: number, wrong: number, chance: number): number {
  return (right > 0 ? right * Math.log(chance) : 0) + (wrong > 0 ? wrong * Math.log(1 - chance) : 0);
}

/**
 * The learned model would never look at a slice that is confidently wrong. A blind spot is a slice whose confidence
 * says nothing: all its rows are right at one rate, the one that brings its figure to the cut.
 */
export class BlindSpots {
  constructor(
    private readonly input: ClassInput,
    private readonly goal: Goal,
    private readonly stock: Stock,
    private readonly forecast: Forecast,
  ) {}

  /** Against the learned model. Cases that are out count as if they had come back as that model expects. */
  logOdds(slice: number, cut: number): number {
    const { tally, chance, payoffs } = this.forecast;
    const { slicing, figure, arms } = this.goal;
    let right = 0;
    let wrong = 0;
    let fit = 0;
    // The slice's total if every unlabelled row is wrong, and what it would gain if every one were right.
    let least = payoffs.spent[slice];
    let swing = 0;
    for (const cell of this.stock.cellsOf[slice]) {
      const { predicted, rows } = this.input.pool.cells[cell];
      const unlabelled = rows - tally.labelled[cell];
      const out = unlabelled - this.stock.inCell[cell];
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
    return Math.log(EXPECTED_BLIND_SPOTS / arms.length) + logLikelihood(right, wrong, needed) - fit;
  }
}

export function chanceOfNoBlindSpot(input: ClassInput, goal: Goal): number {
  const stock = new Stock(goal.slicing, unlabelledByCell(input));
  const forecast = new Forecast(input, goal, stock);
  const cut = forecast.cut();
  if (cut === null) return 1;
  const spots = new BlindSpots(input, goal, stock, forecast);
  return goal.arms.reduce((chance, slice) => chance / (1 + Math.exp(spots.logOdds(slice, cut))), 1);
}
