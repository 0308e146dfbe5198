import type { ThresholdResult } from '../../challenger';
import { formatPercent, formatRatio } from '../../format';
import { thresholdName, type Tiered } from '../../tiers';
import { chartBlock, paragraph, type Block } from '../blocks';
import type { Curve } from '../charts/chart';
import type { Subject } from '../compared-gaps';
import { decisionWords } from '../kinds';
import { quoted } from '../terms';
import type { Topic } from './topic';

/** The loss of accuracy, by the best estimates, within which another threshold is pointed out. */
const SMALL_LOSS = 0.01;

/** A smaller gain in the ratio is not worth a sentence. */
const SMALL_GAIN = 0.02;

type Cut = Omit<ThresholdResult, 'attributes'> & NonNullable<ThresholdResult['attributes'][number]>;

function cutsOf({ results, attribute }: Subject, thresholds?: ThresholdResult[] | null): Cut[] {
  const place = results.attributes.findIndex(({ name }) => name === attribute.name);
  return (thresholds ?? []).flatMap(({ attributes, ...cut }) => {
    const disparity = attributes.at(place);
    return disparity ? { ...cut, ...disparity } : [];
  });
}

function curveOf(
  tiered: Tiered & { score: { column: string } },
  cuts: readonly Cut[],
  named: readonly (number | undefined)[],
): Curve {
  return {
    name: tiered.score.column,
    style: 'points',
    points: cuts.map(({ threshold, accuracy, ratio, lowest, highest }) => ({
      x: ratio,
      y: accuracy.mean,
      interval: { lower: accuracy.lower, upper: accuracy.upper },
      note: `Threshold ${thresholdName(threshold, tiered)}: ${quoted(lowest)} over ${quoted(highest)}`,
      ...((cuts.length <= 10 || named.includes(threshold)) && { label: thresholdName(threshold, tiered) }),
    })),
  };
}

function exploration(subject: Subject): Block[] {
  const { results, attribute, mapping } = subject;
  const { score, challenger } = mapping;
  const cuts = cutsOf(subject, results.tradeOff);
  if (!score || cuts.length < 2) return [];
  const words = decisionWords('favourable', mapping);
  const own = cuts.find(({ threshold }) => threshold === score.threshold);
  const better = cuts
    .filter(
      ({ accuracy, ratio }) =>
        own && accuracy.mean >= own.accuracy.mean - SMALL_LOSS && ratio >= own.ratio + SMALL_GAIN,
    )
    .sort((a, b) => b.ratio - a.ratio)
    .at(0);
  const figures = ({ threshold, ratio, accuracy, favourableRate }: Cut): string =>
    `At ${thresholdName(threshold, mapping)} the ratio is ${formatRatio(ratio)}, accuracy is ${formatPercent(accuracy.mean)}, and ${formatPercent(favourableRate)} ${words.verb}.`;
  const theirs = cutsOf(subject, results.challenger?.tradeOff);
  return [
    paragraph(
      `By ${attribute.name}, each threshold of ${quoted(score.column)} gives a ratio of the lowest group’s ${words.rate.toLowerCase()} to the highest’s.`,
      own !== undefined && figures(own),
      better
        ? figures(better)
        : own !== undefined &&
            'No other threshold raises that ratio much for the loss of at most a point of accuracy.',
      'This is an exploration, not a finding: the best of many thresholds looks better here than it would on new cases.',
    ),
    chartBlock({
      form: 'curves',
      title: `Exploration: accuracy against disparity by ${attribute.name}`,
      caption:
        'Each point is one threshold. Higher is more accurate, and further right is more even. A threshold that favours nearly everybody is always even. Small and unknown groups are left out.',
      x: { label: `Lowest group’s ${words.rate.toLowerCase()} over the highest’s`, unit: 'ratio' },
      y: { label: 'Accuracy', unit: 'percent' },
      curves: [
        curveOf({ ...mapping, score }, cuts, [score.threshold, better?.threshold]),
        ...(challenger && theirs.length > 0
          ? [curveOf({ score: challenger }, theirs, [challenger.threshold])]
          : []),
      ],
    }),
  ];
}

/** Outside the plan, and so in the appendix. */
export const TRADE_OFF: Topic = { question: 'alternatives', details: exploration };
