import { countOf, formatCount, formatEstimate, formatRatio, formatTolerance, listOf } from '../format';
import type { AttributeResult, Results } from '../results';
import { facts, paragraph, type Block } from './blocks';
import {
  estimateOf,
  exploratoryFigures,
  findingsOf,
  isFirm,
  primaryFindings,
  withVerdict,
  type Finding,
  type Subject,
} from './compared-gaps';
import { gapSentence } from './gap-sentence';
import { when } from './tables';
import {
  capitalised,
  FIGURE_NAMES,
  figureInSentence,
  figureParts,
  isShortList,
  quoted,
  type Wording,
} from './terms';

type Statement = [verdict: string, text: string];

const PLANNED_GAPS_WORDED = 8;
const EXPLORATORY_GAPS_WORDED = 3;
const NAMES_LISTED = 6;

/** The groups of findings that share a figure and a verdict: by name, or by number where names would bury the sentence. */
function groupsOf(findings: readonly Finding[]): string {
  const [{ attribute, gap }] = findings;
  const isDecided = gap.verdict === 'gap' || gap.verdict === 'within';
  const isEvery = findings.length > 2 && findings.length === attribute.groups.length - 1;
  if (!isEvery && isShortList(findings.map(({ group }) => group.name))) {
    return listOf(
      findings.map(
        (finding) => quoted(finding.group.name) + (isDecided && !isFirm(finding) ? ' (provisional)' : ''),
      ),
    );
  }
  const firm = findings.filter(isFirm).length;
  const firmness = isDecided ? ` (${firm === 0 ? 'none' : formatCount(firm)} firm)` : '';
  return (isEvery ? 'every group' : countOf(findings.length, 'group')) + firmness;
}

/** Figures that concern the same groups share a clause: "Accuracy and base rate for “A” and “B”". */
function grouped(verdict: string, findings: readonly Finding[], closing = ''): Statement[] {
  const clauses = new Map<string, { figures: string[]; groups: string }>();
  for (const figure of new Set(findings.map((finding) => finding.figure))) {
    const own = findings.filter((finding) => finding.figure === figure);
    const key = JSON.stringify(own.map((finding) => [finding.group.name, isFirm(finding)]));
    const figures = [...(clauses.get(key)?.figures ?? []), figureInSentence(figure)];
    clauses.set(key, { figures, groups: groupsOf(own) });
  }
  const text = [...clauses.values()]
    .map(({ figures, groups }) => `${listOf(figures)} for ${groups}`)
    .join('; ');
  return when<Statement>(findings.length > 0, [verdict, `${capitalised(text)}. ${closing}`.trimEnd()]);
}

function inWords(finding: Finding, results: Results, wording: Wording): string {
  const gap = estimateOf(finding.gap);
  return gap ? gapSentence(finding, gap, results, wording) : '';
}

/** Firm before provisional, and then by how many people the finding is about. Past a few, the rest share a line. */
function gapStatements(findings: readonly Finding[], results: Results, wording: Wording): Statement[] {
  const gaps = withVerdict(findings, 'gap').sort(
    (a, b) => Number(isFirm(b)) - Number(isFirm(a)) || b.group.rows - a.group.rows,
  );
  const isPlanned = gaps.every(({ figure }) => results.primaryFigures.includes(figure));
  const most = isPlanned ? PLANNED_GAPS_WORDED : EXPLORATORY_GAPS_WORDED;
  const count = gaps.length > most + 1 ? most : gaps.length;
  return [
    ...gaps
      .slice(0, count)
      .map((finding): Statement => [
        isPlanned ? `${isFirm(finding) ? 'Firm' : 'Provisional'} gap` : 'Exploratory gap',
        `${FIGURE_NAMES[finding.figure]}. ${inWords(finding, results, wording)}`,
      ]),
    ...grouped(isPlanned ? 'Further gaps' : 'Exploratory gaps', gaps.slice(count)),
  ];
}

