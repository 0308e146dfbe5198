import type { GroupResult, Results } from '../../shared/results';
import { settingsSchema, type SettingsInput } from '../../shared/settings';
import { RULES } from '../../src-main/editions/edition-2';
import { binCases } from '../../src-main/engines/binning';
import type { BinaryCases, LabelCount, Origin, Progress } from '../../src-main/engines/cases';
import { fitAudit } from '../../src-main/engines/estimators/estimators';
import { describeGaps } from '../../src-main/engines/findings/results';
import { requireBinary, type BinaryInput } from '../../src-main/engines/input';
import type { Effort } from '../../src-main/engines/rules';
import { normalQuantile } from '../../src-main/stats/distributions';
import { logistic } from '../../src-main/stats/elementary';
import type { Random } from '../../src-main/stats/random';
import { binaryCases, type BinaryRows } from './binary-cases';

type Choices = Pick<SettingsInput, 'analysis' | 'plan'> & { origin?: Origin };

/** The engine's input for these cases, with every outcome that they have as a label. */
export function fairnessInput(
  cases: BinaryCases,
  { origin = 'supplied', ...choices }: Choices = {},
): BinaryInput {
  const { pool, cellOfRow } = binCases(cases, 10, RULES.binning);
  const labels = Array.from(cases.outcome).flatMap((outcome, row): LabelCount[] =>
    outcome < 0 ? [] : [{ cell: cellOfRow[row], outcome, origin, count: 1 }],
  );
  const { analysis, plan, assessment } = settingsSchema.parse({
    mapping: { kind: 'binary', favourable: 'negative' },
    ...choices,
  });
  return requireBinary({
    pool,
    labels,
    unanswered: [],
    analysis,
    plan,
    assessment,
    question: null,
    rules: RULES,
  });
}

export function analyseFairness(input: BinaryInput, effort: Effort = 'full', onProgress?: Progress): Results {
  return { edition: 2, ...describeGaps(fitAudit(input, effort, onProgress)) };
}

/** People of one group with one score: how many had the event, how many did not, and how many are unlabelled. */
export type Block = [group: string, score: number, events: number, nonEvents: number, unlabelled?: number];

/** One attribute, named "group", whose reference is the first block's group. */
export function casesOfBlocks(blocks: readonly Block[], options: Partial<BinaryRows> = {}): BinaryCases {
  const people = blocks.flatMap(([group, score, events, nonEvents, unlabelled = 0]) =>
    Array.from({ length: events + nonEvents + unlabelled }, (_, person) => ({
      group,
      score,
      outcome: person < events ? 1 : person < events + nonEvents ? 0 : -1,
    })),
  );
  return binaryCases({
    scores: people.map(({ score }) => score),
    outcomes: people.map(({ outcome }) => outcome),
    attributes: [{ name: 'group', values: people.map(({ group }) => group), reference: blocks[0][0] }],
    ...options,
  });
}

export interface KnownGroup {
  name: string;
  rows: number;
  baseRate: number;
  tpr: number;
  fpr: number;
}

/**
 * Synthetic, fully labelled cases from a process whose rates are known exactly: given the outcome, a score's logit is
 * normal about the point that gives the group's TPR or FPR at a threshold of one half. The first group is the reference.
 */
export function casesOfProcess(groups: readonly KnownGroup[], random: Random): BinaryCases {
  const people = groups.flatMap(({ name, rows, baseRate, tpr, fpr }) => {
    const centres = [normalQuantile(fpr), normalQuantile(tpr)];
    return Array.from({ length: rows }, (): Block => {
      const event = random.uniform() < baseRate ? 1 : 0;
      return [name, logistic(centres[event] + random.normal()), event, 1 - event];
    });
  });
  return casesOfBlocks(people);
}

/** A quick analysis, with each group of the first attribute under its own name. */
export function analyseCases(
  cases: BinaryCases,
  choices: Choices = {},
  effort: Effort = 'quick',
): Results & Record<string, GroupResult> {
  const results = analyseFairness(fairnessInput(cases, choices), effort);
  const groups = results.attributes.at(0)?.groups ?? [];
  return Object.assign(Object.fromEntries(groups.map((group) => [group.name, group])), results);
}

export function warningsOf(cases: BinaryCases, choices: Choices = {}): Record<string, string> {
  return Object.fromEntries(
    analyseCases(cases, choices).warnings.map(({ code, message }) => [code, message]),
  );
}

/** Two groups alike, with a tenth of their outcomes known. */
export const ORDINARY_SAMPLE: Block[] = [
  ['A', 0.8, 16, 4, 180],
  ['A', 0.2, 4, 16, 180],
  ['B', 0.8, 16, 4, 180],
  ['B', 0.2, 4, 16, 180],
];
