import type { Interval } from '../../shared/estimates';
import { KINDS } from '../../shared/presentation/kinds';
import type { Results } from '../../shared/results';
import type { BinaryMapping } from '../../shared/settings';
import { RULES } from '../../src-main/editions/edition-2';
import { binCases } from '../../src-main/engines/binning';
import type { BinaryCases } from '../../src-main/engines/cases';
import { fitAudit } from '../../src-main/engines/estimators/estimators';
import { leadingRegion } from '../../src-main/engines/findings/guard';
import { describeGaps } from '../../src-main/engines/findings/results';
import { ScoreFigures } from '../../src-main/engines/ranking/score-figures';
import { countLeads, orderScores } from '../../src-main/engines/ranking/score-order';
import { covers } from '../../src-main/engines/replay/gap-summary';
import type { Random } from '../../src-main/stats/random';
import { mean, regionsOf, variance } from '../../src-main/stats/summaries';
import { queueLabels } from './coverage-trials';
import { analyseFairness, fairnessInput } from './fairness-inputs';

export const VALIDATION_PLAN = KINDS.risk.planned({ score: {} } as BinaryMapping);

export const SCORED = ['AUC', 'AUC gap', 'Tier rate', 'Risk at equal score'] as const;

/** One interval of one audit, against the figure in the fully labelled file. */
export interface Trial {
  figure: (typeof SCORED)[number];
  budget: number;
  covered: boolean;
  coveredFree: boolean;
  wrongAndFirm: boolean;
}

/** From the definition, pair by pair: each event's share of the others below it, and each other's of the events above. */
export function deLong(
  scores: readonly number[],
  outcomes: readonly number[],
): { auc: number; variance: number } {
  const [others, events] = [0, 1].map((outcome) => scores.filter((_, row) => outcomes[row] === outcome));
  const wins = (event: number, other: number): number => (Math.sign(event - other) + 1) / 2;
  const ofEvents = events.map((event) => mean(others.map((other) => wins(event, other))));
  const ofOthers = others.map((other) => mean(events.map((event) => wins(event, other))));
  const isDefined = Math.min(events.length, others.length) > 1;
  return {
    auc: mean(ofEvents),
    variance: isDefined ? variance(ofEvents) / events.length + variance(ofOthers) / others.length : NaN,
  };
}

/** The largest group of the first attribute that is not its reference, then the reference. */
function leadingPair({ population, profileOfRow }: BinaryCases): number[] {
  const { groups, groupOfProfile, reference } = population.partitions[0];
  const sizes = groups.map((_, group) =>
    group === reference ? 0 : profileOfRow.filter((profile) => groupOfProfile[profile] === group).length,
  );
  return [sizes.indexOf(Math.max(...sizes)), reference];
}

/** Of the 95% interval for that pair's gap, from a random sample. NaN where a group has too few of either outcome. */
export function deLongWidth(cases: BinaryCases, labels: number, random: Random): number {
  const sample = new Set<number>();
  while (sample.size < labels) sample.add(random.integer(cases.outcome.length));
  const { groupOfProfile } = cases.population.partitions[0];
  const [own, theirs] = leadingPair(cases).map((group) => {
    const rows = [...sample].filter((row) => groupOfProfile[cases.profileOfRow[row]] === group);
    return deLong(
      rows.map((row) => cases.score.values[row]),
      rows.map((row) => cases.outcome[row]),
    ).variance;
  });
  return 2 * 1.96 * Math.sqrt(own + theirs);
}

/** Three tiers, of about half, a third and a sixth of the rows. */
export function withTiers(cases: BinaryCases): BinaryCases {
  const sorted = cases.score.values.toSorted();
  const cuts = [...new Set([1 / 2, 5 / 6].map((share) => sorted[Math.floor(share * sorted.length)]))].filter(
    (cut) => cut > sorted[0],
  );
  return {
    ...cases,
    score: { ...cases.score, tiers: { cuts, names: [0, ...cuts].map((_, tier) => `Tier ${tier + 1}`) } },
  };
}

