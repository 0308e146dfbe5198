import type { Basis, JudgedAverage } from '../../controls';
import type { Estimate, Judged, Ruling } from '../../estimates';
import { formatCount, formatLevel, formatPercent, listOf } from '../../format';
import type { GroupResult } from '../../results';
import { sentences, tableBlock, type Block, type Cell } from '../blocks';
import type { Axis } from '../charts/chart';
import type { Subject } from '../compared-gaps';
import { intervalBlocks } from '../gap-charts';
import { standingCell, standingMark, type Effect } from '../harm';
import { countColumn, numberColumn, tableOf, textColumn, when } from '../tables';
import { quoted } from '../terms';
import { effectOf, type Defence, type Statement } from './topic';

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
  /** The same within a sentence. */
  noun: string;
  axis: Axis;
  tolerance: number;
  /** Of a gap as the results hold it. */
  worse: 'higher' | 'lower';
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

export function effectOn({ worse }: Scale, gap: Judged | null): Effect {
  return gap ? effectOf(gap, worse) : 'neither';
}

export function gapVerdict(scale: Scale, { gap }: Line): Cell {
  return standingCell(rulingOf(gap), effectOn(scale, gap));
}

export function shownEstimate({ shown }: Scale, { mean, lower, upper }: Estimate): Estimate {
  const ends = [lower, upper].map(shown);
  return { mean: shown(mean), lower: Math.min(...ends), upper: Math.max(...ends) };
}

/** For the summary's chart: each group's gap by one of the comparisons, with the reference at nothing. */
export function measureOf(
  { attribute }: Subject,
  scale: Scale,
  lines: readonly Line[],
  how: Line['how'],
): Statement['measure'] {
  return {
    label: `Gap in ${scale.noun}${how === 'raw' ? '' : ` ${COMPARISON_NAMES[how].toLowerCase()}`}`,
    unit: scale.axis.unit,
    finest: scale.axis.finest,
    of(group) {
      if (group.name === attribute.reference) return { mean: 0, lower: 0, upper: 0 };
      const gap = lines.find((line) => line.group === group && line.how === how)?.gap;
      return gap ? shownEstimate(scale, gap) : null;
    },
  };
}

/** "With “grade” and “term” held equal" */
export function heldEqualText({ mapping }: Subject, { how }: Line, except?: string): string {
  const columns = ((how === 'within' ? mapping.within : mapping.controls) ?? [])
    .filter(({ column }) => how === 'within' || column !== except)
    .map(({ column }) => quoted(column));
  const named = listOf(columns, COLUMNS_NAMED);
  return how === 'within' ? `Within strata of ${named}` : `With ${named} held equal`;
}

/** "90 of the group’s 1,000", where that is over one in a hundred. */
export function shareText(some: number, rest: number, whose: 'group' | 'reference'): string[] {
  return when(
    some > 0.01 * (some + rest),
    `${formatCount(some)} of the ${whose}’s ${formatCount(some + rest)}`,
  );
}

/** A comparison that leaves out much of either side says so wherever it is quoted. `inReference` have the measure. */
export function leftOutText({ basis }: Line, inReference: number): string | false {
  if (!basis) return false;
  const { lacking, unmatched, compared, referenceLacking } = basis;
  const shares = [
    ...shareText(lacking + unmatched, compared, 'group'),
    ...shareText(referenceLacking, inReference - referenceLacking, 'reference'),
  ];
  return shares.length > 0 && `${listOf(shares)} could not be compared.`;
}

export function unevenText({ unevenIn }: JudgedAverage): string | false {
  return (
    unevenIn !== undefined &&
    `That is an average: in ${listOf(unevenIn.map(quoted), COLUMNS_NAMED)}, taken alone, the difference is beyond the tolerance.`
  );
}

export function proxyText({ attribute }: Pick<Subject, 'attribute'>, lines: readonly Line[]): string | false {
  return (
    attribute.proxy !== undefined &&
    sentences(
      'The groups are proxied, so a regression takes each person’s chances in place of a group.',
      lines.some(({ how }) => how === 'within') &&
        'So does each stratum, unless it is too thin. There a person counts towards each group by its chance, which usually understates a gap.',
    )
  );
}

export const ONLY_THESE_COLUMNS =
  'Only the columns named were held equal. Something that the file does not record could explain more of the gap, and a column that was held equal could itself carry a disparity.';

/** How much of a group's adverse raw gap the controls or the strata account for, where that is a tenth or more. */
export function defencesOf(
  subject: Subject,
  scale: Scale,
  lines: readonly Line[],
  except?: string,
): Defence[] {
  return lines.flatMap((line) => {
    const { gap, basis, group } = line;
    const [onBasis, told] = [basis?.rawGap ?? 0, lines.find(({ how }) => how === 'raw')?.gap?.mean ?? 0];
    // People left out, or another reading of a proxy, can start this comparison from a raw gap unlike the one told.
    const isAlike = Math.abs(onBasis - told) < 0.05 * Math.abs(told);
    const raw = isAlike ? told : onBasis;
    if (!gap || !raw || effectOf({ mean: raw }, scale.worse) !== 'harms') return [];
    const share = Math.min(1, 1 - gap.mean / raw);
    if (share < 0.1) return [];
    const outcome =
      share < 1
        ? `falls from ${scale.size(raw)} to ${scale.size(gap.mean)}`
        : `of ${scale.size(raw)} disappears`;
    const sentence = `${heldEqualText(subject, line, except)}, the gap in ${scale.noun} for ${quoted(group.name)} ${outcome}${isAlike ? '' : ', when measured in the same way on the same people'}.`;
    return { sentence, strength: 0.65 + 0.35 * share };
  });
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
      ...standingMark(rulingOf(gap), effectOn(scale, gap)),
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
  const hasShares = parts.every(({ size }) => Math.abs(size) < 1.5 * Math.abs(rawGap));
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
