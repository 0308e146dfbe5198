import { logistic } from '../../../stats/elementary';
import { drawBinomial } from '../../../stats/variates';
import { countByCell, unlabelledByCell, type AuditInput } from '../../input';
import type { Effort } from '../../rules';
import { sumByPart } from '../../slices';
import { drawCount, emptyDraws, streamFor, type Posterior } from '../posterior';
import { CELL_NOISE, cellRate, LearnedModel, ownWeight } from './model';

const SETTLING_SWEEPS = 12;
const WARM_UP_DRAWS = 5;

/** The many-class fit: a model of each cell's chance of being right, from which the unlabelled rows are drawn. */
export function classPosterior(input: AuditInput, effort: Effort): Posterior {
  const counts = countByCell(input);
  const { labelled, correct } = counts;
  const unlabelled = unlabelledByCell(input);
  const draws = drawCount(input, effort);
  const settledModel = (): LearnedModel => {
    const model = new LearnedModel(input, counts);
    model.refit(SETTLING_SWEEPS);
    return model;
  };
  let mode: LearnedModel | undefined;
  return {
    meanAccuracy: (cell) =>
      cellRate(logistic((mode ??= settledModel()).logOdds(cell)), labelled[cell], correct[cell]),
    correct(groupings) {
      const random = streamFor(input.analysis.seed, 'outcomes');
      const model = settledModel();
      const advance = model.startDrawing(random);
      for (let draw = 0; draw < WARM_UP_DRAWS; draw++) advance();
      const totals = groupings.map((grouping) => emptyDraws(grouping, draws));
      const completed = correct.slice();
      for (let draw = 0; draw < draws; draw++) {
        advance();
        for (let cell = 0; cell < completed.length; cell++) {
          if (unlabelled[cell] === 0) continue;
          const chance = logistic(model.logOdds(cell));
          let rate = cellRate(chance, labelled[cell], correct[cell]);
          // Noise in the rate adds nothing to the variance of a single row.
          if (unlabelled[cell] > 1) {
            const deviation = Math.sqrt(CELL_NOISE * (1 - ownWeight(labelled[cell], chance)));
            rate += rate * (1 - rate) * deviation * random.normal();
          }
          completed[cell] = correct[cell] + drawBinomial(random, unlabelled[cell], rate);
        }
        groupings.forEach((grouping, index) =>
          sumByPart(grouping, completed).forEach((sum, part) => (totals[index][part][draw] = sum)),
        );
      }
      return totals;
    },
  };
}
