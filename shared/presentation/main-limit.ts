import type { Warning, WarningCode } from '../estimates';
import { formatCount } from '../format';
import type { Block } from './blocks';
import { isAdverse, type GroupAudit, type Placed } from './findings';
import { quoted } from './terms';
import { warningBlocks, warningTone } from './warnings';

/** With any of these, no figure can be relied on. */
const GRAVE: readonly WarningCode[] = ['broken-trail', 'altered-data', 'score-direction', 'sampler'];

/** Doubts that a finding on decisions or prices, which needs no outcome, is free of. */
const OF_OUTCOMES: readonly WarningCode[] = [
  'one-sided-labels',
  'immature-outcomes',
  'label-error',
  'supplied-labels-not-random',
  'cross-check-disagrees',
  'unanswered-cases',
  'not-found-differs',
  'overruled-outcomes',
  'published-method',
  'narrow-prior',
  'extreme-scores',
  'stopped-early',
  'few-labels',
];

export const RECORDED_OUTCOMES =
  'Recorded outcomes are taken as true. If they are recorded more readily for some people than for others, or are themselves affected by the prediction, the figures inherit that.';

export function isGrave({ code }: Pick<Warning, 'code'>): boolean {
  return GRAVE.includes(code);
}

/** A disparity may lie where the plan did not look, which whoever is told of no gap must hear first. */
export function undercuts({ code }: Pick<Warning, 'code'>): boolean {
  return code === 'lost-rows' || code === 'uneven-tiers';
}

export function graveDoubts(warnings: readonly Warning[]): Block[] {
  return warningBlocks(warnings.filter(isGrave));
}

/** The most serious first. One that the list does not know concerns the whole audit, and leads. */
export function seriousDoubts(warnings: readonly Warning[]): Warning[] {
  return warnings
    .filter((each) => each.topic !== 'file' && warningTone(each) === 'warning' && !isGrave(each))
    .sort((a, b) => OF_OUTCOMES.indexOf(a.code) - OF_OUTCOMES.indexOf(b.code));
}

/** The one limit that bears most on the leading findings. */
export function mainLimit({ results }: GroupAudit, leading: readonly Placed[]): string {
  const gaps = leading.filter(({ verdict }) => verdict === 'gap');
  const onOutcomes = gaps.filter(({ question }) => question !== 'decisions' && question !== 'terms');
  const bears = ({ code, message }: Warning): boolean => {
    if (undercuts({ code })) return code === 'lost-rows' && leading.some(isAdverse);
    if (gaps.length === 0 || !OF_OUTCOMES.includes(code)) return true;
    if (code === 'few-labels') return onOutcomes.some(({ group }) => message.includes(quoted(group.name)));
    return onOutcomes.length > 0;
  };
  // Of a raw finding and its adjusted form, the later has allowed for more.
  const [lead] = leading;
  const own = leading.findLast(
    ({ group, question, limit }) => group === lead.group && question === lead.question && limit,
  );
  const stated = own?.limit ?? seriousDoubts(results.warnings).find(bears)?.message;
  if (stated !== undefined) return stated;
  if (results.excluded > results.rows / 4)
    return `${formatCount(results.excluded)} of the file’s ${formatCount(results.rows + results.excluded)} rows were left out, and the findings say nothing of them.`;
  if (onOutcomes.length > 0 && results.labelled < results.rows / 2)
    return `The outcome is known for ${formatCount(results.labelled)} of the ${formatCount(results.rows)} cases. Figures that need outcomes are estimates, and only their firm verdicts are safe to rely on.`;
  if (onOutcomes.length > 0) return RECORDED_OUTCOMES;
  return generalLimit(gaps.length > 0);
}

export function generalLimit(hasGap: boolean): string {
  return hasGap
    ? 'A gap is not an explanation. The groups may differ in ways that this audit did not measure, so it shows neither a cause nor an intent.'
    : 'The audit speaks only of the groups, figures and period that it planned, and of no one person’s treatment.';
}
