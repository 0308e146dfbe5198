import { square } from '../../stats/elementary';
import { mean } from '../../stats/summaries';
import { sumOver } from '../../stats/sums';
import { labelWeights } from '../estimators/label-weights';
import { streamFor } from '../estimators/posterior';
import type { BinaryFit } from '../figures/group-rates';
import { defined, once } from '../figures/quantities';
import { countByCell } from '../input';
import { countPairs } from '../ranking/auc';
import { labelsIn, meanOutcomes, ScoreTables, type Part } from '../ranking/score-tables';
import { tilted } from '../ranking/tilt';
import { squared, squaresOf, unweighted } from '../weights';

/** By level: the sum of all lower levels, and half of its own. */
function midRanks(counts: ArrayLike<number>): number[] {
  let passed = 0;
  return Array.from(counts, (count) => (passed += count) - count / 2);
}

/** The challenger's AUC minus the audited model's, in each group of a partition. */
export class PairedAuc {
  private readonly tables: ScoreTables[];
  /** By cell: what one of its labels weighs, and the sum of its labels' squared sampling weights. */
  private readonly labels: () => Record<'weights' | 'squares', ArrayLike<number>>;

  constructor(
    private readonly fit: BinaryFit,
    rival: BinaryFit,
    partition: number | null,
  ) {
    this.tables = [fit, rival].map((each) => new ScoreTables(each, partition));
    this.labels = once(() => ({
      weights: labelWeights(unweighted(fit), fit.rules.priors.modelFree.weightStrength),
      squares: countByCell(squared(fit)).labelled,
    }));
  }

  /** Draws from the fit, and then from the labels alone. `centre` also knows the order inside each level. */
  draws(group: number, centre: number): Float64Array[] {
    const { analysis, draws, posterior } = this.fit;
    const outcomes = this.tables.map((tables) => tilted(tables, group));
    const inFile = new Float64Array(outcomes[0].draws).map((_, draw) => {
      const [own, theirs] = outcomes.map((each) => countPairs(each, draw));
      return (theirs.right - own.right) / own.all;
    });
    const shift = centre - mean(defined(inFile));
    const process = analysis.scope === 'process' ? this.deLongVariance(group, outcomes.map(meanOutcomes)) : 0;
    const random = streamFor(posterior ? analysis.seed : 0, ...this.tables[0].nameOf(group, 'change in auc'));
    const scatter = (centreOf: (draw: number) => number, variance: number): Float64Array =>
      new Float64Array(draws).map(
        (_, draw) => centreOf(draw) + shift + Math.sqrt(variance) * random.normal(),
      );
    const fitted = scatter((draw) => inFile[draw % inFile.length], process);
    if (inFile.length === 1) return [fitted, fitted];
    const free = this.fromLabelsAlone(group);
    const alone = scatter(() => free.mean, process + free.variance);
    // The change rests on the curve's shape at every score, which no departure mends, so the curve is only half believed.
    return [fitted.map((value, draw) => (draw % 2 ? alone[draw] : value)), alone];
  }

  private levelOf(model: number, cell: number): number {
    const { ordering, fit } = this.tables[model];
    return ordering.levelOfBand[fit.pool.cells[cell].band];
  }

  /** Of the difference of two correlated AUCs (DeLong, DeLong and Clarke-Pearson, 1988), at the expected outcomes. */
  private deLongVariance(group: number, means: readonly Record<'events' | 'others', Float64Array>[]): number {
    const { pool, counts } = this.fit;
    const cells = this.tables[0].parts[group].flatMap((part) => part.cells);
    const expected = (cell: number): number => {
      const chances = means.map(({ events, others }, model) => {
        const level = this.levelOf(model, cell);
        return events[level] / (events[level] + others[level]);
      });
      return labelsIn(this.fit, cell, 1) + (pool.cells[cell].rows - counts.labelled[cell]) * mean(chances);
    };
    const among = (countOf: (cell: number) => number, opposite: 'events' | 'others'): number => {
      const ranks = means.map((each) => midRanks(each[opposite]));
      const opposed = means[0][opposite].reduce((sum, count) => sum + count);
      const move = (cell: number): number =>
        (ranks[1][this.levelOf(1, cell)] - ranks[0][this.levelOf(0, cell)]) / opposed;
      const total = sumOver(cells, countOf);
      const centre = sumOver(cells, (cell) => countOf(cell) * move(cell)) / total;
      const squares = (cell: number): number =>
        (countOf(cell) * squaresOf(pool.cells[cell])) / pool.cells[cell].rows;
      return sumOver(cells, (cell) => squares(cell) * square(move(cell) - centre)) / square(total);
    };
    return among(expected, 'others') + among((cell) => pool.cells[cell].rows - expected(cell), 'events');
  }

