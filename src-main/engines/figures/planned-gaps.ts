import { isRate, type PlannedFigure } from '../../../shared/figures';
import { modelFree } from '../estimators/model-free';
import { ScoreFigures } from '../ranking/score-figures';
import { gapBetween, GroupRates, type BinaryFit } from './group-rates';
import type { GapFigures } from './quantities';
import type { Unavailable } from './unavailable';

export interface PlannedGap {
  partition: number;
  group: number;
  figure: PlannedFigure;
}

const NO_SCORE = { reason: 'This figure needs a score, and there is none.', bounds: null };

/** Reads single gaps of any kind, for those who need no more of the results. */
export function gapReader(
  fit: BinaryFit,
  isModelFree = false,
): (wanted: PlannedGap) => GapFigures | Unavailable {
  const read = isModelFree ? modelFree(fit) : fit;
  const rates: GroupRates[] = [];
  const scores: ScoreFigures[] = [];
  return ({ partition, group, figure }) => {
    const { reference } = fit.pool.population.partitions[partition];
    if (isRate(figure)) {
      const own = (rates[partition] ??= new GroupRates(read, partition));
      return gapBetween(own.of(group)(figure), own.of(reference)(figure), fit.analysis);
    }
    if (!fit.pool.score) return NO_SCORE;
    const own = (scores[partition] ??= new ScoreFigures(fit, partition, isModelFree || !fit.posterior));
    return own.gap(figure, [own.of(group), own.of(reference)]);
  };
}
