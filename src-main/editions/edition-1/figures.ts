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

/** The figures that need labels. */
export const OUTCOME_FIGURES = FIGURES.filter((figure) => figure !== 'favourableRate');

/** "Positive" is always the event that the score predicts, whether or not it is good for the person. */
export type Side = 'positive' | 'negative';

export interface ConfusionTable {
  tp: number;
  fp: number;
  tn: number;
  fn: number;
}

type Quadrant = keyof ConfusionTable;

const ALL: readonly Quadrant[] = ['tp', 'fp', 'tn', 'fn'];

export interface Fraction {
  numerator: readonly Quadrant[];
  denominator: readonly Quadrant[];
}

const OUTCOME_FRACTIONS: Record<Exclude<Figure, 'favourableRate'>, Fraction> = {
  accuracy: { numerator: ['tp', 'tn'], denominator: ALL },
  tpr: { numerator: ['tp'], denominator: ['tp', 'fn'] },
  fpr: { numerator: ['fp'], denominator: ['fp', 'tn'] },
  fnr: { numerator: ['fn'], denominator: ['tp', 'fn'] },
  tnr: { numerator: ['tn'], denominator: ['fp', 'tn'] },
  ppv: { numerator: ['tp'], denominator: ['tp', 'fp'] },
  npv: { numerator: ['tn'], denominator: ['tn', 'fn'] },
  baseRate: { numerator: ['tp', 'fn'], denominator: ALL },
};

/** Every figure is one sum of a group's confusion table over another. */
export function fractionOf(figure: Figure, favourable: Side): Fraction {
  if (figure !== 'favourableRate') return OUTCOME_FRACTIONS[figure];
  return { numerator: favourable === 'positive' ? ['tp', 'fp'] : ['tn', 'fn'], denominator: ALL };
}

export function byFigure<T>(valueOf: (figure: Figure) => T): Record<Figure, T> {
  return Object.fromEntries(FIGURES.map((figure) => [figure, valueOf(figure)])) as Record<Figure, T>;
}

export function otherSide(side: Side): Side {
  return side === 'positive' ? 'negative' : 'positive';
}
