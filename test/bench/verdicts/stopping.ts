import type { Gap } from '../../../shared/results';
import { analyseFairness } from '../../../src-main/engines/fairness/analyse';
import { revealLabels } from '../../../src-main/engines/replay/gap-runs';
import { Random } from '../../../src-main/stats/random';
import { casesOfProcess, fairnessInput } from '../../support/fairness-inputs';

const LOOKS = [10, 20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 800, 1200];
const BUDGET = 1200;
const RATES = { baseRate: 0.3, tpr: 0.7, fpr: 0.15 };

const RULES: Record<string, (looks: Gap[]) => Gap | undefined> = {
  'at the budget': (looks) => looks.at(-1),
  'first verdict': (looks) => looks.find(isVerdict),
  'first verdict, if firm': (looks) => [looks.find(isVerdict)].find((gap) => gap && isFirm(gap)),
  'first firm verdict': (looks) => looks.find(isFirm),
};

function isVerdict({ verdict }: Gap): boolean {
  return verdict === 'gap' || verdict === 'within';
}

function isFirm(gap: Gap): boolean {
  return gap.verdict !== 'not-estimable' && gap.firm;
}

/** One FPR gap, watched as labels come in. For each rule of stopping, the shares of audits with a wrong and a right verdict. */
export function studyStopping(
  trueGap: number,
  runs: number,
): { rule: string; wrong: number; right: number }[] {
  const audits = Array.from({ length: runs }, (_, run) => watchAudit(trueGap, run));
  const isRight = (gap: Gap): boolean =>
    trueGap > 0.05 ? gap.verdict === 'gap' && gap.mean > 0 : gap.verdict === 'within';
  return Object.entries(RULES).map(([rule, stop]) => {
    const verdicts = audits.flatMap((looks) => stop(looks) ?? []).filter(isVerdict);
    const right = verdicts.filter(isRight).length;
    return { rule, wrong: (verdicts.length - right) / runs, right: right / runs };
  });
}

function watchAudit(trueGap: number, run: number): Gap[] {
  const random = new Random(run, Math.round(1000 * trueGap));
  const groups = [
    { name: 'reference', rows: 4000, ...RATES },
    { name: 'watched', rows: 2000, ...RATES, fpr: RATES.fpr + trueGap },
  ];
  const input = fairnessInput(casesOfProcess(groups, random), {
    analysis: { seed: run },
    plan: { primaryFigures: ['fpr'], labelBudget: BUDGET },
  });
  const labels = revealLabels(
    input.pool,
    input.labels,
    { figures: ['fpr'], strategy: 'default' },
    BUDGET,
    random,
  );
  return LOOKS.flatMap((count) => {
    const { attributes } = analyseFairness({ ...input, labels: labels.slice(0, count) }, 'quick');
    return attributes[0].groups.flatMap(({ gaps }) => gaps?.fpr ?? []);
  });
}
