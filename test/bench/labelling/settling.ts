import type { Answer } from '../../../shared/assessment';
import { classQuestionSchema, type ClassStrategy } from '../../../shared/settings';
import type { ClassCases, LabelCount } from '../../../src-main/engines/cases';
import { fitAudit } from '../../../src-main/engines/estimators/estimators';
import { answerQuestion } from '../../../src-main/engines/findings/answer';
import type { AuditInput } from '../../../src-main/engines/input';
import { possibleBlindSpots } from '../../../src-main/engines/selection/classes/blind-spots';
import { goalOf } from '../../../src-main/engines/selection/classes/goal';
import { Random } from '../../../src-main/stats/random';
import { quantile } from '../../../src-main/stats/summaries';
import { classInput, syntheticCosts } from '../../support/class-cases';
import { labelsInOrder } from '../../support/class-selectors';
import { byAccuracy, CONFIDENTLY_WRONG, FILES, load } from './files';
import { printHead, printRow, type Runs } from './tables';

const FIRST_LOOK = 20;
const LOOK_GROWTH = 1.2;

function answerOf(input: AuditInput): Answer {
  return answerQuestion(fitAudit(input, 'quick'), input.question);
}

function conclusionOf({ question, leaders, comparison }: Answer): string {
  if (comparison) return comparison.verdict === 'gap' ? String(comparison.mean > 0) : comparison.verdict;
  return String(
    leaders
      .slice(0, 'top' in question ? question.top : 0)
      .map(({ name }) => name)
      .sort(),
  );
}

/** An auditor who looks again and again, and stops when the answer is first called settled. */
function stopWhenSettled(
  full: AuditInput,
  strategy: ClassStrategy,
  run: number,
): { count: number; answer: Answer } {
  const goal = goalOf(full.pool, full.question);
  const labels: LabelCount[] = [];
  const input = { ...full, labels, analysis: { ...full.analysis, seed: run } };
  // Each run has looks of its own, so that the median is not one of a few values.
  let look = FIRST_LOOK * (1 + (LOOK_GROWTH - 1) * new Random(run, 1).uniform());
  for (const label of labelsInOrder(full, strategy, new Random(run))) {
    if (labels.push(label) < look) continue;
    look *= LOOK_GROWTH;
    // Nothing is settled while there is a suspect, and asking for those spares the draws.
    if (possibleBlindSpots(input, goal).length > 0) continue;
    const answer = answerOf(input);
    if (answer.settled) return { count: labels.length, answer };
  }
  return { count: labels.length, answer: answerOf(input) };
}

/** The median labels at the first "settled", and how often it was wrong. */
function settle(cases: ClassCases, asked: object, strategy: ClassStrategy, runs: number): string {
  const question = classQuestionSchema.parse(asked);
  const costs = question.task === 'most-costly' ? syntheticCosts(cases.classes) : null;
  const full = classInput(cases, { question, options: { costs }, analysis: { scope: 'file' } });
  const truth = conclusionOf(answerOf(full));
  const stops = Array.from({ length: runs }, (_, run) => stopWhenSettled(full, strategy, run));
  const median = quantile(Float64Array.from(stops, ({ count }) => count).sort(), 0.5);
  const wrong = stops.filter(({ answer }) => conclusionOf(answer) !== truth).length;
  return `${Math.round(median).toLocaleString('en')}; ${wrong}`;
}

export function settling(runs: Runs, files = FILES): void {
  printHead('File', 'Runs', 'As it is', ...Object.keys(CONFIDENTLY_WRONG));
  for (const file of files) {
    const count = runs(file === 'imagenet' ? 6 : 50);
    const variants = [load(file), ...Object.values(CONFIDENTLY_WRONG).map((spoil) => spoil(load(file)))];
    printRow(
      file,
      count,
      ...variants.map((cases) => settle(cases, { task: 'least-accurate' }, 'default', count)),
    );
  }
}

export function settlingOthers(runs: Runs, files = ['svhn', '20news']): void {
  const spoiler = 'always 0.999';
  printHead('Question', 'Strategy', ...files.flatMap((file) => [file, `${file}, ${spoiler}`]));
  for (const [task, strategy] of [
    ['least-accurate', 'random'],
    ['least-calibrated', 'default'],
    ['most-costly', 'default'],
    ['compare', 'default'],
  ] as const) {
    const cells = files.flatMap((file) => {
      const names = byAccuracy(load(file), null);
      const asked = { task, first: names[0], second: names.at(-1) };
      return [load(file), CONFIDENTLY_WRONG[spoiler](load(file))].map((cases) =>
        settle(cases, asked, strategy, runs(20)),
      );
    });
    printRow(`\`${task}\``, `\`${strategy}\``, ...cells);
  }
}
