import type { ChallengerResults, Change } from '../../challenger';
import type { Estimate } from '../../estimates';
import { FIGURES, type Figure } from '../../figures';
import {
  countOf,
  formatCount,
  formatEstimate,
  formatInterval,
  formatLevel,
  formatValue,
  type Unit,
} from '../../format';
import type { BinaryMapping } from '../../settings';
import { thresholdName } from '../../tiers';
import { paragraph, tableBlock, type Block } from '../blocks';
import { estimateOf, hasUnseenSide, type Subject } from '../compared-gaps';
import { numberColumn, tableOf, textColumn } from '../tables';
import { FIGURE_NAMES, figureName, quoted } from '../terms';
import type { Topic } from './topic';

/** One figure under both models. */
interface Line {
  group?: string;
  name: string;
  /** Of the figure, and of its change. */
  units: [Unit, Unit];
  before?: Estimate | null;
  after?: Estimate | null;
  change: Change | null;
}

function challengerName({ challenger }: BinaryMapping): string {
  return challenger
    ? `${quoted(challenger.column)} with its threshold at ${thresholdName(challenger.threshold, { score: challenger })}`
    : '';
}

/** The fitted interval can be fooled by the scores, so a direction is stated only where the model-free one agrees. */
function signOf({ lower, upper, modelFree }: Change): number {
  return Number(Math.min(lower, modelFree.lower) > 0) - Number(Math.max(upper, modelFree.upper) < 0);
}

function changeTable(title: string, lines: readonly Line[], level: number): Block {
  const hasCheck = lines.some(({ change }) => change && change.modelFree.lower !== change.lower);
  const ofChange = (text: (change: Change, unit: Unit) => string) => (line: Line) =>
    line.change && text(line.change, line.units[1]);
  return tableBlock(
    tableOf(
      title,
      lines,
      [
        lines.some(({ group }) => group) && textColumn('Group', ({ group }) => group ?? ''),
        textColumn('Figure', ({ name }) => name),
        numberColumn('Audited', 'number', ({ before, units }) => formatValue(before?.mean ?? null, units[0])),
        numberColumn('Challenger', 'number', ({ after, units }) =>
          formatValue(after?.mean ?? null, units[0]),
        ),
        numberColumn(`Change (${formatLevel(level)} interval)`, 'number', ofChange(formatEstimate)),
        hasCheck &&
          numberColumn(
            'Model-free interval',
            'number',
            ofChange(({ modelFree }, unit) => formatInterval(modelFree, unit)),
          ),
      ],
      'A change is the challenger’s figure minus the audited model’s, on the same cases. Ratios aside, it is in points, and a point of AUC is 0.01.',
    ),
  );
}

function accuracySentence({ changes: { accuracy } }: ChallengerResults, isUnseen: boolean): string {
  if (isUnseen)
    return 'Outcomes are known on only one side of the audited model’s decision, so only the two models’ decisions can be compared.';
  if (!accuracy) return 'With no outcome known, only their decisions can be compared.';
  const words = [
    'It is right less often',
    'Neither is shown to be right more often',
    'It is right more often',
  ];
  return `${words[signOf(accuracy) + 1]}: accuracy changes by ${formatEstimate(accuracy, 'points')} points.`;
}

function overall({ results, mapping }: Omit<Subject, 'attribute'>): Block[] {
  const { challenger } = results;
  if (!challenger) return [];
  const { disputed, changes } = challenger;
  const lines: Line[] = [
    {
      name: 'Accuracy',
      units: ['percent', 'points'],
      before: challenger.auditedAccuracy,
      after: challenger.overall.accuracy,
      change: changes.accuracy,
    },
    {
      name: FIGURE_NAMES.auc,
      units: ['number', 'points'],
      before: results.overall?.auc,
      after: challenger.overall.auc,
      change: changes.auc,
    },
  ];
  return [
    paragraph(
      `The challenger is ${challengerName(mapping)}.`,
      `It disagrees with the audited model on ${formatCount(disputed.rows)} of ${countOf(results.rows, 'case')}` +
        (disputed.labelled < disputed.rows
          ? `, and ${formatCount(disputed.labelled)} of those have a known outcome.`
          : '.'),
      accuracySentence(challenger, hasUnseenSide(results)),
      (challenger.overall.auc?.upper ?? 1) < 0.5 &&
        'Its AUC is below a half, so its score seems to run the other way from how it was read.',
    ),
    ...(changes.accuracy ? [changeTable('The two models, over everybody', lines, results.level)] : []),
  ];
}

function linesOf({ results, attribute, mapping }: Subject): Line[] {
  const named = <Item extends { name: string }>(
    items: readonly Item[] | undefined,
    name: string,
  ): Item | undefined => items?.find((item) => item.name === name);
  const figures = ([...FIGURES, 'auc'] as const).filter((figure) => results.primaryFigures.includes(figure));
  return attribute.groups.flatMap((own) => {
    const theirs = named(named(results.challenger?.attributes, attribute.name)?.groups, own.name);
    const changes = named(named(results.challenger?.changes.attributes, attribute.name)?.groups, own.name);
    if (!theirs || !changes) return [];
    const inGap = (figure: Figure | 'auc'): Line => {
      const [before, after] = [own, theirs].map(({ gaps }) => gaps?.[figure] && estimateOf(gaps[figure]));
      const name = figureName(figure, mapping);
      return {
        name: `${name}: gap in points`,
        units: ['points', 'points'],
        before,
        after,
        change: changes.gaps[figure],
      };
    };
    const [before, after] = [own, theirs].map(({ ratios }) => ratios?.favourableRate);
    const ratio: Line = {
      name: 'Impact ratio',
      units: ['ratio', 'deviations'],
      before,
      after,
      change: changes.impactRatio,
    };
    return [ratio, ...figures.map(inGap)].flatMap((line) =>
      line.change ? { ...line, group: own.name } : [],
    );
  });
}

function body(subject: Subject): Block[] {
  const { attribute, results } = subject;
  const lines = linesOf(subject);
  if (lines.length === 0) return [];
  const [lowest] = lines
    .filter(({ units }) => units[0] === 'ratio')
    .sort((a, b) => (a.before?.mean ?? 1) - (b.before?.mean ?? 1)) as (Line | undefined)[];
  return [
    ...(lowest?.change
      ? [
          paragraph(
            `Under the challenger, the impact ratio of ${quoted(lowest.group ?? '')} to ${quoted(attribute.reference)} would go from`,
            `${formatValue(lowest.before?.mean ?? null, 'ratio')} to ${formatValue(lowest.after?.mean ?? null, 'ratio')}.`,
            signOf(lowest.change) === 0 && 'That change may be chance.',
          ),
        ]
      : []),
    changeTable(
      `The two models by ${attribute.name}, against ${quoted(attribute.reference)}`,
      lines,
      results.level,
    ),
  ];
}

export const CHALLENGER: Topic = { question: 'alternatives', overall, body };
