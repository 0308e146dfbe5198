import type { ReliabilityBin } from '../../../shared/assessment';
import { variance } from '../../stats/summaries';
import { ofFile, type Fit } from '../estimators/estimators';
import { statesConfidence } from '../pool';
import { splitByBin, sumByPart, type SliceBins, type Slicing } from '../slices';
import { accuracies } from './accuracy';
import { estimateOf, once, type Quantity } from './quantities';

/** How far the stated confidence is from the accuracy, in each slice of one slicing. */
export class Calibration {
  private readonly accuracy: Quantity[];
  private readonly labelled: Float64Array;
  private readonly correct: Float64Array;
  /** By bin: how many more labelled rows are right than their confidence expects. */
  private readonly surplus: Float64Array;

  constructor(
    private readonly fit: Fit,
    private readonly slicing: Slicing,
    private readonly bins: SliceBins = splitByBin(fit.pool, slicing),
  ) {
    const { labelled, correct } = fit.counts;
    this.accuracy = accuracies(fit, bins);
    this.labelled = sumByPart(bins, labelled);
    this.correct = sumByPart(bins, correct);
    this.surplus = sumByPart(
      bins,
      correct.map((right, cell) => right - labelled[cell] * fit.pool.cells[cell].confidence),
    );
  }

  /** The sum over the slice's bins of share x |accuracy - confidence|. */
  error(slice: number): Quantity {
    const { bins } = this;
    const rows = this.slicing.rows[slice];
    const draws = once(() => {
      const ece = new Float64Array(this.fit.draws);
      for (const part of this.partsOf(slice)) {
        const [share, confidence, accuracy] = [
          bins.rows[part] / rows,
          bins.confidence[part],
          this.accuracy[part].draws(),
        ];
        for (let draw = 0; draw < ece.length; draw++)
          ece[draw] += share * Math.abs(accuracy[draw] - confidence);
      }
      return ece;
    });
    return {
      draws,
      counted: this.labelsOf(slice) === rows ? (this.observedError(slice) ?? undefined) : undefined,
    };
  }

  /** Of the labelled rows, unweighted. Each stands at its cell's mean confidence, which is exact once the cell is labelled. */
  observedError(slice: number): number | null {
    const labelled = this.labelsOf(slice);
    if (labelled === 0 || !statesConfidence(this.fit.pool)) return null;
    return this.partsOf(slice).reduce((sum, part) => sum + Math.abs(this.surplus[part]), 0) / labelled;
  }

  /**
   * About what a perfectly calibrated model would show. Each bin strays by the chance in its own outcomes and, while
   * some are unknown, by the error of its estimate and by the spread about that.
   */
  noiseFloor(slice: number): number {
    const { bins } = this;
    const rows = this.slicing.rows[slice];
    const sources = this.labelsOf(slice) === rows ? [] : [this.accuracy, accuracies(ofFile(this.fit), bins)];
    return this.partsOf(slice).reduce((floor, part) => {
      const chance = (bins.confidence[part] * (1 - bins.confidence[part])) / bins.rows[part];
      const spread = sources.reduce((sum, accuracy) => sum + variance(accuracy[part].draws()), chance);
      return floor + (bins.rows[part] / rows) * Math.sqrt((2 / Math.PI) * spread);
    }, 0);
  }

  /** Every bin, empty or not. A model that states no confidence has none. */
  diagram(slice: number): ReliabilityBin[] {
    const { pool, analysis } = this.fit;
    const parts = this.partsOf(slice);
    return Array.from({ length: statesConfidence(pool) ? pool.bins : 0 }, (_, bin) => {
      const edges = { from: bin / pool.bins, to: (bin + 1) / pool.bins };
      const part = parts.find((each) => this.bins.bin[each] === bin);
      if (part === undefined)
        return { ...edges, rows: 0, labelled: 0, correct: 0, confidence: null, accuracy: null };
      return {
        ...edges,
        rows: this.bins.rows[part],
        labelled: this.labelled[part],
        correct: this.correct[part],
        confidence: this.bins.confidence[part],
        accuracy: estimateOf(this.accuracy[part], analysis.level),
      };
    });
  }

  private partsOf(slice: number): number[] {
    const { first } = this.bins;
    return Array.from({ length: first[slice + 1] - first[slice] }, (_, offset) => first[slice] + offset);
  }

  private labelsOf(slice: number): number {
    return this.partsOf(slice).reduce((sum, part) => sum + this.labelled[part], 0);
  }
}
