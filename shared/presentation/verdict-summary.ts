import { needsOutcomes } from '../figures';
import { countOf, formatCount, formatLevel } from '../format';
import type { Results } from '../results';
import { paragraph, sentences, type Block } from './blocks';
import {
  exploratoryFigures,
  findingsOf,
  isFirm,
  modelFreeOf,
  primaryFindings,
  withVerdict,
} from './compared-gaps';
import { worthSentence } from './cross-check';
import { TWO_INTERVALS } from './terms';

export function coverageSentence({
  rows,
  labelled,
  excluded,
}: Pick<Results, 'rows' | 'labelled' | 'excluded'>): string {
  const known =
    labelled === 0 ? '' : `, with the outcome known for ${labelled === rows ? 'all' : formatCount(labelled)}`;
  const leftOut = excluded > 0 ? ` It leaves out ${countOf(excluded, 'other row')}.` : '';
  return `The audit covers ${countOf(rows, 'case')}${known}.${leftOut}`;
}

/** Why there are intervals where every outcome is known, or why there are none. */
export function scopeSentence({ scope }: Pick<Results, 'scope'>): string {
  return scope === 'file'
    ? 'The figures describe these cases only, and do not show that others would fare the same.'
    : 'Intervals treat the cases as a sample of what the system does.';
}

/** What the verdicts that were reached do and do not mean. */
export function verdictGuide(results: Results): string {
  const findings = primaryFindings(results);
  const decided = [...withVerdict(findings, 'gap'), ...withVerdict(findings, 'within')];
  return sentences(
    `A verdict needs a probability of ${formatLevel(results.level)}.`,
    !decided.every(isFirm) &&
      'A provisional verdict has that, but not the stricter standard of a firm one, which allows for the number of ' +
        'comparisons and for stopping early, and is withheld where the data leaves another doubt.',
    findings.some(({ gap }) => modelFreeOf(gap)) && TWO_INTERVALS,
    withVerdict(findings, 'inconclusive').length > 0 &&
      'Inconclusive means that the evidence cannot tell, not that there is no difference.',
    results.attributes.some(
      (attribute) => withVerdict(findingsOf(attribute, exploratoryFigures(results)), 'gap').length > 0,
    ) && 'An exploratory gap is outside the plan, and so is weaker evidence.',
  );
}

/** Whether more labels could still change what the plan sets out to decide. Null where that is not counted. */
export function settlementSentence({ openVerdicts, primaryFigures, attributes }: Results): string | null {
  if (openVerdicts === undefined || attributes.length === 0 || !primaryFigures.some(needsOutcomes))
    return null;
  return openVerdicts === 0
    ? 'Settled: every planned verdict is firm, or is past the help of more labels.'
    : `${countOf(openVerdicts, 'planned verdict is', 'planned verdicts are')} still open: not firm, and with cases left to label.`;
}

/** What the findings rest on and how far to trust them. */
export function readingBlocks(results: Results): Block[] {
  return [
    paragraph(
      coverageSentence(results),
      scopeSentence(results),
      worthSentence(results),
      [results, ...(results.otherOutcomes ?? [])].some(({ labelled }) => labelled < results.rows) &&
        (settlementSentence(results) ?? false),
    ),
    paragraph(verdictGuide(results)),
  ];
}
