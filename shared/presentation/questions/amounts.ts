import type { AmountResult } from '../../controls';
import type { Estimate } from '../../estimates';
import { formatAmount, formatExact, formatLevel, listOf, UNDEFINED } from '../../format';
import { paragraph, sentences, tableBlock, type Block, type Cell, type Table } from '../blocks';
import { referenceOf, type Subject } from '../compared-gaps';
import { intervalWords } from '../gap-sentence';
import { kindOf } from '../kinds';
import { countColumn, NOT_APPLICABLE, numberColumn, tableOf, textColumn, when } from '../tables';
import { capitalised, quoted } from '../terms';
import {
  basisBlocks,
  COMPARISON_NAMES,
  comparisonChart,
  defencesOf,
  explainedText,
  gapVerdict,
  heldEqualText,
  leadingStatement,
  leftOutText,
  measureOf,
  ONLY_THESE_COLUMNS,
  proxyText,
  rulingOf,
  shareText,
  unevenText,
  type Line,
  type Scale,
} from './held-equal';
import { effectOf, severityOf, type Statement, type Topic } from './topic';

/** Only to rank a gap that has no tolerance among the others: of a rate of 6%, this is an eighth of a point. */
const NOTIONAL_TOLERANCE = 0.02;

interface AmountLine extends Line {
  own: AmountResult;
}

/** One amount in every group of an attribute. */
interface Priced {
  reference: AmountResult;
  lines: AmountLine[];
  scale: Scale;
  format: (value: number | null, plus?: string) => string;
}

function amountsOf({ attribute }: Subject): Priced[] {
  return (referenceOf(attribute).amounts ?? []).map((reference, place) => {
    const lines = attribute.groups.flatMap((group): AmountLine[] => {
      const own = group.amounts?.[place];
      if (!own || own === reference) return [];
      return [
        { group, own, how: 'raw', gap: own.gap },
        ...when<AmountLine>(own.within !== undefined, {
          group,
          own,
          how: 'within',
          gap: own.withinGap,
          basis: own.within,
        }),
        ...when<AmountLine>(own.adjusted !== undefined, {
          group,
          own,
          how: 'adjusted',
          gap: own.adjustedGap,
          basis: own.adjusted,
        }),
      ];
    });
    const level = Math.abs(reference.mean ?? 0);
    const widths = lines.flatMap(({ gap }) => (gap && gap.upper > gap.lower ? gap.upper - gap.lower : []));
    const finest = Math.max(level / 1000, Math.min(level / 10 || Infinity, ...widths));
    const format: Priced['format'] = (value, plus) => formatAmount(value, finest, plus);
    const scale: Scale = {
      name: quoted(reference.name),
      noun: quoted(reference.name),
      worse: reference.worse,
      axis: { label: 'Gap', unit: 'number', finest },
      tolerance: reference.tolerance,
      shown: (gap) => gap,
      cell: (value) => ({ text: format(value, '+'), value }),
      size: (gap) => format(Math.abs(gap)),
    };
    return { reference, lines, scale, format };
  });
}

function statementOf(subject: Subject, priced: Priced, line: AmountLine): Statement {
  const { results, attribute, mapping } = subject;
  const { reference, scale, format } = priced;
  const { group, own, how, gap, basis } = line;
  const named = (way: Line['how']): string =>
    way === 'raw' ? scale.name : `${scale.name} ${COMPARISON_NAMES[way].toLowerCase()}`;
  const about = { figure: named(how), group, ...rulingOf(gap), affected: null };
  if (!gap) return { ...about, effect: 'neither', severity: 0, sentence: (basis ?? own).reason ?? '' };

  const [noun, people] = [kindOf(mapping).people, basis?.compared ?? own.rows];
  const direction = ({ mean }: Estimate): string => `${scale.size(mean)} ${mean < 0 ? 'lower' : 'higher'}`;
  const compared = `${scale.name} was on average ${direction(gap)} for ${noun} in ${quoted(group.name)} than for ${how === 'raw' ? 'those' : `like ${noun}`} in ${quoted(attribute.reference)} (${intervalWords(gap, results.level, scale.size, ['lower', 'higher'])})`;
  const blanks = [
    ...shareText(own.lacking, own.rows, 'group'),
    ...shareText(reference.lacking, reference.rows, 'reference'),
  ];
  const outlasts =
    how === 'adjusted' && gap.verdict === 'gap' && gap.firm && gap.mean * (own.withinGap?.mean ?? 0) > 0;
  return {
    ...about,
    effect: effectOf(gap, own.worse),
    ...(people < group.rows && {
      among: { people, who: basis ? 'who could be compared' : 'who have that amount' },
    }),
    severity: severityOf(
      gap,
      own.tolerance || NOTIONAL_TOLERANCE * Math.max(Math.abs(reference.mean ?? 0), Math.abs(own.mean ?? 0)),
    ),
    sentence: sentences(
      how === 'raw'
        ? `${compared}: ${format(own.mean)} against ${format(reference.mean)}.`
        : `${heldEqualText(subject, line, own.name)}, ${compared}.`,
      unevenText(gap),
      blanks.length > 0 && `It is missing for ${listOf(blanks)}.`,
      leftOutText(line, reference.rows),
    ),
    measure: measureOf(subject, scale, priced.lines, how),
    limit:
      how === 'raw'
        ? 'Nothing was held equal in this comparison, so the groups may differ in what the amount is based on.'
        : ONLY_THESE_COLUMNS,
    ...(outlasts && { supersedes: [named('within')] }),
  };
}

