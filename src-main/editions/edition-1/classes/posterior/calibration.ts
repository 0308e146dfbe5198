import type { ReliabilityBin } from '../../../../../shared/assessment';
import type { Random } from '../../stats/random';
import { mean } from '../../../../stats/summaries';
import { drawBinomial } from '../../stats/variates';
import { sumByPart } from '../slices';
import type { Evidence } from './evidence';
import { drawRates, eceDraws, estimateRate, type Rates } from './rates';
import type { Table } from './table';

/**
 * By slice: the ECE of the labelled rows, unweighted. A labelled row stands at its cell's mean confidence, which
 * changes nothing once the cell is fully labelled.
 */
export function observedEces({ pool, tally }: Evidence, { slicing, bins }: Table): (number | null)[] {
  const surplus = sumByPart(
    bins,
    tally.correct.map((correct, cell) => correct - tally.labelled[cell] * pool.cells[cell].confidence),
  );
  return Array.from(sumByPart(slicing, tally.labelled), (labelled, slice) => {
    if (labelled === 0 || !pool.hasConfidence) return null;
    const ofSlice = surplus.subarray(bins.first[slice], bins.first[slice + 1]);
    return ofSlice.reduce((sum, value) => sum + Math.abs(value), 0) / labelled;
  });
}

/** By slice: every bin, empty or not. A model that states no confidence has none. */
export function reliabilityDiagrams(
  evidence: Evidence,
  { slicing, bins }: Table,
  rates: Rates,
): ReliabilityBin[][] {
  const { pool, tally, analysis } = evidence;
  const labelled = sumByPart(bins, tally.labelled);
  const correct = sumByPart(bins, tally.correct);
  return slicing.names.map((_, slice) => {
    if (!pool.hasConfidence) return [];
    const filled = bins.bin.slice(bins.first[slice], bins.first[slice + 1]);
    return Array.from({ length: pool.bins }, (_, bin): ReliabilityBin => {
      const edges = { from: bin / pool.bins, to: (bin + 1) / pool.bins };
      if (!filled.includes(bin))
        return { ...edges, rows: 0, labelled: 0, correct: 0, confidence: null, accuracy: null };
      const part = bins.first[slice] + filled.indexOf(bin);
      return {
        ...edges,
        rows: bins.rows[part],
        labelled: labelled[part],
        correct: correct[part],
        confidence: bins.confidence[part],
        accuracy: estimateRate(rates, part, analysis.level),
      };
    });
  });
}

const DRAWS_EACH = 5;
/** The cells that may be relabelled in all. Refitting the learned model makes each of them dearer. */
const RELABELLING_BUDGET = { published: 2e6, learned: 1e5 };

/** Relabels the same rows as a perfectly calibrated model would have them, and averages the posterior mean of ECE. */
export function eceNoiseFloor(evidence: Evidence, whole: Table, random: Random): number {
  const { pool, tally } = evidence;
  const budget = RELABELLING_BUDGET[whole.learned ? 'learned' : 'published'];
  const repeats = Math.min(400, Math.max(20, Math.floor(budget / pool.cells.length)));
  const means = Array.from({ length: repeats }, () => {
    const correct = tally.labelled.map((count, cell) =>
      drawBinomial(random, count, pool.cells[cell].confidence),
    );
    const calibrated = { ...evidence, tally: { labelled: tally.labelled, correct } };
    const [rates] = drawRates(calibrated, [whole.binAccuracy], { random, draws: () => DRAWS_EACH });
    return mean(eceDraws(whole.bins, rates, 0));
  });
  return mean(means);
}
