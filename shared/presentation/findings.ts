import { countOf, formatCount, listOf } from '../format';
import type { AttributeResult } from '../results';
import { facts, paragraph, sentences, type Block, type Headline } from './blocks';
import { exploratoryFigures, type Subject } from './compared-gaps';
import { standingOf, standingText, type Standing } from './harm';
import { statementsOf } from './questions';
import type { QuestionKey, Statement } from './questions/topic';
import { when } from './tables';
import { capitalised, isShortList, quoted } from './terms';

export type GroupAudit = Omit<Subject, 'attribute'>;

/** A statement with the place that it comes from. */
export type Placed = Statement & { question: QuestionKey; attribute: AttributeResult };

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** Every planned comparison. */
export function allStatements(audit: GroupAudit, attributes = audit.results.attributes): Placed[] {
  return attributes.flatMap((attribute) =>
    statementsOf({ ...audit, attribute }).map((statement) => ({ ...statement, attribute })),
  );
}

/** The same, of the rates that the plan does not name. They are exploratory, and so never firm. */
export function unplannedStatements(
  { results, mapping }: GroupAudit,
  attributes = results.attributes,
): Placed[] {
  const primaryFigures = exploratoryFigures(results);
  const planned = new Set(allStatements({ results, mapping }, attributes).map(({ figure }) => figure));
  return allStatements({ results: { ...results, primaryFigures }, mapping }, attributes)
    .filter(({ figure }) => !planned.has(figure))
    .map((statement) => ({ ...statement, firm: false }));
}

export function isAdverse({ verdict, effect }: Statement): boolean {
  return verdict === 'gap' && effect === 'harms';
}

/** Inconclusive, though its interval lies wholly on the side of harm. */
export function leansAdverse({ verdict, effect, severity }: Statement): boolean {
  return verdict === 'inconclusive' && effect === 'harms' && severity > 0;
}

const ORDER_OF_HARM: ((statement: Statement) => boolean)[] = [
  (each) => isAdverse(each) && each.firm === true,
  isAdverse,
  ({ verdict, effect }) => verdict === 'gap' && effect === 'neither',
  ({ verdict, firm }) => verdict === 'gap' && firm === true,
  leansAdverse,
  ({ verdict }) => verdict === 'gap',
  ({ verdict }) => verdict === 'inconclusive',
  ({ verdict }) => verdict === 'not-estimable',
  () => true,
];

/** Turns a severity into a share of people, for a figure that counts none. */
const USUAL_TOLERANCE = 0.05;

/** By the kind of verdict, with the main outcome first, and then by how many people were affected. Each thing is said once. */
export function byHarm(statements: readonly Placed[]): Placed[] {
  const tier = (statement: Statement): number => ORDER_OF_HARM.findIndex((test) => test(statement));
  const weight = ({ group, severity, affected }: Statement): number =>
    affected ?? group.rows * Math.min(1, severity * USUAL_TOLERANCE);
  const superseded = groupBy(statements, ({ group }) => group);
  return statements
    .filter(({ group, figure }) => !superseded.get(group)?.some((each) => each.supersedes?.includes(figure)))
    .sort(
      (a, b) =>
        tier(a) - tier(b) ||
        Number(a.question === 'outcomes') - Number(b.question === 'outcomes') ||
        weight(b) - weight(a) ||
        b.group.rows - a.group.rows,
    );
}

/** The same people over again: in an intersection whose part has that verdict, or by a further outcome. */
export function isRepeat(statement: Placed, all: readonly Placed[]): boolean {
  const { attribute, group, figure, question, verdict, effect } = statement;
  const parts = group.name.split(' × ');
  const isPart = (other: Placed): boolean =>
    other.attribute !== attribute &&
    attribute.parts.includes(other.attribute.name) &&
    parts.includes(other.group.name) &&
    other.figure === figure;
  const isMain = (other: Placed): boolean =>
    question === 'outcomes' && other.group === group && figure.startsWith(`${other.figure} (`);
  return all.some(
    (other) =>
      (isPart(other) || isMain(other)) &&
      (verdict !== 'gap' ||
        (other.verdict === 'gap' && other.effect === effect && (other.firm === true || !statement.firm))),
  );
}

export function headlineOf(statement: Placed): Headline {
  const { effect, figure, attribute, group, verdict, sentence } = statement;
  return {
    standing: standingOf(statement, effect),
    label: standingText(statement, effect),
    subject: `${figure}, by ${attribute.name}`,
    text: verdict === 'not-estimable' ? `${quoted(group.name)}: ${sentence}` : sentence,
  };
}

/** "Of 20 planned comparisons, 6 show an adverse gap (4 firm) and 14 are inconclusive." */
export function tallySentence(statements: readonly Statement[]): string {
  if (statements.length === 0) return 'No groups are compared.';
  const clause = (own: readonly Statement[], one: string, many: string, what: string): string[] => {
    const firm = own.filter((each) => each.firm).length;
    const isDecided = own.some(({ verdict }) => verdict === 'gap' || verdict === 'within');
    const firmness = isDecided ? ` (${firm === 0 ? 'none' : formatCount(firm)} firm)` : '';
    return when(own.length > 0, `${countOf(own.length, one, many)} ${what}${firmness}`);
  };
  const standing = (wanted: Standing): Statement[] =>
    statements.filter((each) => standingOf(each, each.effect) === wanted);
  const open = (wanted: Statement['verdict']): Statement[] =>
    statements.filter(({ verdict }) => verdict === wanted);
  const clauses = [
    ...clause(standing('adverse'), 'shows', 'show', 'an adverse gap'),
    ...clause(standing('favourable'), 'shows', 'show', 'an advantage'),
    ...clause(standing('different'), 'shows', 'show', 'a gap with no better or worse side'),
    ...clause(standing('within'), 'is', 'are', 'within tolerance'),
    ...clause(open('inconclusive'), 'is', 'are', 'inconclusive'),
    ...clause(open('not-estimable'), 'is', 'are', 'not estimable'),
  ];
  return `Of ${countOf(statements.length, 'planned comparison')}, ${listOf(clauses)}.`;
}

