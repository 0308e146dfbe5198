import { logistic } from '../../stats/distributions';
import type { Random } from '../../stats/random';
import { drawBinomial } from '../../stats/variates';
import type { ClassInput, Tally } from '../input';
import { CELL_NOISE, cellRate, LearnedModel, ownWeight } from './model';

const SETTLING_SWEEPS = 12;
const WARM_UP_DRAWS = 5;

function settledModel(input: ClassInput, tally: Tally): LearnedModel {
  const model = new LearnedModel(input, tally);
  model.refit(SETTLING_SWEEPS);
  return model;
}

/** By cell: the chance that an unlabelled row is right. */
export function expectedRates(input: ClassInput, tally: Tally): Float64Array {
  const model = settledModel(input, tally);
  return tally.labelled.map((labelled, cell) =>
    cellRate(logistic(model.logOdds(cell)), labelled, tally.correct[cell]),
  );
}

/** Each call draws the outcomes of the unlabelled rows, and gives the rows that are right by cell, in a reused array. */
export function completer(input: ClassInput, tally: Tally, random: Random): () => Float64Array {
  const { labelled, correct } = tally;
  const model = settledModel(input, tally);
  const advance = model.startDrawing(random);
  for (let draw = 0; draw < WARM_UP_DRAWS; draw++) advance();
  const unlabelled = labelled.map((count, cell) => input.pool.cells[cell].rows - count);
  const completed = correct.slice();
  return () => {
    advance();
    for (let cell = 0; cell < completed.length; cell++) {
      if (unlabelled[cell] <= 0) continue;
      const chance = logistic(model.logOdds(cell));
      let rate = cellRate(chance, labelled[cell], correct[cell]);
      // Noise in the rate adds nothing to the variance of a single row.
      if (unlabelled[cell] > 1) {
        const deviation = Math.sqrt(CELL_NOISE * (1 - ownWeight(labelled[cell], chance)));
        rate += rate * (1 - rate) * deviation * random.normal();
      }
      completed[cell] = correct[cell] + drawBinomial(random, unlabelled[cell], rate);
    }
    return completed;
  };
}