function trialsOf(found: Results, truth: Results, budget: number): Trial[] {
  const trials: Trial[] = [];
  const add = (
    figure: Trial['figure'],
    own: Interval | null,
    free: Interval | null,
    value?: number | null,
    wrongAndFirm = false,
  ): void => {
    if (typeof own?.lower !== 'number' || typeof value !== 'number') return;
    const [covered, coveredFree] = [own, free ?? { lower: 0, upper: 1 }].map((each) => covers(each, value));
    trials.push({ figure, budget, covered, coveredFree, wrongAndFirm });
  };
  add('AUC', found.overall.auc, found.overall.auc?.modelFree, truth.overall.auc.mean);
  const actual = truth.attributes.flatMap(({ groups }) => groups);
  found.attributes
    .flatMap(({ groups }) => groups)
    .forEach(({ metrics, crossCheck, gaps, tiers }, group) => {
      add('AUC', metrics.auc, crossCheck.auc?.metric, actual[group].metrics.auc?.mean);
      tiers?.forEach(({ rate, modelFree }, tier) =>
        add('Tier rate', rate, modelFree, actual[group].tiers[tier].rate?.mean),
      );
      for (const [figure, name] of [
        ['auc', 'AUC gap'],
        ['riskAtEqualScore', 'Risk at equal score'],
      ] as const) {
        const [gap, value] = [gaps?.[figure], actual[group].gaps?.[figure].mean];
        if (!gap || gap.verdict === 'not-estimable') continue;
        add(
          name,
          gap,
          gap.modelFree,
          value,
          gap.firm && regionsOf([value], found.tolerance)[leadingRegion(gap)] === 0,
        );
      }
    });
  return trials;
}

/**
 * Each call hides the outcomes, and labels afresh as the queue asks. The width is that of the process, as DeLong's is, at
 * the first budget.
 */
export function scoreFigureTrials(
  cases: BinaryCases,
): (budgets: readonly number[], random: Random) => { trials: Trial[]; aucGapWidth: number } {
  const file = fairnessInput(cases, {
    analysis: { scope: 'file' },
    plan: { primaryFigures: VALIDATION_PLAN },
  });
  const binned = binCases(cases, file.pool.bins, RULES.binning);
  const orders = orderScores(cases, binned);
  const truth = analyseFairness({ ...file, leads: countLeads(binned, orders, () => cases.outcome) }, 'quick');
  return (budgets, random) => {
    const whole = { ...file, analysis: { ...file.analysis, seed: random.integer(2 ** 32) } };
    const labels = queueLabels(whole, Math.max(...budgets), random);
    const hidden = whole.pool.cells.flatMap((): number[][] => [[], []]);
    cases.outcome.forEach((outcome, row) => hidden[2 * binned.cellOfRow[row] + outcome].push(row));
    const rows = labels
      .map(({ cell, outcome }) => hidden[2 * cell + outcome])
      .map((alike) => alike.splice(random.integer(alike.length), 1)[0]);
    const fits = budgets.map((labelBudget) => {
      const outcomes = cases.outcome.map(() => -1);
      for (const row of rows.slice(0, labelBudget)) outcomes[row] = cases.outcome[row];
      const sample = {
        labels: labels.slice(0, labelBudget),
        leads: countLeads(binned, orders, () => outcomes),
      };
      return fitAudit({ ...whole, ...sample, plan: { ...whole.plan, labelBudget } }, 'quick');
    });
    const trials = fits.flatMap((fit) =>
      trialsOf({ edition: 2, ...describeGaps(fit) }, truth, fit.labels.length),
    );
    const process = new ScoreFigures({ ...fits[0], analysis: { ...whole.analysis, scope: 'process' } }, 0);
    const gap = process.gap(
      'auc',
      leadingPair(cases).map((group) => process.of(group)),
    );
    return { trials, aucGapWidth: 'reason' in gap ? NaN : gap.upper - gap.lower };
  };
}
