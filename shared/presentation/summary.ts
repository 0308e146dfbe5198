import { isAmountsOnly } from '../controls';
import {
  countOf,
  formatCount,
  formatEstimate,
  formatExact,
  formatLevel,
  formatTolerance,
  listOf,
} from '../format';
import { chartBlock, facts, paragraph, sentences, type Block, type Headline } from './blocks';
import type { Chart } from './charts/chart';
import { leadingGroups, referenceOf } from './compared-gaps';
import {
  allStatements,
  byHarm,
  groupBy,
  headlineOf,
  inSentence,
  isAdverse,
  leansAdverse,
  isRepeat,
  tallySentence,
  type GroupAudit,
  type Placed,
} from './findings';
import { standingMark } from './harm';
import { kindOf } from './kinds';
import { graveDoubts, mainLimit, undercuts } from './main-limit';
import { otherSide } from './other-side';
import { when } from './tables';
import { isShortList, quoted } from './terms';
import { warningBlocks } from './warnings';

/** What a reader needs in order to decide. Page 1, the Findings tab and the terminal all open with it. */
export interface Summary {
  /** What makes every finding unsafe, or a clean result misleading, and so is read before them. */
  doubts: Block[];
  findings: Headline[];
  /** What the findings were chosen from. */
  basis: string;
  chart: Chart | null;
  affected: string | null;
  otherSide: string | null;
  limit: string;
}

const MOST_FINDINGS = 5;
/** So that one group's many figures leave room for another group. */
const MOST_OF_ONE_GROUP = 3;
/** With little to tell, the largest comparisons that showed no gap are told too. */
const FEWEST_FINDINGS = 3;
const GROUPS_CHARTED = 3;

/** In order of harm. An intersection has a place only for what its parts do not show. */
export function leadingStatements(statements: readonly Placed[]): Placed[] {
  const ranked = byHarm(statements).filter((each) => !isRepeat(each, statements));
  // A provisional advantage is no more than a lead, and harms nobody.
  const notable = ranked.filter(
    (each) =>
      leansAdverse(each) || (each.verdict === 'gap' && (each.firm === true || each.effect !== 'favours')),
  );
  const surplus = [...groupBy(notable, ({ group }) => group).values()].flatMap((own) =>
    own.slice(MOST_OF_ONE_GROUP),
  );
  const crossed = notable.filter(({ attribute }) => attribute.parts.length > 1).slice(1);
  const waiting = new Set([...surplus, ...crossed]);
  // Harm that must wait for a place still comes before any advantage.
  const turn = (each: Placed): number => (isAdverse(each) ? 0 : 2) + Number(waiting.has(each));
  const chosen = notable.toSorted((a, b) => turn(a) - turn(b)).slice(0, MOST_FINDINGS);
  const quiet = ranked
    .filter((each) => !notable.includes(each) && each.verdict !== 'not-estimable')
    .sort((a, b) => Number(b.verdict === 'gap') - Number(a.verdict === 'gap') || b.group.rows - a.group.rows);
  const filled = [...chosen, ...quiet.slice(0, Math.max(0, FEWEST_FINDINGS - chosen.length))];
  // Where nothing at all can be estimated, the reason is the finding.
  return filled.length > 0 ? ranked.filter((each) => filled.includes(each)) : ranked.slice(0, 1);
}

/** The leading figure itself, in the reference and the groups that matter most. */
function leadingChart(
  { results }: GroupAudit,
  leading: readonly Placed[],
  all: readonly Placed[],
): Chart | null {
  const lead = leading.find(({ measure, group }) => measure?.of(group));
  if (!lead?.measure) return null;
  const { measure, attribute, figure } = lead;
  const peers = all.filter((each) => each.attribute === attribute && each.figure === figure);
  const statementFor = (name: string): Placed | undefined => peers.find(({ group }) => group.name === name);
  const reference = referenceOf(attribute);
  const { groups } = leadingGroups(attribute, GROUPS_CHARTED, (group) =>
    group === lead.group
      ? 2
      : Number(
          peers.some(
            (each) => each.group === group && (leading.includes(each) || (isAdverse(each) && each.firm)),
          ),
        ),
  );
  const others = attribute.groups.length - groups.length;
  const highest = Math.max(...groups.map((group) => measure.of(group)?.upper ?? 0));
  return {
    form: 'intervals',
    compact: true,
    title: `${measure.label} by ${attribute.name}`,
    caption: sentences(
      `Each line is a ${formatLevel(results.level)} interval, and the upright line is ${quoted(reference.name)}.`,
      others > 0 && `${countOf(others, 'other group is', 'other groups are')} not drawn.`,
    ),
    rowLabel: 'Group',
    noteLabel: 'Verdict',
    // A rate's axis starts at nothing, or a small gap would look as large as any.
    axis: {
      label: measure.label,
      unit: measure.unit,
      finest: measure.finest,
      range: measure.unit === 'percent' ? { lower: 0, upper: highest } : undefined,
    },
    level: results.level,
    line: measure.of(reference)?.mean,
    rows: groups
      .toSorted((a, b) => Number(b === reference) - Number(a === reference) || b.rows - a.rows)
      .map((group) => {
        const own = statementFor(group.name);
        const mark = own ? standingMark(own, own.effect) : { note: group === reference ? 'Reference' : '' };
        return { label: group.name, estimate: measure.of(group), ...mark };
      }),
  };
}

