// The planner's forecasts against replays of real, fully labelled files. Flags: --runs N.
import { parseArgs } from 'node:util';
import type { Figure } from '../../shared/figures';
import { formatPercent } from '../../shared/format';
import type { Goal } from '../../shared/forecast';
import { analyseFairness } from '../../src-main/engines/fairness/analyse';
import { forecastLabels } from '../../src-main/engines/planner/forecast';
import type { FairnessInput } from '../../src-main/engines/input';
import { revealLabels } from '../../src-main/engines/replay/gap-runs';
import { Random } from '../../src-main/stats/random';
import { mean, quantile } from '../../src-main/stats/summaries';
import { binaryCases } from '../support/binary-cases';
import { fairnessInput } from '../support/fairness-inputs';
import { hasSharedData, readSharedCsv } from '../support/shared-data';

const { values } = parseArgs({ options: { runs: { type: 'string', default: '20' } } });
const START = 100;

interface Question {
  file: string;
  attribute: string;
  reference: string;
  group: string;
  figure: Figure;
  scope: 'file' | 'process';
  width: number;
}

const ADULT = { file: 'adult', attribute: 'sex', reference: 'Male', group: 'Female' };
const COMPAS = { file: 'compas-race', attribute: 'race', reference: 'Caucasian', group: 'African-American' };
const GERMAN = { file: 'german-sex', attribute: 'sex', reference: 'male', group: 'female' };
const QUESTIONS: Question[] = [
  { ...ADULT, figure: 'accuracy', scope: 'process', width: 0.08 },
  { ...ADULT, figure: 'fnr', scope: 'file', width: 0.2 },
  { ...COMPAS, figure: 'accuracy', scope: 'file', width: 0.1 },
  { ...COMPAS, figure: 'fpr', scope: 'process', width: 0.14 },
  { ...GERMAN, figure: 'accuracy', scope: 'file', width: 0.12 },
];

function load({ file, attribute, reference, scope }: Question): FairnessInput {
  const rows = readSharedCsv(`data/fairness/${file}.csv`);
  const cases = binaryCases({
    scores: rows.map((row) => Number(row.lr)),
    outcomes: rows.map((row) => Number(row.outcome)),
    attributes: [{ name: attribute, values: rows.map((row) => row[attribute]), reference }],
  });
  return fairnessInput(cases, { analysis: { scope } });
}

/** Forecasts from the first labels, labels as many more as it says, and reads the gap then. */
function follow(
  whole: FairnessInput,
  question: Question,
  goal: Goal,
  run: number,
): { labels: number; width: number; settled: number }[] {
  const aim = { figures: whole.plan.primaryFigures, strategy: 'default' } as const;
  const after = (count: number): FairnessInput => ({
    ...whole,
    analysis: { ...whole.analysis, seed: run },
    labels: revealLabels(whole.pool, whole.labels, aim, count, new Random(run)),
  });
  const { labelsNeeded } = forecastLabels(after(START), { ...question, goal });
  if (!labelsNeeded) return [];
  const { groups } = analyseFairness(after(START + labelsNeeded), 'quick').attributes[0];
  const gap = groups.find(({ name }) => name === question.group)?.gaps?.[question.figure];
  if (!gap || gap.verdict === 'not-estimable') return [];
  return [
    { labels: labelsNeeded, width: gap.upper - gap.lower, settled: Number(gap.verdict !== 'inconclusive') },
  ];
}

if (!hasSharedData) throw new Error('Set EVENHAND_DATA to the folder that holds data/fairness.');
console.log(
  '| File | Gap | Scope | Wanted width | Labels forecast (median) | Width reached (10th, 50th, 90th percentile) | Verdicts reached when forecast |',
);
console.log('| --- | --- | --- | --- | --- | --- | --- |');
const runs = Array.from({ length: Number(values.runs) }, (_, run) => run);
for (const question of QUESTIONS) {
  const whole = load(question);
  const byWidth = runs.flatMap((run) =>
    follow(whole, question, { kind: 'width', width: question.width }, run),
  );
  const byVerdict = runs.flatMap((run) => follow(whole, question, { kind: 'verdict' }, run));
  const at = (key: 'labels' | 'width', p: number): number =>
    quantile(Float64Array.from(byWidth, (found) => found[key]).sort(), p);
  const cells = [
    question.file,
    question.figure,
    question.scope,
    (100 * question.width).toFixed(0),
    Math.round(at('labels', 0.5)),
    [0.1, 0.5, 0.9].map((p) => (100 * at('width', p)).toFixed(1)).join(', '),
    byVerdict.length > 0
      ? `${formatPercent(mean(byVerdict.map(({ settled }) => settled)), 0)} of ${byVerdict.length}`
      : 'none forecast',
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
console.log(`\nCPU time: ${Math.round(process.cpuUsage().user / 1e6)} s`);