  /**
   * The change is the sum, over those with the event, of how far the challenger moves their rank, divided by the number of
   * pairs. Every move is known, so each arm's labels estimate that sum as a survey would.
   */
  private fromLabelsAlone(group: number): Record<'mean' | 'variance', number> {
    const ranks = this.tables.map((tables) => midRanks(tables.rows(group)));
    const move = (cell: number): number => ranks[1][this.levelOf(1, cell)] - ranks[0][this.levelOf(0, cell)];
    const arms = this.tables[0].arms(group);
    const totalOf = (valueOf: (cell: number) => number): Record<'mean' | 'variance', number> =>
      arms
        .map((arm) => this.surveyTotal(arm, valueOf))
        .reduce((sum, own) => ({ mean: sum.mean + own.mean, variance: sum.variance + own.variance }));
    const [rows, events] = [arms.flat().reduce((sum, part) => sum + part.rows, 0), totalOf(() => 1).mean];
    const pairs = events * (rows - events);
    const change = totalOf(move).mean / pairs;
    // One more event also changes the number of pairs.
    return {
      mean: change,
      variance: totalOf((cell) => move(cell) - change * (rows - 2 * events)).variance / square(pairs),
    };
  }

  /** The sum of a known value over one arm's rows that have the event. */
  private surveyTotal(
    arm: readonly Part[],
    valueOf: (cell: number) => number,
  ): Record<'mean' | 'variance', number> {
    const { fit } = this;
    const { weights, squares } = this.labels();
    const cells = arm.flatMap((part) => part.cells);
    const open = (cell: number): number => fit.pool.cells[cell].rows - fit.counts.labelled[cell];
    const known = sumOver(cells, (cell) => labelsIn(fit, cell, 1) * valueOf(cell));
    const unlabelled = sumOver(cells, open);
    if (unlabelled === 0) return { mean: known, variance: 0 };

    const weight = sumOver(cells, (cell) => weights[cell] * fit.counts.labelled[cell]);
    const overLabels = (ofLabel: (cell: number, outcome: number) => number): number =>
      weight &&
      sumOver(
        cells,
        (cell) =>
          weights[cell] *
          (labelsIn(fit, cell, 1) * ofLabel(cell, 1) +
            (fit.counts.labelled[cell] - labelsIn(fit, cell, 1)) * ofLabel(cell, 0)),
      ) / weight;
    const count = weight && square(weight) / sumOver(cells, (cell) => square(weights[cell]) * squares[cell]);
    const rate = weight ? overLabels((_, outcome) => outcome) : 0.5;
    const estimate =
      rate * sumOver(cells, (cell) => open(cell) * valueOf(cell)) +
      unlabelled * overLabels((cell, outcome) => (outcome - rate) * valueOf(cell));
    // Few labels can miss the outcome, or the large moves, altogether. Two imagined ones and the arm's own moves set a floor.
    const smoothed = (count * rate + 1) / (count + 2);
    const floor =
      (smoothed * (1 - smoothed) * sumOver(cells, (cell) => open(cell) * square(valueOf(cell)))) / unlabelled;
    const spread = Math.max(
      floor,
      overLabels((cell, outcome) => square((outcome - rate) * valueOf(cell))),
    );
    return {
      mean: known + estimate,
      variance: spread * (square(unlabelled) / Math.max(1, count - 1) + unlabelled),
    };
  }
}
