import {
  analysisSchema,
  assessmentOptionsSchema,
  settingsSchema,
  type Analysis,
  type AssessmentOptions,
  type ClassQuestion,
  type CostMatrix,
} from '../../shared/settings';
import { RULES } from '../../src-main/editions/edition-2';
import { binCases } from '../../src-main/engines/binning';
import type { Cases, ClassCases, LabelCount, Origin } from '../../src-main/engines/cases';
import { fitAudit, type Fit } from '../../src-main/engines/estimators/estimators';
import type { AuditInput } from '../../src-main/engines/input';
import { placeRows } from '../../src-main/engines/population';
import { logistic, logit } from '../../src-main/stats/elementary';
import { Random } from '../../src-main/stats/random';
import { binaryCases, groupColumn, type AttributeValues } from './binary-cases';
import { readSharedCsv } from './shared-data';

export interface ClassRow {
  predicted: string;
  confidence: number;
  /** Null where not labelled. */
  truth: string | null;
}

/** Rows of one prediction: so many of each true class, then so many with no label. */
export function rowsOf(
  predicted: string,
  confidence: number,
  truths: Record<string, number>,
  unlabelled = 0,
): ClassRow[] {
  const counts: [string | null, number][] = [...Object.entries(truths), [null, unlabelled]];
  return counts.flatMap(([truth, count]) => Array<ClassRow>(count).fill({ predicted, confidence, truth }));
}

/** Engine input straight from rows, for tests that are not about reading files. */
export function classCases(
  rows: readonly ClassRow[],
  attributes: readonly AttributeValues[] = [],
): ClassCases {
  const classes = [...new Set(rows.flatMap(({ predicted, truth }) => [predicted, truth ?? predicted]))].sort(
    (a, b) => a.localeCompare(b, 'en', { numeric: true }),
  );
  const indexOf = new Map(classes.map((name, index) => [name, index]));
  return {
    kind: 'classes',
    classes,
    ...placeRows(new Uint8Array(rows.length).fill(1), attributes.map(groupColumn), []),
    predicted: Uint16Array.from(rows, ({ predicted }) => indexOf.get(predicted) ?? 0),
    confidence: Float64Array.from(rows, ({ confidence }) => confidence),
    meanProbabilities: null,
    outcome: Int16Array.from(rows, ({ truth }) => (truth === null ? -1 : (indexOf.get(truth) ?? 0))),
  };
}

/** One of the public multiclass files, such as `cifar100`. */
export function sharedClassCases(name: string): ClassCases {
  const records = readSharedCsv(`data/multiclass/${name}.csv`);
  if ('predicted' in records[0]) {
    return classCases(
      records.map(({ predicted, confidence, truth }) => ({
        predicted,
        confidence: Number(confidence),
        truth,
      })),
    );
  }
  const count = Object.keys(records[0]).length - 1;
  const vectors = records.map((record) =>
    Array.from({ length: count }, (_, index) => Number(record[`p_${index}`])),
  );
  const cases = classCases(
    vectors.map((vector, row) => {
      const confidence = Math.max(...vector);
      return { predicted: String(vector.indexOf(confidence)), confidence, truth: records[row].truth };
    }),
  );
  const sums = new Float64Array(count * count);
  const rows = new Float64Array(count);
  vectors.forEach((vector, row) => {
    rows[cases.predicted[row]]++;
    vector.forEach((chance, truth) => (sums[cases.predicted[row] * count + truth] += chance));
  });
  return { ...cases, meanProbabilities: sums.map((sum, index) => sum / rows[Math.floor(index / count)]) };
}

export interface SyntheticModel {
  classes: number;
  rows: number;
  seed?: number;
  /** The true log odds of being right. By default the model is calibrated. */
  logOdds?: (stated: number, predicted: number, group: number) => number;
}

/** A synthetic classifier with an attribute `sex`, a third of it "F" (group 0). Mistakes go to the next two classes. */
export function syntheticClassCases({
  classes,
  rows,
  seed = 1,
  logOdds = (stated) => stated,
}: SyntheticModel): ClassCases {
  const random = new Random(seed);
  const ease = Array.from({ length: classes }, () => 1 + random.normal() / 2);
  const values: string[] = [];
  const cases = Array.from({ length: rows }, (_, row): ClassRow => {
    const predicted = row % classes;
    const group = Number(random.uniform() > 1 / 3);
    const confidence = 0.3 + 0.7 * logistic(ease[predicted] + 1.5 * random.normal());
    const isRight = random.uniform() < logistic(logOdds(logit(confidence), predicted, group));
    const slip = classes > 2 && random.uniform() < 0.3 ? 2 : 1;
    values.push('FM'[group]);
    return {
      predicted: `c${predicted}`,
      confidence,
      truth: `c${(predicted + (isRight ? 0 : slip)) % classes}`,
    };
  });
  return classCases(cases, [{ name: 'sex', values, reference: 'M' }]);
}

export interface InputChoices {
  options?: Partial<AssessmentOptions>;
  analysis?: Partial<Analysis>;
  question?: ClassQuestion;
  /** Which rows keep their outcome. By default, all. */
  keep?: (row: number) => boolean;
  origin?: Origin;
}

export function classInput(cases: Cases, choices: InputChoices = {}): AuditInput {
  const { keep = () => true, origin = 'supplied', question = null } = choices;
  const options = assessmentOptionsSchema.parse(choices.options ?? {});
  const { pool, cellOfRow } = binCases(cases, options.bins, RULES.binning);
  const labels = new Map<number, LabelCount>();
  cases.outcome.forEach((outcome, row) => {
    const cell = cellOfRow[row];
    if (outcome < 0 || cell < 0 || !keep(row)) return;
    const key = cell * pool.classes.length + outcome;
    labels.set(key, { cell, outcome, origin, count: (labels.get(key)?.count ?? 0) + 1 });
  });
  return {
    pool,
    labels: [...labels.values()],
    unanswered: [],
    rules: RULES,
    plan: settingsSchema.shape.plan.parse({}),
    assessment: options,
    analysis: analysisSchema.parse(choices.analysis ?? {}),
    question,
  };
}

export function classFit(cases: Cases, choices: InputChoices = {}): Fit {
  return fitAudit(classInput(cases, choices), 'full');
}

/** A public binary file with one of its score columns, as a classifier of two classes. */
export function sharedBinaryClasses(name: string, score: string, attribute: string): Cases {
  const records = readSharedCsv(`data/fairness/${name}.csv`);
  const values = records.map((record) => record[attribute]);
  return binaryCases({
    scores: records.map((record) => Number(record[score])),
    outcomes: records.map((record) => Number(record.outcome)),
    attributes: [{ name: attribute, values, reference: values[0] }],
  });
}

/** Every cost is 1 but for a dear mistake, taking the next class for this one, whose price rises with the class. */
export function syntheticCosts(classes: readonly string[]): CostMatrix {
  const cost = (truth: number, predicted: number): number =>
    truth === (predicted + 1) % classes.length ? 2 + (predicted % 5) : Number(truth !== predicted);
  return {
    classes: [...classes],
    values: classes.map((_, truth) => classes.map((_, predicted) => cost(truth, predicted))),
  };
}