function amountTable(
  { results, attribute, mapping }: Subject,
  { reference, lines, scale, format }: Priced,
): Table {
  const base: AmountLine = { group: referenceOf(attribute), own: reference, how: 'raw', gap: null };
  const ofGap =
    (cell: (gap: Estimate) => Cell) =>
    (line: AmountLine): Cell =>
      line.gap ? cell(line.gap) : line === base ? NOT_APPLICABLE : UNDEFINED;
  const { name, worse, tolerance } = reference;
  return tableOf(
    `${scale.name} by ${attribute.name}, against ${quoted(attribute.reference)}`,
    [base, ...lines],
    [
      textColumn('Group', ({ group }) => group.name),
      lines.some(({ how }) => how !== 'raw') &&
        textColumn('Comparison', (line) => (line === base ? NOT_APPLICABLE : COMPARISON_NAMES[line.how])),
      countColumn(capitalised(kindOf(mapping).people), ({ own, basis }) => basis?.compared ?? own.rows),
      numberColumn('Mean', 'number', ({ own: { mean }, how }) =>
        how === 'raw' ? (mean === null ? null : { text: format(mean), value: mean }) : undefined,
      ),
      numberColumn(
        'Gap',
        'number',
        ofGap(({ mean }) => scale.cell(mean)),
      ),
      numberColumn(
        `${formatLevel(results.level)} interval`,
        'number',
        ofGap(({ lower, upper }) =>
          lower === upper ? 'exact' : `${format(lower, '+')} to ${format(upper, '+')}`,
        ),
      ),
      textColumn('Verdict', (line) => (line === base ? 'Reference' : gapVerdict(scale, line))),
    ],
    sentences(
      `Among those who have an amount in ${quoted(name)}, in its own unit. A ${worse} one is worse.`,
      tolerance > 0
        ? `The tolerance is ${formatExact(tolerance)} either way.`
        : 'No tolerance was set, so any credible difference is a gap.',
      proxyText({ attribute }, lines),
    ),
  );
}

function body(subject: Subject, priced: Priced): Block[] {
  const { lines, scale } = priced;
  const leading = leadingStatement(
    lines.toReversed().map((line) => ({ ...statementOf(subject, priced, line), line })),
  );
  if (!leading) return [];
  return [
    paragraph(leading.sentence, explainedText(scale, leading.line)),
    ...when(lines.length > 1, ...comparisonChart(subject, scale, lines)),
    tableBlock(amountTable(subject, priced)),
  ];
}

export const AMOUNTS: Topic = {
  question: 'terms',
  readsProxy: true,
  statements: (subject) =>
    amountsOf(subject).flatMap((priced) => priced.lines.map((line) => statementOf(subject, priced, line))),
  body: (subject) => amountsOf(subject).flatMap((priced) => body(subject, priced)),
  defence: (subject, group) =>
    amountsOf(subject).flatMap(({ scale, lines, reference }) =>
      defencesOf(
        subject,
        scale,
        lines.filter((line) => line.group === group),
        reference.name,
      ),
    ),
  details: (subject) => amountsOf(subject).flatMap(({ scale, lines }) => basisBlocks(subject, scale, lines)),
};
