import type { Assessment, SliceAssessment } from '../../../shared/assessment';
import { histogramOf } from '../../stats/summaries';
import { methodUsed, ofFile, type Fit } from '../estimators/estimators';
import { accuracies, assessable } from '../figures/accuracy';
import { Calibration } from '../figures/calibration';
import { confusionColumns } from '../figures/confusion';
import { expectedCosts } from '../figures/cost';
import { estimateOf, type Quantity } from '../figures/quantities';
import { standings } from '../figures/ranks';
import { statesConfidence } from '../pool';
import { filledSlices, sliceBy, splitByBin, sumByPart, wholePool, type Slicing } from '../slices';
import { countOrigins } from '../tallies';
import { assessmentWarnings } from '../warnings/assessment';
import { labelWarnings } from '../warnings/labels';
import { methodWarnings } from '../warnings/method';
import { answerQuestion } from './answer';

interface SliceFigures {
  slicing: Slicing;
  accuracy: Quantity[];
  calibration: Calibration;
  cost: Quantity[];
}

/** The m of "among the worst m" when the question names none: a tenth of the classes, up to this. */
const MOST_WORST = 10;

/** Everything that is reported of the model as a classifier: for all cases, by predicted class and by group. */
export function assess(audit: Fit): Omit<Assessment, 'edition'> {
  const fit = assessable(audit);
  const { pool, labels, assessment, analysis, question, counts } = fit;
  const { level, tolerance, seed, scope } = analysis;
  const worst =
    question && 'top' in question ? question.top : Math.min(MOST_WORST, Math.ceil(pool.classes.length / 10));
  const names = pool.population.partitions.map(({ name }) => name);
  const slicings = [wholePool(pool), ...[null, ...names].map((by) => sliceBy(pool, by))];
  const bins = slicings.map((slicing) => splitByBin(pool, slicing));
  fit.posterior?.correct([...slicings, ...bins]);
  const [whole, classes, ...attributes] = slicings.map((slicing, index): SliceFigures => {
    const accuracy = accuracies(fit, slicing);
    return {
      slicing,
      accuracy,
      calibration: new Calibration(fit, slicing, bins[index]),
      cost: expectedCosts(fit, slicing, accuracy),
    };
  });

  const [rows] = whole.slicing.rows;
  const [labelled] = sumByPart(whole.slicing, counts.labelled);
  const ece = statesConfidence(pool) ? whole.calibration.error(0) : null;
  const confusion = confusionColumns(fit, classes.slicing, classes.accuracy);
  const labelDoubts = labelWarnings(audit);
  const isUneven =
    countOrigins(labels).chosen > 0 || labelDoubts.some(({ code }) => code === 'supplied-labels-not-random');
  const figures: Omit<Assessment, 'edition' | 'warnings'> = {
    rows,
    excluded: pool.cells.reduce((sum, cell) => sum + cell.rows, pool.excluded) - rows,
    labelled,
    bins: pool.bins,
    method: methodUsed(fit),
    prior: assessment.prior,
    strength: assessment.strength,
    level,
    tolerance,
    seed,
    scope,
    worst,
    customCosts: assessment.costs !== null,
    adjusted: isUneven && labelled < rows ? 'all' : 'none',
    accuracy: estimateOf(whole.accuracy[0], level),
    ece: ece && estimateOf(ece, level),
    observedEce: whole.calibration.observedError(0),
    eceNoiseFloor: ece && whole.calibration.noiseFloor(0),
    ecePosterior: ece && histogramOf(ece.draws()),
    expectedCost: estimateOf(whole.cost[0], level),
    reliability: whole.calibration.diagram(0),
    classes: assessSlices(fit, classes, worst).map((slice, index) => ({
      ...slice,
      confusion: confusion[index],
    })),
    attributes: attributes.map((groups, attribute) => ({
      name: names[attribute],
      groups: assessSlices(fit, groups, worst).map((group, index) => ({
        ...group,
        reliability: groups.calibration.diagram(index),
      })),
    })),
    answer: question && answerQuestion(fit, question),
  };
  return {
    ...figures,
    warnings: [
      // Where a side is left out, the assessment says so in its own words.
      ...labelDoubts.filter(({ code }) => code !== 'one-sided-labels' || figures.excluded === pool.excluded),
      ...methodWarnings(fit),
      ...assessmentWarnings(fit, figures),
    ],
  };
}

function assessSlices(
  fit: Fit,
  { slicing, accuracy, calibration, cost }: SliceFigures,
  worst: number,
): SliceAssessment[] {
  const { level } = fit.analysis;
  const [labelled, correct] = [fit.counts.labelled, fit.counts.correct].map((byCell) =>
    sumByPart(slicing, byCell),
  );
  const filled = filledSlices(slicing);
  const inFile = accuracies(ofFile(fit), slicing);
  const ranked = standings(
    filled.map((slice) => inFile[slice].draws()),
    worst,
  ).map(({ ranks, ...chances }) => ({ ...estimateOf({ draws: () => ranks }, level), ...chances }));
  return slicing.names.map((name, slice) => {
    const rows = slicing.rows[slice];
    const states = rows > 0 && statesConfidence(fit.pool);
    return {
      name,
      rows,
      labelled: labelled[slice],
      correct: correct[slice],
      confidence: states ? slicing.confidence[slice] : null,
      accuracy: rows > 0 ? estimateOf(accuracy[slice], level) : null,
      ece: states ? estimateOf(calibration.error(slice), level) : null,
      observedEce: calibration.observedError(slice),
      expectedCost: rows > 0 ? estimateOf(cost[slice], level) : null,
      rank: rows > 0 ? ranked[filled.indexOf(slice)] : null,
    };
  });
}
