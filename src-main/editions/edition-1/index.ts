import { EvenhandError } from '../../../shared/errors';
import type { Warning as AnyWarning } from '../../../shared/estimates';
import type { Results as AnyResults } from '../../../shared/results';
import type { LabelCount } from '../../engines/cases';
import type { Edition, EditionInput } from '../edition';
import { reconcileFigures } from './allowance';
import { answerQuestion, compareSlices } from './classes/answer';
import { assessClasses } from './classes/assess';
import type { ClassInput } from './classes/input';
import { asClassCases, binClassCases, type ClassPool } from './classes/pool';
import { analyseFairness } from './fairness/analyse';
import { binFairnessCases } from './fairness/binning';
import type { FairnessInput } from './fairness/input';
import type { FairnessPool } from './fairness/pool';
import { analyseSensitivity } from './fairness/sensitivity';
import { unseenSide } from './fairness/unseen-side';
import { settingWarnings } from './fairness/warnings/labels';
import { FIGURES } from './figures';
import { METHODS, type Figures, type Plan, type Results, type Warning } from './types';

// Edition 1 is frozen. Its sampler's path depends on the last bit of every Math.exp, so this folder keeps its own copy of
// the released arithmetic, and nothing in it may change a figure. It bins and fits a binary audit twice.

function classInput({
  samples: [{ pool, labels }],
  assessment,
  analysis,
  question,
}: EditionInput): ClassInput {
  return { pool: pool as ClassPool, labels, options: assessment, analysis, question };
}

function fairnessInput({ samples: [, { pool, labels }], analysis, plan }: EditionInput): FairnessInput {
  const own: readonly string[] = [...METHODS, ...FIGURES];
  const later = [analysis.method, ...plan.primaryFigures].find((name) => !own.includes(name));
  if (later) {
    const message = `Edition 1 has no "${later}". Choose another, or move the project to the newest edition.`;
    throw new EvenhandError('bad-request', message, {
      setting: later === analysis.method ? 'method' : 'primaryFigures',
    });
  }
  return { pool: pool as FairnessPool, labels: labels as LabelCount[], analysis, plan: plan as Plan };
}

function about(topic: AnyWarning['topic'], warnings: readonly Warning[]): AnyWarning[] {
  return warnings.map(({ code, message }) => ({ code, topic, parameters: {}, message }));
}

function stamped(results: Results, input: EditionInput): AnyResults {
  const { excluded, cells } = classInput(input).pool;
  const read = cells.reduce((sum, { rows }) => sum + rows, excluded);
  return {
    ...(results as AnyResults),
    edition: 1,
    excluded: read - results.rows,
    warnings: about('audit', results.warnings),
  };
}

function backwardsWarnings(input: EditionInput): Warning[] {
  if (input.samples.length < 2) return [];
  const { pool, labels } = fairnessInput(input);
  return settingWarnings({ pool, labels, unseen: unseenSide(pool, labels) }).filter(
    ({ code }) => code === 'score-direction',
  );
}

export const EDITION_1: Edition = {
  bin: (cases, bins) =>
    cases.kind === 'classes'
      ? [binClassCases(cases, bins)]
      : [
          binClassCases(asClassCases(cases, { negative: 'negative', positive: 'positive' }), bins),
          binFairnessCases(cases),
        ],

  analyse(input, onProgress) {
    let fitted: Results | undefined;
    const results = (): Results => (fitted ??= analyseFairness(fairnessInput(input), 'full', onProgress));
    return {
      results: () => stamped(results(), input),
      sensitivity: (report) => analyseSensitivity(fairnessInput(input), results(), report),
      assessment() {
        const assessment = assessClasses(classInput(input));
        const warnings = [
          ...about('audit', backwardsWarnings(input)),
          ...about('classifier', assessment.warnings),
        ];
        return { ...assessment, edition: 1, warnings };
      },
      answer: (question) => answerQuestion(classInput(input), question),
      compare: (comparison) => compareSlices(classInput(input), comparison),
    };
  },

  reconcile(input, found, stated) {
    const { results, ...rest } = reconcileFigures(
      found.results && fairnessInput(input),
      found as Figures,
      stated as Figures,
    );
    return { ...rest, results: results && stamped(results, input) };
  },
};
