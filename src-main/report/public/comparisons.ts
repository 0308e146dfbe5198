import { negated, type Estimate } from '../../../shared/estimates';
import { isRate, type PlannedFigure } from '../../../shared/figures';
import {
  formatAmount,
  formatEstimate,
  formatExact,
  formatLevel,
  formatPercent,
  formatPoints,
  formatRatio,
  formatSize,
} from '../../../shared/format';
import { sentences } from '../../../shared/presentation/blocks';
import { intervalWords } from '../../../shared/presentation/gap-sentence';
import { lenientErrorText, worseSide, type Effect } from '../../../shared/presentation/harm';
import { decisionWords, kindOf, type Wording } from '../../../shared/presentation/kinds';
import { effectOf } from '../../../shared/presentation/questions/topic';
import {
  capitalised,
  FIGURE_NAMES,
  figureParts,
  outcomeText,
  quoted,
} from '../../../shared/presentation/terms';
import {
  AMOUNT_GAPS,
  type PublicAttribute,
  type PublicChoices,
  type PublicGap,
  type PublicGroup,
} from '../../../shared/public-copy';

/** One comparison of a group with the reference, as a public copy tells it. */
export interface Comparison {
  attribute: PublicAttribute;
  group: PublicGroup;
  kind: 'rate' | 'ratio' | 'held-equal' | 'other';
  /** What a raw gap and its adjusted forms have in common. */
  measure: string;
  figure: string;
  gap: PublicGap;
  effect: Effect;
  /** The gap with its interval, for a table. */
  text: string;
  sentence: string;
}

type Told = Omit<Comparison, 'attribute' | 'group'>;

interface Pair {
  group: PublicGroup;
  reference: PublicGroup;
  wording: Wording;
  choices: PublicChoices;
}

const HELD_EQUAL = { within: 'within strata', adjusted: 'after the controls' } as const;
const AMOUNT_BASES = {
  gap: '',
  withinGap: `, ${HELD_EQUAL.within}`,
  adjustedGap: `, ${HELD_EQUAL.adjusted}`,
};

function reversed(gap: PublicGap): PublicGap {
  return { ...gap, ...negated(gap) };
}

/** For a figure that was rounded, and must not be printed with more digits than it has. */
function about({ mean, lower, upper }: Estimate, format: (value: number) => string): string {
  return `about ${format(mean)} (${format(lower)} to ${format(upper)})`;
}

export const hundredths = (value: number, plus = ''): string => formatAmount(value, 0.1, plus);
const wholePoints = (value: number): string => formatPoints(value, 0);

/** A figure's name and a group's value, with decisions told from their unfavourable side, as the full report does. */
export function asTold(
  figure: PlannedFigure,
  wording: Wording,
): { name: string; of(group: PublicGroup): number | undefined } {
  const isDecision = figure === 'favourableRate';
  return {
    name: isDecision ? decisionWords('unfavourable', wording).rate : FIGURE_NAMES[figure],
    of: ({ metrics: { [figure]: value } }) => value && (isDecision ? 1 - value.mean : value.mean),
  };
}

function plannedFigure(figure: PlannedFigure, { group, reference, wording, choices }: Pair): Told[] {
  const found = group.gaps[figure];
  if (!found) return [];
  const { name, of } = asTold(figure, wording);
  const [own, other] = [group, reference].map((each) => quoted(each.name));
  const effect = effectOf(found, worseSide(figure, wording.favourable));
  if (!isRate(figure)) {
    const text = about(found, figure === 'auc' ? (value) => hundredths(value, '+') : wholePoints);
    const what =
      figure === 'auc' ? 'The AUC' : `At equal scores, the share who ${outcomeText('positive', wording)}`;
    const sentence = `${what} in ${own} differs from that in ${other} by ${text}${figure === 'auc' ? '' : ' points'}.`;
    return [{ kind: 'other', measure: figure, figure: name, gap: found, effect, text, sentence }];
  }
  const isDecision = figure === 'favourableRate';
  const gap = isDecision ? reversed(found) : found;
  const { among, counted } = figureParts(figure, wording);
  const sentence =
    `${among ? `Among people ${among}, those` : capitalised(kindOf(wording).people)} in ${own} ` +
    `${isDecision ? decisionWords('unfavourable', wording).verb : counted} ${formatSize(gap.mean)} points ${gap.mean < 0 ? 'less' : 'more'} often than those in ${other} ` +
    `(${intervalWords(gap, choices.level)}): ${[group, reference].map((each) => formatPercent(of(each) ?? null)).join(' against ')}.`;
  return [
    {
      kind: 'rate',
      measure: figure,
      figure: name,
      gap,
      effect,
      text: formatEstimate(gap, 'points'),
      sentence: sentences(sentence, gap.verdict === 'gap' && lenientErrorText(figure, wording.favourable)),
    },
  ];
}

