import { positivesOf } from '../codes';
import { otherSide, type Side } from '../figures';
import { countOf, formatCount, formatExact, listOf } from '../format';
import type { AttributeSummary, PopulationSummary } from '../population';
import {
  UNKNOWN_GROUP,
  type BinaryMapping,
  type ClassMapping,
  type ScoreColumn,
  type Settings,
} from '../settings';
import { tierScores, type Tiered } from '../tiers';
import { controlSentences } from './control-settings';
import { decisionWords } from './kinds';
import { furtherOutcomeSentences } from './outcome-read-back';
import { peopleSentences } from './people';
import { when } from './tables';
import { isShortList, outcomeText, predictionText, quoted } from './terms';

type BinaryCounts = NonNullable<PopulationSummary['binary']>;

const NAMES_LISTED = 8;

function people(count: number): string {
  return countOf(count, 'person', 'people');
}

/** The scores that are predicted positive: "of 5 or more", "below 660", "of “Medium” or “High”". */
function positiveScores(
  { threshold, reversed, bands }: ScoreColumn,
  { tiers = [], tierNames = [] }: Partial<Tiered> = {},
): string {
  const named = bands.filter((_, index) => index + 1 >= threshold !== reversed);
  if (named.length > 0) return `of ${named.map(quoted).join(' or ')}`;
  const flagged = tiers.includes(threshold)
    ? tierNames.filter((_, tier) => tier > tiers.indexOf(threshold) !== reversed)
    : [];
  const inTiers = flagged.length > 0 ? ` (${flagged.map(quoted).join(' or ')})` : '';
  return (reversed ? `below ${formatExact(threshold)}` : `of ${formatExact(threshold)} or more`) + inTiers;
}

function tierSentences(mapping: BinaryMapping, rows: readonly number[] = []): string[] {
  const { tiers = [], tierNames, score } = mapping;
  if (tiers.length === 0 || !score) return [];
  const each = tierScores(mapping, tiers).map((scores, tier) =>
    tierNames?.length
      ? `${quoted(tierNames[tier])} (${scores.replace('Under', 'under')}; ${people(rows[tier])})`
      : `${quoted(scores)} (${people(rows[tier])})`,
  );
  return [
    `The tiers are ${listOf(each)}.`,
    ...when(!tiers.includes(score.threshold), 'The threshold falls inside a tier, and not between two.'),
  ];
}

function predictionSentences(mapping: BinaryMapping, counts: BinaryCounts, analysed: number): string[] {
  const { score, decision } = mapping;
  const prediction = (side: Side): string => quoted(predictionText(side, mapping));
  const applies =
    `That is ${mapping.favourable === 'positive' ? 'favourable' : 'unfavourable'}, ` +
    `and applies to ${formatCount(counts.predictedPositive)} of ${people(analysed)}.`;
  if (decision) {
    const value = positivesOf(decision).map(quoted).join(' or ') || 'yes (or 1, or true)';
    const marked = `A decision of ${value} in ${quoted(decision.column)}`;
    const { verb } = decisionWords(
      mapping.favourable === 'positive' ? 'favourable' : 'unfavourable',
      mapping,
    );
    const recorded =
      mapping.auditKind === 'lending'
        ? `${marked} marks the applicants who ${verb}: ${formatCount(counts.predictedPositive)} of ${formatCount(analysed)}.`
        : `${marked} is treated as ${prediction('positive')}. ${applies}`;
    if (!score || counts.overridden === null) return [recorded];
    return [
      recorded,
      `A score ${positiveScores(score, mapping)} in ${quoted(score.column)} would give the same prediction. The recorded ` +
        `decision, which is what is audited, departs from that rule for ${people(counts.overridden)}.`,
    ];
  }
  if (!score) return [];
  const onThreshold =
    `${people(counts.onThreshold)} scored exactly ${formatExact(score.threshold)}, ` +
    `which counts as ${prediction(score.reversed ? 'negative' : 'positive')}.`;
  return [
    `A score ${positiveScores(score, mapping)} in ${quoted(score.column)} is treated as ${prediction('positive')}. ${applies}`,
    ...when(score.bands.length === 0 && counts.onThreshold > 0, onThreshold),
    ...when(score.bands.length > 0, `The bands run from lowest to highest: ${score.bands.join(', ')}.`),
    score.scale === 'probability'
      ? 'The score is read as a probability.'
      : 'The score is read as points: only its order is used, and it is never taken for a probability.',
  ];
}

function challengerSentences(mapping: BinaryMapping, { challenger: counts }: BinaryCounts): string[] {
  const { challenger } = mapping;
  if (!challenger || !counts) return [];
  return [
    `The challenger treats a score ${positiveScores(challenger)} in ${quoted(challenger.column)} as ${quoted(predictionText('positive', mapping))}. ` +
      `That applies to ${people(counts.predictedPositive)}, and the two models disagree about ${formatCount(counts.disputed)}.`,
  ];
}