function unestimable(findings: readonly Finding[]): Statement[] {
  const reasonOf = ({ gap }: Finding): string => (gap.verdict === 'not-estimable' ? gap.reason : '');
  const own = withVerdict(findings, 'not-estimable');
  const reasons = [...new Set(own.map(reasonOf))];
  if (reasons.length > 3) return grouped('Not estimable', own, 'The table of each figure gives the reasons.');
  return reasons.flatMap((reason) =>
    grouped(
      'Not estimable',
      own.filter((finding) => reasonOf(finding) === reason),
      reason,
    ),
  );
}

/** A difference of a few points can be a large ratio, so a verdict alone could hide this. */
function fourFifths({ groups, reference }: AttributeResult): Statement[] {
  const below = groups
    .filter(({ examiner }) => examiner.belowFourFifthsOfReference)
    .sort((a, b) => b.rows - a.rows);
  const named = below.map(
    ({ name, examiner }) =>
      `${quoted(name)} (${formatRatio(examiner.ratioToReference)}${examiner.small ? ', a small group' : ''})`,
  );
  const which = isShortList(below.map(({ name }) => name)) ? listOf(named) : countOf(below.length, 'group');
  return when<Statement>(below.length > 0, [
    'Impact ratio',
    `As counted, the favourable rate is below four-fifths of that of ${quoted(reference)} for ${which}.`,
  ]);
}

function inconclusive(findings: readonly Finding[], tolerance: number): Statement[] {
  const leans = ({ gap }: Finding): boolean =>
    gap.verdict === 'inconclusive' && (gap.lower > 0 || gap.upper < 0);
  const open = withVerdict(findings, 'inconclusive');
  return [
    ...grouped(
      'Inconclusive',
      open.filter(leans),
      `There is probably a difference, since the interval excludes zero, but it may or may not exceed ${formatTolerance(tolerance)}.`,
    ),
    ...grouped(
      'Inconclusive',
      open.filter((finding) => !leans(finding)),
    ),
  ];
}

/** Where outcomes exist on one side of the decision only, how that side's people fared can still be compared. */
function observable(attribute: AttributeResult, primary: readonly Finding[], wording: Wording): Statement[] {
  if (!primary.some(({ gap }) => gap.verdict === 'not-estimable' && gap.bounds)) return [];
  return (['ppv', 'npv'] as const).flatMap((figure) => {
    const rates = attribute.groups
      .toSorted((a, b) => b.rows - a.rows)
      .flatMap(({ name, metrics }) =>
        metrics[figure] ? [`${formatEstimate(metrics[figure], 'percent')} in ${quoted(name)}`] : [],
      );
    const { among, counted } = figureParts(figure, wording);
    return when<Statement>(rates.length > 0, [
      'What can be seen',
      `Among people ${among ?? ''}, the share who ${counted} is ${listOf(rates, NAMES_LISTED)}.`,
    ]);
  });
}

/** Each finding beside its verdict: the planned figures first, and of the rest only the gaps. */
export function attributeFindingBlocks({ results, attribute, mapping }: Subject): Block[] {
  const { tolerance, primaryFigures } = results;
  const primary = findingsOf(attribute, primaryFigures);
  if (primary.length === 0) return [paragraph('There is only one group, so there is nothing to compare.')];
  return [
    facts([
      ...gapStatements(primary, results, mapping),
      ...when(primaryFigures.includes('favourableRate'), ...fourFifths(attribute)),
      ...grouped(`Within ${formatTolerance(tolerance)}`, withVerdict(primary, 'within')),
      ...inconclusive(primary, tolerance),
      ...unestimable(primary),
      ...observable(attribute, primary, mapping),
      ...gapStatements(findingsOf(attribute, exploratoryFigures(results)), results, mapping),
    ]),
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
  return leading && inWords(leading, results, wording);
}
