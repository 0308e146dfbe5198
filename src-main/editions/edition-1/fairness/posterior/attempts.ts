import type { ChainPlan } from '../../stats/chains';
import type { Effort } from './posterior';

export const DRAWS_PER_CHAIN: Record<Effort, number> = { full: 1000, quick: 100 };

/** Each attempt takes more care than the last: a longer warm-up, smaller steps, and thinning. */
const ATTEMPTS: Record<Effort, readonly Omit<ChainPlan, 'draws'>[]> = {
  full: [
    { windows: [15, 25, 50, 30], thinning: 1, acceptance: 0.85, maxDepth: 7 },
    { windows: [25, 50, 100, 50], thinning: 2, acceptance: 0.95, maxDepth: 8 },
    { windows: [50, 100, 200, 100], thinning: 3, acceptance: 0.99, maxDepth: 9 },
  ],
  quick: [
    { windows: [6, 12, 10], thinning: 1, acceptance: 0.8, maxDepth: 6 },
    { windows: [15, 25, 50, 30], thinning: 2, acceptance: 0.95, maxDepth: 8 },
  ],
};

export function hasAttempt(effort: Effort, attempt: number): boolean {
  return attempt < ATTEMPTS[effort].length;
}

export function planOf(effort: Effort, attempt: number): ChainPlan {
  return { ...ATTEMPTS[effort][attempt], draws: DRAWS_PER_CHAIN[effort] };
}
