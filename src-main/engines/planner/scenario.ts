import { FRACTIONS, rateOf, sumOf } from '../../../shared/figures';
import type { Forecast, Scenario } from '../../../shared/forecast';
import { normalCdf } from '../../stats/distributions';
import { square } from '../../stats/elementary';
import { firmBar, normalWidth, traceOutlook, verdictCuts, type Outlook } from './outlook';

/** More labels than any audit could buy. */
const LIMIT = 100_000_000;

/** "How many labels?" before any data exists, for random labels that are simply counted, and one planned comparison. */
export function forecastScenario(scenario: Scenario): Forecast {
  const outlook: Outlook = (labels) => {
    const group = expectedCounting(scenario, scenario.group, labels * scenario.groupShare);
    const reference = expectedCounting(scenario, scenario.reference, labels * (1 - scenario.groupShare));
    const deviation = Math.sqrt(group.variance + reference.variance);
    const width = normalWidth(deviation, scenario.level);
    if (labels === 0) return { width, pVerdict: 0 };
    const scatter = Math.sqrt(group.scatter + reference.scatter);
    const below = (cut: number): number => normalCdf((cut - (group.mean - reference.mean)) / scatter);
    const { within, gap } = verdictCuts(deviation, {
      ...scenario,
      level: firmBar(scenario.level, scenario.level),
    });
    const pWithin = within > 0 ? below(within) - below(-within) : 0;
    return { width, pVerdict: below(-gap) + pWithin + 1 - below(gap) };
  };
  return { goal: scenario.goal, ...traceOutlook(outlook, scenario.goal, LIMIT), available: null };
}

/** The Beta(1, 1) posterior at the expected counts, and the variance of its mean from one sample to the next. */
function expectedCounting(
  { figure }: Scenario,
  { baseRate, tpr, fpr }: Scenario['group'],
  labels: number,
): { mean: number; variance: number; scatter: number } {
  const shares = {
    tp: baseRate * tpr,
    fn: baseRate * (1 - tpr),
    fp: (1 - baseRate) * fpr,
    tn: (1 - baseRate) * (1 - fpr),
  };
  const fraction = FRACTIONS[figure];
  const rate = rateOf(shares, fraction);
  const trials = labels * sumOf(shares, [...fraction.hits, ...fraction.misses]);
  const mean = (trials * rate + 1) / (trials + 2);
  return {
    mean,
    variance: (mean * (1 - mean)) / (trials + 3),
    scatter: (trials * rate * (1 - rate)) / square(trials + 2),
  };
}
