import { z } from 'zod';
import { FIGURES, PLANNED_FIGURES } from './figures';

/** The goal of a firm verdict is met when one is at least this likely. */
export const VERDICT_CHANCE = 0.8;

const goalSchema = z.discriminatedUnion('kind', [
  /** The full width of the gap's interval. */
  z.object({ kind: z.literal('width'), width: z.number().gt(0).max(2) }),
  z.object({ kind: z.literal('verdict') }),
]);

/** "How many more labels?" for one gap of an audit under way. */
export const forecastRequestSchema = z.object({
  attribute: z.string(),
  group: z.string(),
  figure: z.enum(PLANNED_FIGURES),
  goal: goalSchema,
});

const share = z.number().gt(0).lt(1);
const assumedGroup = z.object({ baseRate: share, tpr: share, fpr: share });

/** The same question before any data exists, for randomly drawn labels. */
export const scenarioSchema = z.object({
  groupShare: share,
  group: assumedGroup,
  reference: assumedGroup,
  figure: z.enum(FIGURES).exclude(['favourableRate']),
  goal: goalSchema,
  tolerance: z.number().min(0).lt(1).default(0.05),
  level: z.number().min(0.5).max(0.999).default(0.95),
});

export type Goal = z.output<typeof goalSchema>;
export type ForecastRequest = z.output<typeof forecastRequestSchema>;
export type Scenario = z.output<typeof scenarioSchema>;

export interface Forecast {
  goal: Goal;
  /** In rising order of further labels, from none. */
  curve: { labels: number; width: number; pVerdict: number }[];
  /** Null where even labelling every remaining case is not expected to reach the goal. */
  labelsNeeded: number | null;
  /** Cases that can still be labelled. Null before any data exists. */
  available: number | null;
  /** Present, with an empty curve, where no label could ever give this gap: the reason. */
  obstacle?: string;
}
