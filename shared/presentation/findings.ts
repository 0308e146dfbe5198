import type { Estimate } from '../estimates';

import {
  formatEstimate,
  formatLevel,
  formatRatio,
  formatPercent,
  formatSize,
  formatTolerance,
  listOf,
} from '../format';
import type { AttributeResult, Results } from '../results';
import { heading, list, paragraph, type Block } from './blocks';
import {
  exploratoryFigures,
  findingsOf,
  isFirm,
  primaryFindings,
  referenceOf,
  withVerdict,
  type Finding,
} from './compared-gaps';
import { when } from './tables';
import { FIGURE_NAMES, figureInSentence, figureParts, quoted, type Wording } from './terms';
import { summaryBlocks } from './verdict-summary';

const GAPS_WORDED = 8;
const NAMES_LISTED = 6;

/** In the direction of the sentence, so that "24 points less often" is not followed by negative numbers. */
function intervalWords({ mean, lower, upper }: Estimate, level: number): string {
  if (lower === upper) return 'exact for these cases';
  const [near, far] = mean < 0 ? [upper, lower] : [lower, upper];
  const span =
    lower < 0 && upper > 0
      ? `${formatSize(lower)} less to ${formatSize(upper)} more`
      : `${formatSize(near)} to ${formatSize(far)}`;
  return `${formatLevel(level)} interval ${span}`;
}

/** "Among people who did not reoffend, those in “A” were wrongly predicted to reoffend 21.4 points more often..." */
function findingSentence(finding: Finding, level: number, wording: Wording): string {
  const { attribute, group, figure, gap } = finding;
  if (gap.verdict === 'not-estimable') {
    return `The gap in ${figureInSentence(figure)} for ${quoted(group.name)} is not estimable. ${gap.reason}`;
  }
  const { among, counted } = figureParts(figure, wording);
  const [own, other] = [group, referenceOf(attribute)].map((each) => each?.metrics[figure]?.mean ?? null);
  return (
    `${among ? `Among people ${among}, those` : 'People'} in ${quoted(group.name)} ${counted} ` +
    `${formatSize(gap.mean)} points ${gap.mean < 0 ? 'less' : 'more'} often than those in ${quoted(attribute.reference)} ` +
    `(${intervalWords(gap, level)}): ${gap.lower < gap.upper ? 'an estimated ' : ''}${formatPercent(own)} against ${formatPercent(other)}.`
  );
}

/** Firm before provisional, and then by how many people the finding is about. */
function gapSentences(findings: readonly Finding[], level: number, wording: Wording, mark = ''): string[] {
  const gaps = withVerdict(findings, 'gap').sort(
    (a, b) => Number(isFirm(b)) - Number(isFirm(a)) || b.group.rows - a.group.rows,
  );
  const worded = gaps.length > GAPS_WORDED + 1 ? gaps.slice(0, GAPS_WORDED) : gaps;
  return [
    ...worded.map((finding) => {
      const status = `${mark}${isFirm(finding) ? 'firm' : 'provisional'} gap`;
      return `${FIGURE_NAMES[finding.figure]}, ${status}. ${findingSentence(finding, level, wording)}`;
    }),
    ...groupedSentences(gaps.slice(worded.length), `Further ${mark}gaps`),
  ];
}

function groupNames(findings: readonly Finding[]): string {
  const names = findings.map((finding) => {
    const isProvisional = ['gap', 'within'].includes(finding.gap.verdict) && !isFirm(finding);
    return quoted(finding.group.name) + (isProvisional ? ' (provisional)' : '');
  });
  return listOf(names, NAMES_LISTED);
}

/** Figures that concern the same groups share a clause: "accuracy and base rate for “A” and “B”". */
function groupedSentences(findings: readonly Finding[], opening: string, closing = ''): string[] {
  const clauses = new Map<string, { figures: string[]; names: string }>();
  for (const figure of new Set(findings.map((finding) => finding.figure))) {
    const own = findings.filter((finding) => finding.figure === figure);
    const key = JSON.stringify(own.map((finding) => [finding.group.name, isFirm(finding)]));
    const figures = [...(clauses.get(key)?.figures ?? []), figureInSentence(figure)];
    clauses.set(key, { figures, names: groupNames(own) });
  }
  const text = [...clauses.values()]
    .map(({ figures, names }) => `${listOf(figures)} for ${names}`)
    .join('; ');
  return when(findings.length > 0, `${opening}: ${text}. ${closing}`.trimEnd());
}

