import type { LabelCount } from '../../../src-main/engines/cases';
import { fitAudit } from '../../../src-main/engines/estimators/estimators';
import { answerQuestion } from '../../../src-main/engines/findings/answer';
import type { AuditInput } from '../../../src-main/engines/input';
import { possibleBlindSpots } from '../../../src-main/engines/selection/classes/blind-spots';
import { goalOf } from '../../../src-main/engines/selection/classes/goal';
import { Random } from '../../../src-main/stats/random';
import { quantile } from '../../../src-main/stats/summaries';
import { classInput } from '../../support/class-cases';
import { labelsInOrder } from '../../support/class-selectors';
import { byAccuracy, CONFIDENTLY_WRONG, FILES, load } from './files';
import { printHead, printRow, type Runs } from './tables';

const question = { task: 'least-accurate', by: null, top: 1 } as const;
const FIRST_LOOK = 100;
const LOOK_GROWTH = 1.2;

/** An auditor who follows the default, looks again and again, and stops when the answer is first called settled. */
function stopWhenSettled(full: AuditInput, run: number): { count: number; answer: string } {
  const goal = goalOf(full.pool, question);
  const labels: LabelCount[] = [];
  const input = { ...full, labels, analysis: { ...full.analysis, seed: run } };
  let look = FIRST_LOOK;
  for (const label of labelsInOrder(full, 'default', new Random(run))) {
    if (labels.push(label) < look) continue;
    look *= LOOK_GROWTH;
    // Nothing is settled while there is a suspect, and asking for those spares the draws.
    if (possibleBlindSpots(input, goal).length > 0) continue;
    const { settled, leaders } = answerQuestion(fitAudit(input, 'quick'), question);
    if (settled) return { count: labels.length, answer: leaders[0].name };
  }
  return { count: labels.length, answer: answerQuestion(fitAudit(input, 'quick'), question).leaders[0].name };
}

/** The median labels at the first "settled", and how often it was wrong. */
export function settling(runs: Runs, files = FILES): void {
  printHead('File', 'As it is', ...Object.keys(CONFIDENTLY_WRONG));
  for (const file of files) {
    const variants = [load(file), ...Object.values(CONFIDENTLY_WRONG).map((spoil) => spoil(load(file)))];
    const cells = variants.map((cases) => {
      const full = classInput(cases, { question });
      const [truth] = byAccuracy(cases, null);
      const stops = Array.from({ length: runs(file === 'imagenet' ? 10 : 60) }, (_, run) =>
        stopWhenSettled(full, run),
      );
      const median = quantile(Float64Array.from(stops, ({ count }) => count).sort(), 0.5);
      const wrong = stops.filter(({ answer }) => answer !== truth).length;
      return `${Math.round(median).toLocaleString('en')}; ${wrong} of ${stops.length}`;
    });
    printRow(file, ...cells);
  }
}
