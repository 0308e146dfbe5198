import type { Warning } from '../../../shared/estimates';
import { aboutOutcome } from '../../../shared/presentation/warnings/outcomes';
import type { OutcomeResults, Results } from '../../../shared/results';
import { fitAudit } from '../estimators/estimators';
import type { BinaryFit } from '../figures/group-rates';
import { describeGaps } from '../findings/results';
import { cohortsOf } from './follow-up';
import { errorMargins, labelErrorWarnings } from './label-error';

type Described = Omit<Results, 'edition'>;

function describeOutcome(fit: BinaryFit): Described {
  const { days, agreement, analysis } = fit;
  const results = { ...describeGaps(fit), ...(days && { cohorts: cohortsOf(days, analysis.level) }) };
  if (!agreement) return results;
  const margins = errorMargins(results);
  const warnings = [...results.warnings, ...labelErrorWarnings(agreement, margins)];
  return { ...results, warnings, agreement, errorMargins: margins };
}

/** Each outcome is fitted by itself on the same cells, so adding one moves no estimate of another, only the bar. */
export function describeOutcomes(fit: BinaryFit): Described {
  const main = describeOutcome(fit);
  const { otherOutcomes = [], labels, unanswered } = fit;
  if (otherOutcomes.length === 0) return main;
  const warnings: Warning[] = [...main.warnings];
  const others = otherOutcomes.map((own): OutcomeResults => {
    const rest = [{ name: '', labels, unanswered }, ...otherOutcomes.filter((other) => other !== own)];
    const { warnings: doubts, ...described } = describeOutcome(
      fitAudit({ ...fit, ...own, otherOutcomes: rest }, 'full'),
    );
    for (const warning of doubts)
      if (main.warnings.every(({ message }) => message !== warning.message))
        warnings.push(aboutOutcome(own.name, warning));
    return { name: own.name, ...described };
  });
  const openVerdicts = [main, ...others].reduce((sum, { openVerdicts: open = 0 }) => sum + open, 0);
  return { ...main, openVerdicts, warnings, otherOutcomes: others };
}
