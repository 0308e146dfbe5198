export const FIGURES = [
  'favourableRate',
  'accuracy',
  'tpr',
  'fpr',
  'fnr',
  'tnr',
  'ppv',
  'npv',
  'baseRate',
] as const;

export type Figure = (typeof FIGURES)[number];

/** These read outcomes in order of score, so they need a score and are no fraction of a confusion table. */
export const SCORE_FIGURES = ['auc', 'riskAtEqualScore'] as const;

export type ScoreFigure = (typeof SCORE_FIGURES)[number];

export const PLANNED_FIGURES = [...FIGURES, ...SCORE_FIGURES] as const;

export type PlannedFigure = Figure | ScoreFigure;

export function isRate(figure: PlannedFigure): figure is Figure {
  return SCORE_FIGURES.every((other) => other !== figure);
}

export type OutcomeFigure = Exclude<Figure, 'favourableRate'>;

export function needsOutcomes<Own extends PlannedFigure>(
  figure: Own,
): figure is Exclude<Own, 'favourableRate'> {
  return figure !== 'favourableRate';
}

/** An audit of decisions or prices alone has nothing to say of labels. */
export function concernsOutcomes(audit: {
  labelled: number;
  primaryFigures: readonly PlannedFigure[];
}): boolean {
  return audit.labelled > 0 || audit.primaryFigures.some(needsOutcomes);
}

export const OUTCOME_FIGURES = FIGURES.filter(needsOutcomes);

/** Each is one minus the other, so the two have the same gap but for its sign, and are one question. */
export const COMPLEMENTS: Partial<Record<PlannedFigure, Figure>> = { fnr: 'tpr', tnr: 'fpr' };

export function distinctFigures<Own extends PlannedFigure>(figures: readonly Own[]): Own[] {
  const questions = figures.map((figure) => COMPLEMENTS[figure] ?? figure);
  return figures.filter((_, position) => questions.indexOf(questions[position]) === position);
}

/** "Positive" is always the event that the score predicts, whether or not it is good for the person. */
export type Side = 'positive' | 'negative';

export interface ConfusionTable {
  tp: number;
  fp: number;
  tn: number;
  fn: number;
}

export type Quadrant = keyof ConfusionTable;

/** Every rate is hits over hits and misses, each a sum of a group's confusion table. */
export type Fraction = Record<'hits' | 'misses', readonly Quadrant[]>;

export const FRACTIONS: Record<OutcomeFigure, Fraction> = {
  accuracy: { hits: ['tp', 'tn'], misses: ['fp', 'fn'] },
  tpr: { hits: ['tp'], misses: ['fn'] },
  fpr: { hits: ['fp'], misses: ['tn'] },
  fnr: { hits: ['fn'], misses: ['tp'] },
  tnr: { hits: ['tn'], misses: ['fp'] },
  ppv: { hits: ['tp'], misses: ['fp'] },
  npv: { hits: ['tn'], misses: ['fn'] },
  baseRate: { hits: ['tp', 'fn'], misses: ['fp', 'tn'] },
};

export const QUADRANTS_OF: Record<Side, readonly Quadrant[]> = {
  positive: ['tp', 'fp'],
  negative: ['tn', 'fn'],
};

export function fractionOf(figure: Figure, favourable: Side): Fraction {
  return needsOutcomes(figure)
    ? FRACTIONS[figure]
    : { hits: QUADRANTS_OF[favourable], misses: QUADRANTS_OF[otherSide(favourable)] };
}

export function sumOf(table: ConfusionTable, quadrants: readonly Quadrant[]): number {
  return quadrants.reduce((total, quadrant) => total + table[quadrant], 0);
}

/** NaN where there is no denominator. */
export function rateOf(table: ConfusionTable, { hits, misses }: Fraction): number {
  return sumOf(table, hits) / sumOf(table, [...hits, ...misses]);
}

export function byFigure<T>(valueOf: (figure: Figure) => T): Record<Figure, T> {
  return Object.fromEntries(FIGURES.map((figure) => [figure, valueOf(figure)])) as Record<Figure, T>;
}

export function otherSide(side: Side): Side {
  return side === 'positive' ? 'negative' : 'positive';
}