/** Of one figure only, since the same person may count in several. */
function affectedSentence(
  { mapping }: GroupAudit,
  leading: readonly Placed[],
  all: readonly Placed[],
): string | null {
  const { person, people } = kindOf(mapping);
  const gaps = leading.filter(({ verdict }) => verdict === 'gap');
  const lead = gaps.find(({ affected }) => affected) ?? gaps.at(0);
  if (!lead) return null;
  const among = sentences(
    `${countOf(lead.among?.people ?? lead.group.rows, person, people)} in ${quoted(lead.group.name)}`,
    lead.among?.who ?? false,
  );
  if (!lead.affected) return `The leading gap is an average over the ${among}.`;
  const { attribute, figure, effect, fate } = lead;
  const alike = all.filter(
    (each) =>
      each.attribute === attribute &&
      each.figure === figure &&
      each.verdict === 'gap' &&
      each.effect === effect,
  );
  const others = alike.filter(({ group }) => group !== lead.group);
  const further = others.reduce((total, { affected }) => total + (affected ?? 0), 0);
  const reference = quoted(attribute.reference);
  return sentences(
    `Of the ${among}, about ${formatCount(lead.affected)}`,
    fate
      ? `${effect === 'harms' ? 'more' : 'fewer'} ${fate} than at the rate of ${reference}.`
      : `fared ${effect === 'harms' ? 'worse' : 'better'} than they would have as ${reference} did, by the ${inSentence(figure)}.`,
    further > 0 &&
      `The like figure for ${others.length === 1 ? quoted(others[0].group.name) : `${formatCount(others.length)} other groups together`} is ${formatCount(further)}.`,
  );
}

/** So that the count of adverse gaps and the few that are told can be squared. */
function untoldSentence(leading: readonly Placed[], all: readonly Placed[]): string {
  if (all.filter(isAdverse).every((each) => leading.includes(each))) return '';
  const untold = byHarm(all).filter(
    (each) => isAdverse(each) && !leading.includes(each) && !isRepeat(each, all),
  );
  if (untold.length === 0) return 'The other adverse gaps repeat these in another form.';
  const unnamed = untold.filter(
    ({ group }) => !leading.some((each) => each.group === group && isAdverse(each)),
  );
  const names = [...new Set(unnamed.map(({ group }) => quoted(group.name)))];
  if (names.length === 0) return 'The other adverse gaps concern the same groups.';
  return `There are adverse gaps for ${names.length <= 3 && isShortList(names) ? listOf(names) : countOf(names.length, 'other group')} too.`;
}

/** "Within tolerance" reassures only as far as the tolerance is tight, and the auditor chose it. */
function toleranceSentence({ results, mapping }: GroupAudit): string {
  const ofAmounts = (mapping.amounts ?? []).map(
    ({ column, tolerance = 0 }) => `${formatExact(tolerance)} in ${quoted(column)}`,
  );
  const ofRates = when(!isAmountsOnly(mapping), `${formatTolerance(results.tolerance)} in a rate`);
  return `The auditor’s tolerance is a gap of ${listOf([...ofRates, ...ofAmounts])}.`;
}

/** A tool that ranks nobody well treats every group alike, so a validation says how well it ranks. */
function rankingSentence({ results, mapping }: GroupAudit): string | false {
  const auc = mapping.auditKind === 'risk' && results.overall?.auc;
  if (!auc) return false;
  const isChance = Math.min(auc.lower, auc.modelFree.lower) <= 0.5;
  return `The tool’s AUC is ${formatEstimate(auc, 'number')}${isChance ? ', which does not show that it ranks better than chance' : '; chance gives 0.5'}.`;
}

export function groupSummary(audit: GroupAudit): Summary {
  const all = allStatements(audit);
  const leading = leadingStatements(all);
  const { warnings } = audit.results;
  return {
    doubts: [
      ...graveDoubts(warnings),
      ...(leading.some(isAdverse) ? [] : warningBlocks(warnings.filter(undercuts))),
    ],
    findings: leading.map(headlineOf),
    basis: sentences(
      rankingSentence(audit),
      tallySentence(all),
      untoldSentence(leading, all),
      leading.some(({ verdict }) => verdict === 'within') && toleranceSentence(audit),
      leading.some(({ verdict, firm }) => ['gap', 'within'].includes(verdict) && !firm) &&
        `A provisional verdict has a probability of at least ${formatLevel(audit.results.level)}; a firm one passes stricter tests too.`,
    ),
    chart: leadingChart(audit, leading, all),
    affected: affectedSentence(audit, leading, all),
    otherSide: otherSide(audit, leading, all),
    limit: mainLimit(audit, leading),
  };
}

export function summaryBlocks({
  doubts,
  findings,
  basis,
  chart,
  affected,
  otherSide,
  limit,
}: Summary): Block[] {
  return [
    ...doubts,
    ...when<Block>(findings.length > 0, { type: 'findings', findings }),
    paragraph(basis),
    ...(chart ? [chartBlock(chart)] : []),
    facts([
      affected !== null && ['How many', affected],
      otherSide !== null && ['On the other side', otherSide],
      ['The main limit', limit],
    ]),
  ];
}
