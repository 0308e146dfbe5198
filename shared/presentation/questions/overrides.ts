import type { Judged, JudgedRatio, Ruling } from '../../estimates';
import { formatCount, formatPercent, formatRatio, formatSize, UNDEFINED } from '../../format';
import { OVERRIDE_SIDES, type Overrides } from '../../overrides';
import { paragraph, sentences, tableBlock, type Block, type Cell } from '../blocks';
import { referenceOf, type Subject } from '../compared-gaps';
import { intervalWords } from '../gap-sentence';
import { standingCell } from '../harm';
import { decisionWords, kindOf, type Wording } from '../kinds';
import { estimateCell, numberColumn, tableOf, textColumn } from '../tables';
import { quoted } from '../terms';
import { hiddenRatioText, ratioCell, ratioLeads, ratioSeverity, ratioWords } from './ratios';
import { effectOf, severityOf, type Statement, type Topic } from './topic';

const WORSE = { lowSide: 'lower', highSide: 'higher' } as const;

function sideWords(side: keyof Overrides, wording: Wording): Record<'figure' | 'among' | 'verb', string> {
  return side === 'lowSide'
    ? { figure: 'Low-side overrides', among: 'failed', verb: decisionWords('favourable', wording).verb }
    : { figure: 'High-side overrides', among: 'passed', verb: decisionWords('unfavourable', wording).verb };
}

function statementsOf({ results, attribute, mapping }: Subject): Statement[] {
  const reference = referenceOf(attribute);
  return attribute.groups.flatMap((group) =>
    OVERRIDE_SIDES.flatMap((side): Statement[] => {
      const [own, theirs] = [group, reference].map(({ overrideRates }) => overrideRates?.[side]);
      if (!own?.gap || !theirs) return [];
      const { gap, ratio } = own;
      const { figure, among, verb } = sideWords(side, mapping);
      const [people, who] = [group.overrides?.[side].of ?? 0, `whose score ${among} the cut-off`];
      const told = (how: string, interval: string): string =>
        `Among ${kindOf(mapping).people} ${who}, those in ${quoted(group.name)} ${verb} all the same ` +
        `${how} those in ${quoted(reference.name)} (${interval}): ${formatPercent(own.mean)} against ${formatPercent(theirs.mean)}.`;
      const inPoints: Statement = {
        figure,
        group,
        verdict: gap.verdict,
        firm: gap.firm,
        effect: effectOf(gap, WORSE[side]),
        severity: severityOf(gap, results.tolerance),
        affected: Math.round(Math.abs(gap.mean) * people),
        among: { people, who },
        fate: decisionWords('unfavourable', mapping).verb,
        sentence: told(
          `${formatSize(gap.mean)} points ${gap.mean < 0 ? 'less' : 'more'} often than`,
          intervalWords(gap, results.level),
        ),
        measure: {
          label: figure,
          unit: 'percent',
          of: ({ overrideRates }) => overrideRates?.[side] ?? null,
        },
      };
      if (!ratio) return [inPoints];
      const asRatio: Statement = {
        ...inPoints,
        figure: `${figure} as a ratio`,
        verdict: ratio.verdict,
        firm: ratio.firm,
        severity: ratioSeverity(ratio, group.rows, results),
        sentence: sentences(told(...ratioWords(ratio, results.level)), hiddenRatioText(results, gap, ratio)),
      };
      const [leading, other] = ratioLeads(ratio, gap) ? [asRatio, inPoints] : [inPoints, asRatio];
      return [{ ...leading, supersedes: [other.figure] }, other];
    }),
  );
}

function body({ attribute, mapping }: Subject): Block[] {
  const reference = referenceOf(attribute);
  if (!reference.overrides) return [];
  const [largest] = attribute.groups
    .filter((group) => group.scoreImpactRatio)
    .sort((a, b) => b.rows - a.rows);
  const rows = OVERRIDE_SIDES.flatMap((side) => attribute.groups.map((group) => ({ side, group })));
  type Row = (typeof rows)[number];
  const gapOf = ({ side, group }: Row): Judged | null => group.overrideRates?.[side]?.gap ?? null;
  const ratioOf = ({ side, group }: Row): JudgedRatio | null => group.overrideRates?.[side]?.ratio ?? null;
  const verdictOn = (row: Row, ruling: Ruling | null): Cell => {
    if (!ruling) return row.group === reference ? 'Reference' : UNDEFINED;
    return standingCell(ruling, effectOf({ mean: gapOf(row)?.mean ?? 0 }, WORSE[row.side]));
  };
  const table = tableOf(
    `Overrides by ${attribute.name}, against ${quoted(reference.name)}`,
    rows,
    [
      textColumn('Override', ({ side }) => (side === 'lowSide' ? 'Low side' : 'High side')),
      textColumn('Group', ({ group }) => group.name),
      numberColumn(
        'Count',
        'count',
        ({ side, group: { overrides } }) =>
          overrides && {
            text: `${formatCount(overrides[side].count)} of ${formatCount(overrides[side].of)}`,
            value: overrides[side].count,
          },
      ),
      numberColumn('Rate', 'percent', ({ side, group }) => group.overrideRates?.[side]?.mean ?? null),
      numberColumn('Gap (points)', 'points', (row) =>
        row.group === reference ? undefined : estimateCell(gapOf(row), 'points'),
      ),
      textColumn('Verdict on the gap', (row) => verdictOn(row, gapOf(row))),
      numberColumn('Ratio', 'ratio', (row) => {
        const ratio = ratioOf(row);
        return row.group === reference ? undefined : ratio && ratioCell(ratio);
      }),
      textColumn('Verdict on the ratio', (row) => verdictOn(row, ratioOf(row))),
    ],
    `On the low side, people whose score failed the cut-off ${sideWords('lowSide', mapping).verb}; on the high side, people whose score passed it ${sideWords('highSide', mapping).verb}. An override may have had a reason that the file does not show.`,
  );
  return [
    ...(largest
      ? [
          paragraph(
            `Had every decision followed the score, the impact ratio of ${quoted(largest.name)} would be ${formatRatio(largest.scoreImpactRatio?.mean ?? null)}.`,
            `As decided, it is ${formatRatio(largest.ratios?.favourableRate?.mean ?? null)}.`,
          ),
        ]
      : []),
    tableBlock(table),
  ];
}

function details({ attribute }: Subject): Block[] {
  const compared = attribute.groups.filter(
    ({ overrides, name }) => overrides && name !== attribute.reference,
  );
  if (compared.length === 0) return [];
  return [
    tableBlock(
      tableOf(`Impact ratios of the score and of the decision, by ${attribute.name}`, compared, [
        textColumn('Group', ({ name }) => name),
        numberColumn('By the score alone', 'ratio', ({ scoreImpactRatio }) =>
          estimateCell(scoreImpactRatio ?? null, 'ratio'),
        ),
        numberColumn('As decided', 'ratio', ({ ratios }) =>
          estimateCell(ratios?.favourableRate ?? null, 'ratio'),
        ),
      ]),
    ),
  ];
}

export const OVERRIDES: Topic = {
  question: 'decisions',
  statements: (subject) =>
    subject.results.primaryFigures.includes('favourableRate') ? statementsOf(subject) : [],
  body,
  details,
};
