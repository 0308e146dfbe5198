import type { Estimate } from '../../shared/estimates';
import { square } from './elementary';

/**
 * One estimate minus another that is independent of it, from their two intervals alone. Each end takes the variance that
 * the intervals imply on its own side, so skewed ones are allowed for (Newcombe's square-and-add method).
 */
export function independentDifference(one: Estimate, other: Estimate): Estimate {
  const mean = one.mean - other.mean;
  const reach = (up: number, down: number): number =>
    Math.sqrt(square(Math.max(0, up)) + square(Math.max(0, down)));
  return {
    mean,
    lower: mean - reach(other.upper - other.mean, one.mean - one.lower),
    upper: mean + reach(one.upper - one.mean, other.mean - other.lower),
  };
}
