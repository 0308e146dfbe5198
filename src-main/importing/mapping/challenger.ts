import { countOf } from '../../../shared/format';
import type { PopulationSummary } from '../../../shared/population';
import type { BinaryMapping } from '../../../shared/settings';
import type { BinaryCases } from '../../engines/cases';
import { cellError, columnError, resolveColumn, useColumn } from '../columns';
import { confineProbabilities, readScoreColumn } from '../score-column';
import { checkNumbers } from './suspect-codes';
import type { Pass } from './waterfall';

/**
 * A row that lacks the challenger's score is refused, and not set aside: otherwise whoever supplies that score could
 * choose which cases the audited model is judged on.
 */
export function readChallenger(
  pass: Pass<BinaryMapping>,
  own: Uint8Array,
): {
  cases: Pick<BinaryCases, 'challenger'>;
  counts: Pick<NonNullable<PopulationSummary['binary']>, 'challenger'>;
} | null {
  const { source, mapping, waterfall } = pass;
  const { challenger, score } = mapping;
  if (!challenger || !score) return null;
  const { scale, threshold, reversed } = challenger;
  const use = useColumn(source, challenger.column, 'challenger');
  const { values } = readScoreColumn(pass, use, challenger);
  const isMissing = (row: number): boolean => Number.isNaN(values[row]);
  const missing = waterfall.count(isMissing);
  if (missing > 0)
    throw cellError(
      use,
      waterfall.find(isMissing),
      `, so the challenger's score is missing there, and in ${countOf(missing, 'row')} in all. Two models must be compared on the same cases. Choose another column, supply the scores, or exclude those rows from the whole audit.`,
    );
  const isOwnColumn = use.column !== resolveColumn(source, score.column, 'score');
  if (isOwnColumn && challenger.bands.length === 0)
    pass.warnings.push(...checkNumbers(use, values, waterfall.analysed));
  if (scale === 'probability') {
    confineProbabilities(use, values, waterfall, "Set the challenger's scale to points.");
    if (threshold < 0 || threshold > 1)
      throw columnError(
        use,
        `holds probabilities, so the challenger's threshold must lie from 0 to 1, and ${threshold} does not.`,
      );
  }
  const predicted = Uint8Array.from(values, (value) => Number(value >= threshold !== reversed));
  const sameScore = !isOwnColumn && reversed === score.reversed;
  const disputed = waterfall.count((row) => predicted[row] !== own[row]);
  return {
    cases: { challenger: { score: { values, scale, threshold, reversed }, predicted, sameScore } },
    counts: { challenger: { predictedPositive: waterfall.count((row) => predicted[row] === 1), disputed } },
  };
}
