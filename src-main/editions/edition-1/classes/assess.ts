import type { SliceAssessment } from '../../../../shared/assessment';
import { Random } from '../stats/random';
import { histogramOf } from '../../../stats/summaries';
import type { Progress } from '../../../engines/cases';
import { answerQuestion } from './answer';
import { costsOf } from './costs';
import type { ClassInput } from './input';
import { eceNoiseFloor, observedEces, reliabilityDiagrams } from './posterior/calibration';
import { confusionColumns, mistakesListed } from './posterior/confusion';
import { weighEvidence, type Evidence } from './posterior/evidence';
import { costDraws, type CostSetting } from './posterior/expected-cost';
import { accuracyRank, standings } from './posterior/ranks';
import {
  drawRates,
  drawsWithin,
  eceDraws,
  estimateDraws,
  estimateRate,
  type Effort,
  type Rates,
} from './posterior/rates';
import { expectUnseen, tableBy, wholeTable, type Table } from './posterior/table';
import { filledSlices, sumByPart } from './slices';
import { assessmentWarnings } from './warnings';
import type { Assessment } from '../types';

interface DrawnTable {
  table: Table;
  accuracy: Rates;
  binAccuracy: Rates;
  diagonal: Rates;
}

const ASSESSMENT_STREAM = 0;
const BUDGET = 6e5;
/** The m of "among the worst m" when the question names none: a tenth of the classes, up to this. */
const MOST_WORST = 10;

export function assessClasses(input: ClassInput, onProgress?: Progress): Assessment {
  const { pool, options, analysis, question } = input;
  const { level, tolerance, seed } = analysis;
  const evidence = weighEvidence(input);
  const random = new Random(seed, ASSESSMENT_STREAM);
  const setting = { costs: costsOf(input), unseen: expectUnseen(evidence), random };
  const answer = question && answerQuestion(input, question);
  const worst =
    question && 'top' in question ? question.top : Math.min(MOST_WORST, Math.ceil(pool.classes.length / 10));
  onProgress?.(0.2);

  const names = pool.population.partitions.map(({ name }) => name);
  const [whole, classes, ...attributes] = drawTables(
    evidence,
    [wholeTable(evidence), ...[null, ...names].map((by) => tableBy(evidence, by))],
    { random, draws: drawsWithin(BUDGET), onProgress: (share) => onProgress?.(0.2 + share / 2) },
  );
  onProgress?.(0.7);

  const ece = pool.hasConfidence ? eceDraws(whole.table.bins, whole.binAccuracy, 0) : null;
  const listed = mistakesListed(pool.classes.length);
  const confusion = confusionColumns(evidence, classes.table, classes.diagonal, setting.unseen, listed);
  const figures: Omit<Assessment, 'warnings'> = {
    rows: whole.table.slicing.rows[0],
    excluded: pool.excluded,
    labelled: sumByPart(whole.table.slicing, evidence.tally.labelled)[0],
    bins: pool.bins,
    prior: options.prior,
    strength: options.strength,
    level,
    tolerance,
    seed,
    scope: analysis.scope,
    worst,
    customCosts: options.costs !== null,
    adjusted: evidence.adjusted,
    accuracy: estimateRate(whole.accuracy, 0, level),
    ece: ece && estimateDraws(ece, level),
    observedEce: observedEces(evidence, whole.table)[0],
    eceNoiseFloor: ece && eceNoiseFloor(evidence, whole.table, random),
    ecePosterior: ece && histogramOf(ece),
    expectedCost: estimateDraws(costDraws(evidence, whole.table, whole.diagonal, setting)[0], level),
    reliability: reliabilityDiagrams(evidence, whole.table, whole.binAccuracy)[0],
    classes: assessSlices(evidence, classes, setting, worst).map((slice, index) => ({
      ...slice,
      confusion: confusion[index],
    })),
    attributes: attributes.map((drawn, attribute) => {
      const diagrams = reliabilityDiagrams(evidence, drawn.table, drawn.binAccuracy);
      const groups = assessSlices(evidence, drawn, setting, worst);
      return {
        name: names[attribute],
        groups: groups.map((group, index) => ({ ...group, reliability: diagrams[index] })),
      };
    }),
    answer,
  };
  onProgress?.(1);
  return { ...figures, warnings: assessmentWarnings(evidence, figures) };
}

function drawTables(evidence: Evidence, tables: readonly Table[], effort: Effort): DrawnTable[] {
  const requests = [
    ...new Set(tables.flatMap((table) => [table.accuracy, table.binAccuracy, table.diagonal])),
  ];
  const rates = drawRates(evidence, requests, effort);
  return tables.map((table) => ({
    table,
    accuracy: rates[requests.indexOf(table.accuracy)],
    binAccuracy: rates[requests.indexOf(table.binAccuracy)],
    diagonal: rates[requests.indexOf(table.diagonal)],
  }));
}

function assessSlices(
  evidence: Evidence,
  drawn: DrawnTable,
  setting: CostSetting,
  worst: number,
): SliceAssessment[] {
  const { level } = evidence.analysis;
  const { slicing, bins } = drawn.table;
  const labelled = sumByPart(slicing, evidence.tally.labelled);
  const correct = sumByPart(slicing, evidence.tally.correct);
  const observed = observedEces(evidence, drawn.table);
  const costs = costDraws(evidence, drawn.table, drawn.diagonal, setting);
  const filled = filledSlices(slicing);
  const ranked = standings(
    filled.map((slice) => drawn.accuracy.draws[slice]),
    worst,
  );
  return slicing.names.map((name, slice) => {
    const rows = slicing.rows[slice];
    const states = rows > 0 && evidence.pool.hasConfidence;
    return {
      name,
      rows,
      labelled: labelled[slice],
      correct: correct[slice],
      confidence: states ? slicing.confidence[slice] : null,
      accuracy: rows > 0 ? estimateRate(drawn.accuracy, slice, level) : null,
      ece: states ? estimateDraws(eceDraws(bins, drawn.binAccuracy, slice), level) : null,
      observedEce: observed[slice],
      expectedCost: rows > 0 ? estimateDraws(costs[slice], level) : null,
      rank: rows > 0 ? accuracyRank(ranked[filled.indexOf(slice)], level) : null,
    };
  });
}
