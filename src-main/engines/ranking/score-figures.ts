import type { ScoreFigure } from '../../../shared/figures';
import { modelFree } from '../estimators/model-free';
import { gapBetween, isAvailable, type BinaryFit, type Reading } from '../figures/group-rates';
import { once, subtract, type GapFigures } from '../figures/quantities';
import type { Unavailable } from '../figures/unavailable';
import { withUnanswered } from '../findings/unanswered';
import { aucOf, aucSlopes } from './auc';
import { EqualScore } from './equal-score';
import { resampled } from './resample';
import { meanOutcomes, obstacleTo, ScoreTables, type Ordering, type Outcomes } from './score-tables';
import { tilted } from './tilt';

/** One group's outcomes and AUC, each worked out when it is first asked for. */
export interface RankedGroup {
  group: number;
  outcomes(): Outcomes;
  means(): Outcomes;
  auc(): Reading;
}

/** The figures of one partition that read outcomes in order of score: from the fit, or from the labels alone. */
export class ScoreFigures {
  readonly tables: ScoreTables;

  constructor(
    private readonly fit: BinaryFit,
    private readonly partition: number | null,
    readonly isModelFree = !fit.posterior,
    ordering?: Ordering,
  ) {
    this.tables = new ScoreTables(isModelFree ? { ...fit, fillsIn: 'outcomes' } : fit, partition, ordering);
  }

  /** Without the model, over the same levels. */
  check(labels = this.fit.labels): ScoreFigures {
    return new ScoreFigures(modelFree(this.fit, labels), this.partition, true, this.tables.ordering);
  }

  /** Outcomes are large, so only the caller keeps them. */
  of(group: number): RankedGroup {
    const { tables } = this;
    const outcomes = once(() => (this.isModelFree ? resampled(tables, group) : tilted(tables, group)));
    return {
      group,
      outcomes,
      means: once(() => meanOutcomes(outcomes())),
      auc: once(() => obstacleTo(this.fit, tables.parts[group]) ?? aucOf(tables, group, outcomes())),
    };
  }

  /** `fitted` gives the process's own variance at equal score, which resampled labels are too sparse to give. */
  gap(
    figure: ScoreFigure,
    [own, base]: readonly RankedGroup[],
    fitted: readonly RankedGroup[] = [own, base],
  ): GapFigures | Unavailable {
    if (figure === 'auc') return gapBetween(own.auc(), base.auc(), this.fit.analysis);
    const equal = new EqualScore(this.tables, [own.group, base.group]);
    if (equal.obstacle) return equal.obstacle;
    const outcomes = [own.outcomes(), base.outcomes()] as const;
    const rates = this.isModelFree ? equal.modelFreeRates(outcomes) : equal.rates(outcomes);
    return equal.gap(rates, equal.processError([fitted[0].means(), fitted[1].means()]));
  }

  /** The gap in each draw, NaN where it is undefined. With no labels it is the prior's, which the planner needs. */
  drawGap(figure: ScoreFigure, groups: readonly [number, number]): Float64Array {
    const outcomes = [this.of(groups[0]).outcomes(), this.of(groups[1]).outcomes()] as const;
    const [own, base] =
      figure === 'auc'
        ? groups.map((group, place) => {
            const auc = aucOf(this.tables, group, outcomes[place]);
            return isAvailable(auc) ? auc.draws() : new Float64Array(this.fit.draws).fill(NaN);
          })
        : new EqualScore(this.tables, groups).rates(outcomes);
    return subtract(own, base);
  }

  /** The model-free gaps, had the cases that were not answered pushed it furthest up, and then furthest down. */
  extremes(figure: ScoreFigure, pair: readonly RankedGroup[]): (GapFigures | Unavailable)[] {
    const { tables, fit } = this;
    const placeOf = (cell: number): number =>
      pair.findIndex(({ group }) => group === tables.groupOf(fit.pool.cells[cell]));
    if (fit.unanswered.every((cell) => placeOf(cell) < 0)) return [];
    const slopes = pair.map(({ means }) => (figure === 'auc' ? aucSlopes(means()) : []));
    const eventRaises = (cell: number): boolean => {
      const slope = slopes.at(placeOf(cell))?.at(tables.ordering.levelOfBand[fit.pool.cells[cell].band]) ?? 1;
      return slope > 0 === (placeOf(cell) === 0);
    };
    return [true, false].map((isUp) => {
      const filled = this.check(withUnanswered(fit, (cell) => Number(eventRaises(cell) === isUp)));
      return filled.gap(
        figure,
        pair.map(({ group }) => filled.of(group)),
        pair,
      );
    });
  }
}
