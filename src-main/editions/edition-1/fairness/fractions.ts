import { fractionOf, type ConfusionTable, type Figure, type Fraction, type Side } from '../figures';

export type OutcomeFigure = Exclude<Figure, 'favourableRate'>;

export function needsOutcomes(figure: Figure): figure is OutcomeFigure {
  return figure !== 'favourableRate';
}

/** The favourable side matters only to the favourable rate. */
export function outcomeFraction(figure: OutcomeFigure): Fraction {
  return fractionOf(figure, 'positive');
}

export function sumOf(table: ConfusionTable, quadrants: Fraction['numerator']): number {
  let total = 0;
  for (const quadrant of quadrants) total += table[quadrant];
  return total;
}

/** NaN where the denominator is 0. */
export function valueOf(table: ConfusionTable, { numerator, denominator }: Fraction): number {
  return sumOf(table, numerator) / sumOf(table, denominator);
}

export function restsOnSide(figure: OutcomeFigure, side: Side): boolean {
  return figure !== (side === 'positive' ? 'npv' : 'ppv');
}

const COMPLEMENTS: Partial<Record<Figure, Figure>> = { fnr: 'tpr', tnr: 'fpr' };

/** A rate and its complement have the same gap but for its sign, so they are one question. */
function isSameQuestion(one: Figure, other: Figure): boolean {
  return (COMPLEMENTS[one] ?? one) === (COMPLEMENTS[other] ?? other);
}

export function distinctFigures<F extends Figure>(figures: readonly F[]): F[] {
  return figures.filter(
    (figure, position) => figures.findIndex((other) => isSameQuestion(figure, other)) === position,
  );
}
