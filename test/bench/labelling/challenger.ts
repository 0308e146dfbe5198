import type { ChallengerResults, Change } from '../../../shared/challenger';
import type { Interval } from '../../../shared/estimates';
import type { BinaryCases } from '../../../src-main/engines/cases';
import { normalQuantile } from '../../../src-main/stats/distributions';
import { mean } from '../../../src-main/stats/summaries';
import { withChallenger } from '../../support/binary-cases';
import { afterLabelling, TRUTHS, twoScoreCases } from '../../support/challenger-trials';
import { analyseFairness, fairnessInput } from '../../support/fairness-inputs';
import { casesOfFile, type ScoredFile } from '../../support/scored-files';
import { percent, printHead, printRow, type Runs } from './tables';

const LABELS = 200;

function pair(file: ScoredFile, second: string, threshold = file.threshold): BinaryCases {
  const cases = casesOfFile(file);
  const score = second === file.score ? cases.score : casesOfFile({ ...file, score: second }).score;
  return withChallenger(cases, score?.values ?? new Float64Array(), threshold);
}

const DECILES: ScoredFile = {
  file: 'compas-proxied.csv',
  score: 'decile',
  outcome: 'rearrested',
  scale: 'points',
  threshold: 5,
  references: { true_race: 'White' },
};

const POOLS: Record<string, () => BinaryCases> = {
  'COMPAS, violent decile': () => pair(DECILES, 'violent_decile'),
  'COMPAS, cut at 7': () => pair(DECILES, 'decile', 7),
  'COMPAS, `lr` and `rf`': () =>
    pair(
      { file: 'compas-race.csv', score: 'lr', references: { race: 'Caucasian' }, againstRest: true },
      'rf',
    ),
  'Adult, `mlp` and `nb`': () => pair({ file: 'adult.csv', score: 'mlp', references: { sex: 'Male' } }, 'nb'),
  ...Object.fromEntries(
    Object.entries(TRUTHS).map(([name, truth]) => [name, () => twoScoreCases(truth, 8000)]),
  ),
};

/** The changes in accuracy, in AUC, and in each group's gaps. */
function changesOf(challenger: ChallengerResults | undefined): (Change | null)[][] {
  const { accuracy = null, auc = null, attributes = [] } = challenger?.changes ?? {};
  const gaps = attributes
    .flatMap(({ groups }) => groups)
    .flatMap(({ gaps }) => [gaps.accuracy, gaps.fpr, gaps.fnr, gaps.auc]);
  return [[accuracy], [auc], gaps];
}

export function challenger(runs: Runs): void {
  printHead('Pool', 'Disputed', 'Width', 'Model-free width', 'Accuracy', 'AUC', 'Gaps');
  for (const [name, casesOf] of Object.entries(POOLS)) {
    const full = fairnessInput(casesOf(), { analysis: { scope: 'file' } });
    const { rows, challenger: whole } = analyseFairness(full, 'quick');
    const truths = changesOf(whole);
    const found = Array.from({ length: runs(100) }, (_, run) =>
      changesOf(afterLabelling(full, LABELS, run + 1)),
    );

    // The paired count's Wald interval on random labels, at the file's own rates and corrected for its finite size.
    const [disputed, change] = [(whole?.disputed.rows ?? 0) / rows, truths[0][0]?.mean ?? 0];
    const counted =
      2 * normalQuantile(0.975) * Math.sqrt(((disputed - change * change) / LABELS) * (1 - LABELS / rows));
    const readings = [(own: Change): Interval => own, (own: Change): Interval => own.modelFree];
    const widths = readings.map(
      (read) => mean(found.flatMap(([[own]]) => (own ? read(own).upper - read(own).lower : []))) / counted,
    );
    const coverage = (kind: number): string => {
      const held = readings.map((read) =>
        found.flatMap((run) =>
          run[kind].flatMap((own, place) => {
            const truth = truths[kind][place];
            // A change that is nil by construction would flatter the coverage.
            if (!truth || truth.mean === 0) return [];
            return Number(own !== null && read(own).lower <= truth.mean && truth.mean <= read(own).upper);
          }),
        ),
      );
      return held[0].length === 0 ? '–' : `${percent(mean(held[0]), 0)} (${percent(mean(held[1]), 0)})`;
    };
    printRow(
      name,
      `${percent(disputed, 0)}%`,
      ...widths.map((width) => width.toFixed(2)),
      ...[0, 1, 2].map(coverage),
    );
  }
}
