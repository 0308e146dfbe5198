// The planner's forecasts against replays of real, fully labelled files. Flags: --runs N.
import { parseArgs } from 'node:util';
import type { Figure } from '../../shared/figures';
import type { Goal } from '../../shared/forecast';
import { formatPercent } from '../../shared/format';
import type { BinaryInput } from '../../src-main/engines/input';
import { forecastLabels } from '../../src-main/engines/planner/forecast';
import { Random } from '../../src-main/stats/random';
import { mean, quantile } from '../../src-main/stats/summaries';
import { printTable } from '../support/bench-output';
import { queueLabels } from '../support/coverage-trials';
import { analyseFairness, fairnessInput } from '../support/fairness-inputs';
import { casesOfFile } from '../support/scored-files';
import { hasSharedData } from '../support/shared-data';

const { values } = parseArgs({ options: { runs: { type: 'string', default: '40' } } });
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

type Reached = Record<'labels' | 'width' | 'firm', number>;

/** Forecasts from the first labels, labels as many more as it says, and reads the gap then. */
function follow(whole: BinaryInput, question: Question, goal: Goal, run: number): Reached[] {
  const after = (count: number): BinaryInput => ({
    ...whole,
    analysis: { ...whole.analysis, seed: run },
    labels: queueLabels(whole, count, new Random(run)),
  });
  const { labelsNeeded } = forecastLabels(after(START), { ...question, goal });
  if (!labelsNeeded) return [];
  const { groups } = analyseFairness(after(START + labelsNeeded), 'quick').attributes[0];
  const gap = groups.find(({ name }) => name === question.group)?.gaps?.[question.figure];
  if (!gap || gap.verdict === 'not-estimable') return [];
  return [{ labels: labelsNeeded, width: gap.upper - gap.lower, firm: Number(gap.firm) }];
}

function at(reached: readonly Reached[], key: keyof Reached, share: number): number {
  return quantile(Float64Array.from(reached, (each) => each[key]).sort(), share);
}

if (!hasSharedData) throw new Error('Set EVENHAND_DATA to the folder that holds data/fairness.');
const runs = Array.from({ length: Number(values.runs) }, (_, run) => run);
const rows = QUESTIONS.map((question) => {
  const { file, attribute, reference, figure, scope, width } = question;
  const cases = casesOfFile({ file: `${file}.csv`, score: 'lr', references: { [attribute]: reference } });
  const whole = fairnessInput(cases, { analysis: { scope } });
  const byWidth = runs.flatMap((run) => follow(whole, question, { kind: 'width', width }, run));
  const byVerdict = runs.flatMap((run) => follow(whole, question, { kind: 'verdict' }, run));
  return [
    ...[file, figure, scope, (100 * width).toFixed(0), Math.round(at(byWidth, 'labels', 0.5))],
    [0.1, 0.5, 0.9].map((share) => (100 * at(byWidth, 'width', share)).toFixed(1)).join(', '),
    ...(byVerdict.length > 0
      ? [
          Math.round(at(byVerdict, 'labels', 0.5)),
          `${formatPercent(mean(byVerdict.map(({ firm }) => firm)), 0)} of ${byVerdict.length}`,
        ]
      : ['none forecast', '']),
  ];
});
printTable(
  `Forecasts from ${START} labels; labels are medians, and widths the 10th, 50th and 90th percentiles`,
  [
    'File',
    'Gap',
    'Scope',
    'Wanted width',
    'Labels',
    'Width reached',
    'Labels to a firm verdict',
    'Firm by then',
  ],
  rows,
);
console.log(`\nCPU time: ${Math.round(process.cpuUsage().user / 1e6)} s`);