function knownSentence(
  what: string,
  column: string | null,
  { supplied, analysed, inPeople }: PopulationSummary,
): string {
  if (column === null || supplied === 0)
    return `The file gives no case’s ${what}, ${inPeople ? 'and a row that stands for several people cannot be labelled' : 'so each must come from labelling'}.`;
  const share = supplied === analysed ? 'all' : `${formatCount(supplied)} of`;
  return `${quoted(column)} gives the ${what} for ${share} ${countOf(analysed, 'case')}.`;
}

function outcomeSentences(
  mapping: BinaryMapping,
  counts: BinaryCounts,
  population: PopulationSummary,
): string[] {
  if (mapping.auditKind === 'lending' && !mapping.outcome && !mapping.score) return [];
  const known = knownSentence('outcome', mapping.outcome?.column ?? null, population);
  const split =
    ` Of those, ${formatCount(counts.suppliedPositive)} ${outcomeText('positive', mapping)} and ` +
    `${formatCount(population.supplied - counts.suppliedPositive)} ${outcomeText('negative', mapping)}.`;
  const seen = mapping.observable === 'favourable' ? mapping.favourable : otherSide(mapping.favourable);
  const unseen =
    seen === 'positive' ? population.analysed - counts.predictedPositive : counts.predictedPositive;
  return [
    known + (population.supplied > 0 ? split : ''),
    ...when(
      mapping.observable !== 'all',
      `An outcome can be known only where the prediction was ${quoted(predictionText(seen, mapping))}. ` +
        `The other ${people(unseen)} will not be put forward for labelling, and no outcome is invented for them.`,
    ),
  ];
}

function classSentences({ prediction, truth }: ClassMapping, population: PopulationSummary): string[] {
  const predicted = population.classes.filter((each) => each.rows > 0).toSorted((a, b) => b.rows - a.rows);
  const sizes = predicted.map((each) => `${quoted(each.name)} (${formatCount(each.rows)})`);
  return [
    prediction.form === 'top-class'
      ? `${quoted(prediction.predicted)} is the predicted class, and ${prediction.confidence ? `${quoted(prediction.confidence)} is the model’s confidence in it` : 'the model states no confidence'}.`
      : `Each ${prediction.columns ? `of ${listOf(prediction.columns.map(quoted), NAMES_LISTED)}` : `column whose name starts with ${quoted(prediction.prefix)}`} is one class’s probability. The likeliest class is the prediction.`,
    `The model predicts ${countOf(predicted.length, 'class', 'classes')} over ${countOf(population.analysed, 'case')}: ` +
      `${listOf(sizes, NAMES_LISTED)}.`,
    knownSentence('true class', truth, population),
  ];
}

/** The auditor's choices of columns, said back with the counts that they give. */
export function mappingSentences(
  { mapping, attributes }: Pick<Settings, 'mapping' | 'attributes'>,
  population: PopulationSummary,
): string[] {
  const { binary, read, analysed } = population;
  const leftOut = [
    ...peopleSentences({ mapping, attributes }, population),
    ...when(
      analysed < read,
      `Of ${mapping.frequency ? people(read) : countOf(read, 'row')} in the file, ${formatCount(read - analysed)} ${read - analysed === 1 ? 'is' : 'are'} left out.`,
    ),
  ];
  if (mapping.kind === 'classes') return [...classSentences(mapping, population), ...leftOut];
  const controls = controlSentences(mapping, population.controls);
  if (!binary) return [...controls, ...leftOut];
  return [
    ...predictionSentences(mapping, binary, analysed),
    ...challengerSentences(mapping, binary),
    ...tierSentences(mapping, binary.tiers),
    ...outcomeSentences(mapping, binary, population),
    ...furtherOutcomeSentences(mapping, population),
    ...controls,
    ...leftOut,
  ];
}

function attributeSentence({
  name,
  reference,
  groups,
}: Pick<AttributeSummary, 'name' | 'reference' | 'groups'>): string {
  const size = (wanted: string): number => groups.find((group) => group.name === wanted)?.rows ?? 0;
  const others = groups.filter((group) => group.name !== reference);
  const sizes = others.map(({ rows }) => rows).sort((a, b) => a - b);
  const compared = isShortList(others.map((group) => group.name))
    ? listOf(others.map((group) => `${quoted(group.name)} (${formatCount(group.rows)})`))
    : `${countOf(others.length, 'group')} of ${formatCount(sizes[0])} to ${people(sizes[sizes.length - 1])}`;
  const referenceText = `${quoted(reference)} (${people(size(reference))})`;
  if (others.length === 0)
    return `By ${name}, everyone is in ${referenceText}, so there is nothing to compare.`;
  const unknown = size(UNKNOWN_GROUP);
  return (
    `By ${name}, ${compared} ${others.length === 1 ? 'is' : 'are each'} compared with ${referenceText}.` +
    (unknown > 0 ? ` ${quoted(UNKNOWN_GROUP)} holds the ${people(unknown)} with no value recorded.` : '')
  );
}

/** One sentence for each attribute and intersection. */
export function groupSentences({
  attributes,
  intersections = [],
}: Pick<PopulationSummary, 'attributes' | 'intersections'>): string[] {
  return [...attributes, ...intersections].map(attributeSentence);
}
