import type { Basis } from '../../controls';
import type { Estimate, Judged, Ruling } from '../../estimates';
import { formatCount, formatLevel, formatPercent, listOf, type Unit } from '../../format';
import type { GroupResult } from '../../results';
import { sentences, tableBlock, type Block, type Cell } from '../blocks';
import type { Subject } from '../compared-gaps';
import { intervalBlocks, verdictMark } from '../gap-charts';
import { countColumn, numberColumn, tableOf, textColumn, when } from '../tables';
import { quoted, verdictText } from '../terms';
import type { Statement } from './topic';

// What decisions and amounts share: a raw gap beside the same gap with something held equal.

export const COMPARISON_NAMES = { raw: 'Raw', within: 'Within strata', adjusted: 'With controls' };

/** One group against the reference, in one of the three ways. */
export interface Line {
  group: GroupResult;
  how: keyof typeof COMPARISON_NAMES;
  gap: Judged | null;
  basis?: Basis;
}

/** How the gaps of one measure are told. */
export interface Scale {
  /** "Denial rate" */
  name: string;
  axis: { label: string; unit: Unit };
  tolerance: number;
  /** A gap, as the results hold it, with the sign that is shown. */
  shown: (gap: number) => number;
  cell: (shown: number) => Cell;
  /** Of a distance, with its unit if it has one. */
  size: (gap: number) => string;
}

const COLUMNS_NAMED = 3;

export function rulingOf(gap: Judged | null): Ruling {
  return gap ? { verdict: gap.verdict, firm: gap.firm } : { verdict: 'not-estimable' };
}

export function shownEstimate({ shown }: Scale, { mean, lower, upper }: Estimate): Estimate {
  const ends = [lower, upper].map(shown);
  return { mean: shown(mean), lower: Math.min(...ends), upper: Math.max(...ends) };
}

/** "With “grade” and “term” held equal" */
export function heldEqualText({ mapping }: Subject, { how }: Line, except?: string): string {
  const columns = ((how === 'within' ? mapping.within : mapping.controls) ?? [])
    .filter(({ column }) => how === 'within' || column !== except)
    .map(({ column }) => quoted(column));
  const named = listOf(columns, COLUMNS_NAMED);
  return how === 'within' ? `Within strata of ${named}` : `With ${named} held equal`;
}

/** A comparison that leaves out much of a group says so wherever it is quoted. */
export function leftOutText({ basis }: Line): string | false {
  const leftOut = basis ? basis.lacking + basis.unmatched : 0;
  const people = leftOut + (basis?.compared ?? 0);
  return (
    leftOut > 0.01 * people &&
    `${formatCount(leftOut)} of the group’s ${formatCount(people)} could not be compared.`
  );
}

/** The worst harm, or failing any, what is said of the largest group. */
export function leadingStatement<Own extends Statement>(statements: readonly Own[]): Own | undefined {
  const superseded = (own: Statement): boolean =>
    statements.some(({ group, supersedes }) => group === own.group && supersedes?.includes(own.figure));
  const harm = ({ verdict, effect, firm }: Statement): number =>
    verdict === 'gap' && effect === 'harms' ? 1 + Number(firm) : 0;
  return statements
    .filter((statement) => !superseded(statement))
    .sort((a, b) => harm(b) - harm(a) || b.group.rows - a.group.rows)
    .at(0);
}

/** The control that accounts for most of the raw gap. */
export function explainedText(scale: Scale, line: Line | undefined): string | false {
  const { rawGap = null, explained = [] } = line?.basis ?? {};
  const [most] = explained.toSorted((a, b) => (b.gap - a.gap) * Math.sign(rawGap ?? 0));
  if (!rawGap || explained.length < 2 || most.gap * rawGap <= 0) return false;
  return `The control that explains most is ${quoted(most.control)}, with ${scale.size(most.gap)}.`;
}

export function comparisonChart(
  { results, attribute }: Subject,
  scale: Scale,
  lines: readonly Line[],
): Block[] {
  const hasAdjusted = lines.some(({ how }) => how !== 'raw');
  return intervalBlocks({
    form: 'intervals',
    title: `${scale.name} by ${attribute.name}${hasAdjusted ? ', raw and adjusted' : ''}`,
    caption: sentences(
      `Each line is the ${formatLevel(results.level)} interval for a group’s gap from ${quoted(attribute.reference)}.`,
      scale.tolerance > 0 && `The shaded band is the tolerance, ${scale.size(scale.tolerance)} either way.`,
    ),
    rowLabel: 'Group',
    noteLabel: 'Verdict',
    axis: scale.axis,
    level: results.level,
    line: 0,
    ...(scale.tolerance > 0 && { band: { lower: -scale.tolerance, upper: scale.tolerance } }),
    rows: lines.map(({ group, how, gap }) => ({
      label: hasAdjusted ? `${group.name}, ${COMPARISON_NAMES[how].toLowerCase()}` : group.name,
      estimate: gap && shownEstimate(scale, gap),
      ...verdictMark(rulingOf(gap).verdict, verdictText(rulingOf(gap))),
    })),
  });
}

function explainedTable({ attribute }: Subject, scale: Scale, { group, gap, basis }: Line): Block[] {
  if (!gap || !basis || basis.rawGap === null || basis.explained.length === 0) return [];
  const { rawGap, explained } = basis;
  const parts = [
    { name: 'Raw gap', size: rawGap },
    ...explained
      .toSorted((a, b) => Math.abs(b.gap) - Math.abs(a.gap))
      .map(({ control, gap: size }) => ({ name: `Explained by ${quoted(control)}`, size })),
    { name: 'Left unexplained', size: gap.mean },
  ];
  // Shares of a raw gap that is near nothing would run to thousands of per cent.
  const hasShares = parts.every(({ size }) => Math.abs(size) < 3 * Math.abs(rawGap));
  const table = tableOf(
    `${scale.name}: what explains the gap between ${quoted(group.name)} and ${quoted(attribute.reference)}`,
    parts,
    [
      textColumn('Part', ({ name }) => name),
      numberColumn(scale.axis.label, 'number', ({ size }) => scale.cell(scale.shown(size))),
      hasShares &&
        numberColumn('Share of the raw gap', 'percent', ({ size }) => ({
          text: formatPercent(size / rawGap, 0),
          value: size / rawGap,
        })),
    ],
    'Among people who have every control. The parts add up to the raw gap, whatever the order of the controls. One of the opposite sign hides some of the gap.',
  );
  return [tableBlock(table)];
}

/** What each control explains, and who could not be compared. */
export function basisBlocks(subject: Subject, scale: Scale, lines: readonly Line[]): Block[] {
  const based = lines.flatMap(({ basis, ...line }) => (basis ? { ...line, ...basis } : []));
  const table = tableOf(`${scale.name} by ${subject.attribute.name}: who was compared`, based, [
    textColumn('Group', ({ group }) => group.name),
    textColumn('Comparison', ({ how }) => COMPARISON_NAMES[how]),
    countColumn('Compared', ({ compared }) => compared),
    countColumn('With nobody to compare', ({ how, unmatched }) => (how === 'within' ? unmatched : undefined)),
    countColumn('Lacking a value', ({ lacking }) => lacking),
    countColumn('Lacking one in the reference', ({ referenceLacking }) => referenceLacking),
  ]);
  return [
    ...lines.flatMap((line) => explainedTable(subject, scale, line)),
    ...when(
      based.some(({ lacking, unmatched, referenceLacking }) => lacking + unmatched + referenceLacking > 0),
      tableBlock(table),
    ),
  ];
}