function decisions({ group, reference, wording, choices }: Pair): Told[] {
  const words = decisionWords('unfavourable', wording);
  const whose = `${kindOf(wording).people} in ${quoted(group.name)}`;
  const others = `those in ${quoted(reference.name)}`;
  const ratio = (gap: PublicGap | undefined, basis: string): Told[] => {
    if (!gap) return [];
    const text = basis ? about(gap, formatExact) : formatEstimate(gap, 'ratio');
    const times = basis
      ? `${text} times as often as ${others}${basis}`
      : `${formatRatio(gap.mean)} times as often as ${others} (${formatLevel(choices.level)} interval ${formatRatio(gap.lower)} to ${formatRatio(gap.upper)})`;
    const sentence = `${capitalised(whose)} ${words.verb} ${times}.`;
    return [
      {
        kind: 'ratio',
        measure: 'favourableRate',
        figure: words.ratio + basis,
        gap,
        effect: effectOf({ mean: gap.mean - 1 }, 'higher'),
        text,
        sentence,
      },
    ];
  };
  const heldEqual = (['within', 'adjusted'] as const).flatMap((key): Told[] => {
    const found = group[key]?.gap;
    if (!found) return [];
    const [gap, basis] = [reversed(found), `, ${HELD_EQUAL[key]}`];
    const text = about(gap, wholePoints);
    const sentence = `${capitalised(HELD_EQUAL[key])}, the ${words.rate.toLowerCase()} of ${whose} differs from that of ${others} by ${text} points.`;
    return [
      {
        kind: 'held-equal',
        measure: 'favourableRate',
        figure: words.rate + basis,
        gap,
        effect: effectOf(gap, 'higher'),
        text,
        sentence,
      },
      ...ratio(group[key]?.unfavourableRatio, basis),
    ];
  });
  const isPlanned = choices.primaryFigures.includes('favourableRate');
  return [...(isPlanned ? ratio(group.ratios.unfavourableRate, '') : []), ...heldEqual];
}

function amounts({ group, reference }: Pair): Told[] {
  return (group.amounts ?? []).flatMap((amount) =>
    AMOUNT_GAPS.flatMap((key): Told[] => {
      const gap = amount[key];
      if (!gap) return [];
      const text = about(gap, (value) => `${value > 0 ? '+' : ''}${formatExact(value)}`);
      const figure = amount.name + AMOUNT_BASES[key];
      const sentence = `The mean of ${quoted(amount.name)} in ${quoted(group.name)} differs from that in ${quoted(reference.name)} by ${text}${AMOUNT_BASES[key]}.`;
      return [
        {
          kind: key === 'gap' ? 'other' : 'held-equal',
          measure: `amount ${amount.name}`,
          figure,
          gap,
          effect: effectOf(gap, amount.worse),
          text,
          sentence,
        },
      ];
    }),
  );
}

/** Every planned comparison that the attachment holds, group by group. */
export function comparisonsOf(
  attribute: PublicAttribute,
  wording: Wording,
  choices: PublicChoices,
): Comparison[] {
  const reference = attribute.groups.find(({ name }) => name === attribute.reference);
  if (!reference) return [];
  return attribute.groups.flatMap((group) => {
    const pair = { group, reference, wording, choices };
    const planned = choices.primaryFigures.flatMap((figure) => plannedFigure(figure, pair));
    return [...planned, ...decisions(pair), ...amounts(pair)].map((told) => ({ ...told, attribute, group }));
  });
}