function unestimableSentences(findings: readonly Finding[]): string[] {
  const reasonOf = ({ gap }: Finding): string => (gap.verdict === 'not-estimable' ? gap.reason : '');
  const unestimable = withVerdict(findings, 'not-estimable');
  const reasons = [...new Set(unestimable.map(reasonOf))];
  if (reasons.length > 3) {
    return groupedSentences(unestimable, 'Not estimable', 'The table of each figure gives the reasons.');
  }
  return reasons.flatMap((reason) =>
    groupedSentences(
      unestimable.filter((finding) => reasonOf(finding) === reason),
      'Not estimable',
      reason,
    ),
  );
}

/** A difference of a few points can be a large ratio, so a verdict alone could hide this. */
function fourFifthsSentences({ groups, reference }: AttributeResult): string[] {
  const below = groups
    .filter(({ examiner }) => examiner.belowFourFifthsOfReference)
    .sort((a, b) => b.rows - a.rows)
    .map(
      ({ name, examiner }) =>
        `${quoted(name)} (${formatRatio(examiner.ratioToReference)}${examiner.small ? ', a small group' : ''})`,
    );
  return when(
    below.length > 0,
    `As counted, the favourable rate is below four-fifths of that of ${quoted(reference)} for ${listOf(below, NAMES_LISTED)}.`,
  );
}

function inconclusiveSentences(findings: readonly Finding[]): string[] {
  const leans = ({ gap }: Finding): boolean =>
    gap.verdict === 'inconclusive' && (gap.lower > 0 || gap.upper < 0);
  const open = withVerdict(findings, 'inconclusive');
  return [
    ...groupedSentences(
      open.filter(leans),
      'Inconclusive against the tolerance, though the interval excludes zero',
    ),
    ...groupedSentences(
      open.filter((finding) => !leans(finding)),
      'Inconclusive',
    ),
  ];
}

/** Where outcomes exist on one side of the decision only, how that side's people fared can still be compared. */
function observableSentences(
  attribute: AttributeResult,
  primary: readonly Finding[],
  wording: Wording,
): string[] {
  if (!primary.some(({ gap }) => gap.verdict === 'not-estimable' && gap.bounds)) return [];
  return (['ppv', 'npv'] as const).flatMap((figure) => {
    const rates = attribute.groups
      .toSorted((a, b) => b.rows - a.rows)
      .flatMap(({ name, metrics }) =>
        metrics[figure] ? [`${formatEstimate(metrics[figure], 'percent')} in ${quoted(name)}`] : [],
      );
    const { among, counted } = figureParts(figure, wording);
    return when(
      rates.length > 0,
      `What can be seen: among people ${among ?? ''}, the share who ${counted} is ${listOf(rates, NAMES_LISTED)}.`,
    );
  });
}

/** The planned figures first; of the rest, only the gaps. */
export function attributeFindingBlocks(
  results: Results,
  attribute: AttributeResult,
  wording: Wording,
): Block[] {
  const { level, tolerance } = results;
  const primary = findingsOf(attribute, results.primaryFigures);
  if (primary.length === 0) return [paragraph('There is only one group, so there is nothing to compare.')];
  const exploratory = gapSentences(
    findingsOf(attribute, exploratoryFigures(results)),
    level,
    wording,
    'exploratory ',
  );
  return [
    ...list([
      ...gapSentences(primary, level, wording),
      ...groupedSentences(
        withVerdict(primary, 'within'),
        `Within ${formatTolerance(tolerance)} of ${quoted(attribute.reference)}`,
      ),
      ...when(results.primaryFigures.includes('favourableRate'), ...fourFifthsSentences(attribute)),
      ...inconclusiveSentences(primary),
      ...unestimableSentences(primary),
      ...observableSentences(attribute, primary, wording),
    ]),
    ...when(exploratory.length > 0, paragraph('Outside the plan, and so weaker evidence:')),
    ...list(exploratory),
  ];
}

/** The firm gap of the plan that most surely affects the most people, or null where there is none. */
export function leadingGap(results: Results): Finding | null {
  const weight = ({ gap, group }: Finding): number =>
    gap.verdict === 'gap' && gap.firm ? group.rows * Math.min(Math.abs(gap.lower), Math.abs(gap.upper)) : 0;
  const leading = primaryFindings(results)
    .sort((a, b) => weight(b) - weight(a))
    .at(0);
  return leading && weight(leading) > 0 ? leading : null;
}

export function leadingFinding(results: Results, wording: Wording): string | null {
  const leading = leadingGap(results);
  return leading && findingSentence(leading, results.level, wording);
}

export function findingBlocks(results: Results, wording: Wording): Block[] {
  return [
    ...summaryBlocks(results),
    ...results.attributes.flatMap((attribute) => [
      heading(`By ${attribute.name}`),
      ...attributeFindingBlocks(results, attribute, wording),
    ]),
  ];
}
