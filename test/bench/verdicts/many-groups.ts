import { FIGURES, type Figure } from '../../../shared/figures';
import type { EstimatedGap, Results } from '../../../shared/results';
import { Random } from '../../../src-main/stats/random';
import { queueLabels } from '../../support/coverage-trials';
import { analyseFairness, casesOfProcess, fairnessInput } from '../../support/fairness-inputs';

const ROWS = 4000;
const RATES = { baseRate: 0.3, tpr: 0.7, fpr: 0.15 };

/** A gap this sure in a quick fit may be firm in the report, which is then computed in full. */
const NEARLY_FIRM = 0.98;

export interface FalseGaps {
  anyFigure: number;
  primary: number;
  firm: number;
}

/**
 * Every group comes from the same process, so every `gap` is wrong. Gives the shares of audits that have one. Group
 * sizes fall as 1, 1/2, 1/3 and so on. A budget of null labels every row.
 */
export function studyManyGroups(groups: number, budget: number | null, runs: number): FalseGaps {
  const audits = Array.from({ length: runs }, (_, run) => auditEvenHanded(groups, budget, run));
  const share = (key: keyof FalseGaps): number => audits.filter((audit) => audit[key] > 0).length / runs;
  return { anyFigure: share('anyFigure'), primary: share('primary'), firm: share('firm') };
}

function auditEvenHanded(groups: number, budget: number | null, run: number): FalseGaps {
  const random = new Random(run, groups);
  const weights = Array.from({ length: groups }, (_, group) => 1 / (group + 1));
  const total = weights.reduce((sum, weight) => sum + weight);
  const process = weights.map((weight, group) => ({
    name: `group ${group}`,
    rows: Math.round((ROWS * weight) / total),
    ...RATES,
  }));
  const whole = fairnessInput(casesOfProcess(process, random), {
    analysis: { seed: run },
    plan: { labelBudget: budget ?? 0 },
  });
  const figures = whole.plan.primaryFigures;
  const input = budget === null ? whole : { ...whole, labels: queueLabels(whole, budget, random) };

  const quick = analyseFairness(input, 'quick');
  const primary = gapsIn(quick, figures);
  const mayBeFirm = primary.some(({ pBelow, pAbove }) => Math.max(pBelow, pAbove) >= NEARLY_FIRM);
  const firm = mayBeFirm ? gapsIn(analyseFairness(input, 'full'), figures).filter((gap) => gap.firm) : [];
  return { anyFigure: gapsIn(quick, FIGURES).length, primary: primary.length, firm: firm.length };
}

function gapsIn({ attributes }: Results, figures: readonly Figure[]): EstimatedGap[] {
  return attributes[0].groups
    .flatMap(({ gaps }) => (gaps ? figures.map((figure) => gaps[figure]) : []))
    .filter((gap): gap is EstimatedGap => gap.verdict === 'gap');
}
