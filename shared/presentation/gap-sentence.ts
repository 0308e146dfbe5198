import type { Estimate } from '../estimates';
import { fractionOf, sumOf, type Figure } from '../figures';
import { countOf, formatCount, formatLevel, formatPercent, formatSize } from '../format';
import type { GroupResult, Results } from '../results';
import { referenceOf, type Finding } from './compared-gaps';
import { isCounted } from './editions';
import { figureParts, quoted, type Wording } from './terms';

/** In the direction of the sentence, so that "24 points less often" is not followed by negative numbers. */
export function intervalWords(
  { mean, lower, upper }: Estimate,
  level: number,
  size: (gap: number) => string = formatSize,
  [less, more] = ['less', 'more'],
): string {
  if (lower === upper) return 'exact for these cases';
  const [near, far] = mean < 0 ? [upper, lower] : [lower, upper];
  const span =
    lower < 0 && upper > 0
      ? `${size(lower)} ${less} to ${size(upper)} ${more}`
      : `${size(near)} to ${size(far)}`;
  return `${formatLevel(level)} interval ${span}`;
}

/** "805 of 1,795", or null where some of the outcomes that the figure needs are not known. */
function plainCount(group: GroupResult, figure: Figure, { favourable }: Wording): string | null {
  if (figure === 'favourableRate') return `${formatCount(group.favourable)} of ${formatCount(group.rows)}`;
  if (group.labelled < group.rows) return null;
  const { hits, misses } = fractionOf(figure, favourable);
  return [hits, [...hits, ...misses]]
    .map((quadrants) => formatCount(sumOf(group.counts, quadrants)))
    .join(' of ');
}

/** What the two rates rest on, so that a gap among ten people cannot pass for one among thousands. */
function basisOf(
  [group, reference]: readonly GroupResult[],
  figure: Figure,
  wording: Wording,
  isPlain: boolean,
): string {
  const [own, other] = [group, reference].map((each) => plainCount(each, figure, wording));
  return isPlain && own !== null && other !== null
    ? `${own} against ${other}`
    : `from ${formatCount(group.labelled)} and ${countOf(reference.labelled, 'label')}`;
}

/** "Among people who did not reoffend, those in “A” were wrongly predicted to reoffend 21.4 points more often..." */
export function gapSentence(
  { attribute, group, figure }: Finding,
  gap: Estimate,
  results: Results,
  wording: Wording,
): string {
  const { among, counted } = figureParts(figure, wording);
  const pair = [group, referenceOf(attribute)];
  const [own, other] = pair.map(({ metrics }) => formatPercent(metrics[figure]?.mean ?? null));
  return (
    `${among ? `Among people ${among}, those` : 'People'} in ${quoted(group.name)} ${counted} ` +
    `${formatSize(gap.mean)} points ${gap.mean < 0 ? 'less' : 'more'} often than those in ${quoted(attribute.reference)} ` +
    `(${intervalWords(gap, results.level)}): ${gap.lower < gap.upper && figure !== 'favourableRate' && !isCounted(results, ...pair) ? 'an estimated ' : ''}${own} against ${other} ` +
    `(${basisOf(pair, figure, wording, !attribute.proxy && results.effectiveRows === undefined)}).`
  );
}