/** By name, or by number where names would bury the sentence. */
function groupsOf(statements: readonly Placed[], mayName = true): string {
  const groups = [...new Set(statements.map(({ group }) => group))];
  if (groups.length > 2 && groups.length === statements[0].attribute.groups.length - 1) return 'every group';
  if (!mayName || !isShortList(groups.map(({ name }) => name))) return countOf(groups.length, 'group');
  return listOf(
    groups.map((group) => {
      const own = statements.filter((each) => each.group === group);
      const isProvisional = own.every(({ verdict, firm }) => ['gap', 'within'].includes(verdict) && !firm);
      return quoted(group.name) + (isProvisional ? ' (provisional)' : '');
    }),
  );
}

/** What one attribute's statements on a question come to, with no figure: those are in the table that follows. */
export function answerSentence(statements: readonly Placed[]): string {
  if (statements.length === 0) return '';
  const [{ attribute }] = statements;
  const ranked = byHarm(statements);
  const having = (wanted: Standing): Placed[] =>
    ranked.filter((each) => standingOf(each, each.effect) === wanted);
  const clause = (words: string, own: readonly Placed[]): string[] =>
    own.length > 0 ? [`${words} ${groupsOf(own, attribute.parts.length === 1 || own.some(isAdverse))}`] : [];
  const decided = new Set(ranked.filter(({ verdict }) => verdict === 'gap').map(({ group }) => group));
  const open = ranked.filter(({ verdict, group }) => verdict === 'inconclusive' && !decided.has(group));
  const unknown = ranked.filter(({ verdict, group }) => verdict === 'not-estimable' && !decided.has(group));
  const rest = new Set([...decided, ...[...open, ...unknown].map(({ group }) => group)]);
  const clauses = [
    ...clause('there is a gap adverse to', having('adverse')),
    ...clause('there is a gap in favour of', having('favourable')),
    ...clause('there is a gap for', having('different')),
    ...clause(
      'differences are within tolerance for',
      having('within').filter(({ group }) => !rest.has(group)),
    ),
    ...clause('the evidence is inconclusive for', open),
    ...clause('a figure cannot be estimated for', unknown),
  ];
  return `By ${attribute.name}, against ${quoted(attribute.reference)}, ${clauses.join('; ')}.`;
}

const MOST_WORDED = 8;

/** Figures that concern the same groups share a clause: "Accuracy and base rate for “A” and “B”". */
function grouped(label: string, statements: readonly Placed[], closing = ''): [string, string][] {
  const byFigure = groupBy(statements, ({ figure }) => figure);
  const byGroups = groupBy([...byFigure], ([, own]) => groupsOf(own));
  const text = [...byGroups]
    .map(([groups, figures]) => `${listOf(figures.map(([figure]) => inSentence(figure)))} for ${groups}`)
    .join('; ');
  return when(statements.length > 0, [label, sentences(`${capitalised(text)}.`, closing)]);
}

/** "Denial ratio" loses its capital, and "AUC" keeps it. */
export function inSentence(figure: string): string {
  return figure.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
}

/** All that was planned for one attribute, but for what has been `told`: the gaps in words, and the rest by name. */
export function attributeFindingBlocks(subject: Subject, told: readonly Headline[] = []): Block[] {
  const all = allStatements(subject, [subject.attribute]);
  if (all.length === 0) return [paragraph('There is nothing to compare.')];
  const ranked = byHarm(all).filter(({ sentence }) => !told.some(({ text }) => text === sentence));
  const having = (verdict: Statement['verdict']): Placed[] =>
    ranked.filter((each) => each.verdict === verdict);
  const [gaps, open] = [having('gap'), having('inconclusive')];
  const reasons = groupBy(having('not-estimable'), ({ sentence }) => sentence);
  const rest = [
    ...grouped('Further adverse gaps', gaps.slice(MOST_WORDED).filter(isAdverse)),
    ...grouped(
      'Other gaps',
      gaps.slice(MOST_WORDED).filter((each) => !isAdverse(each)),
    ),
    ...grouped(
      'Inconclusive in size',
      open.filter(({ severity }) => severity > 0),
      'There is probably a difference, but it may or may not exceed the tolerance.',
    ),
    ...grouped(
      'Inconclusive',
      open.filter(({ severity }) => severity === 0),
    ),
    ...grouped('Within tolerance', having('within')),
    ...(reasons.size > 3
      ? grouped('Not estimable', having('not-estimable'))
      : [...reasons].flatMap(([reason, own]) => grouped('Not estimable', own, reason))),
    ...grouped(
      'Gaps outside the plan',
      unplannedStatements(subject, [subject.attribute]).filter(({ verdict }) => verdict === 'gap'),
    ),
  ];
  if (gaps.length + rest.length === 0) return [paragraph('The summary has them all.')];
  return [
    ...when<Block>(gaps.length > 0, {
      type: 'findings',
      findings: gaps.slice(0, MOST_WORDED).map(headlineOf),
    }),
    ...when(rest.length > 0, facts(rest)),
  ];
}
