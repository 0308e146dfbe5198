import { exp, log } from './elementary';
import { NutsChain, type Target } from './nuts';
import type { Random } from './random';
import { sum } from './sums';
import { addCurvature, WhitenedTarget } from './whitening';

export interface ChainPlan {
  /** Transitions of each chain in each window of warm-up. The metric is renewed between windows. */
  windows: readonly number[];
  /** Kept from each chain. */
  draws: number;
  /** Transitions for each kept draw. */
  thinning: number;
  acceptance: number;
  maxDepth: number;
}

export interface ChainRun {
  target: Target;
  /** How many leading coordinates share a dense metric. The model scales the rest to a curvature near 1. */
  coupled: number;
  /** One for each chain. */
  streams: readonly Random[];
  plan: ChainPlan;
  /** Given each kept draw, chain after chain. The position is overwritten afterwards. */
  keep: (position: Float64Array, draw: number) => void;
  onProgress?: (share: number) => void;
}

/** Nesterov's dual averaging of the log step size, with the constants of Hoffman and Gelman (2014). */
class StepTuner {
  private count = 0;
  private shortfall = 0;
  private meanLogStep = 0;
  step: number;

  constructor(
    private readonly start: number,
    private readonly acceptance: number,
  ) {
    this.step = start;
  }

  get settled(): number {
    return exp(this.meanLogStep);
  }

  observe(acceptance: number): void {
    this.count++;
    this.shortfall += (this.acceptance - acceptance - this.shortfall) / (this.count + 10);
    // They shrink towards ten times the start at a rate of 0.05. After whitening, the start is already close.
    const logStep = log(this.start) - (Math.sqrt(this.count) / 0.15) * this.shortfall;
    this.meanLogStep += (logStep - this.meanLogStep) / Math.sqrt(this.count * Math.sqrt(this.count));
    this.step = exp(logStep);
  }
}

/** The Hessian is measured at about this many draws of a window, whatever its length. */
const CURVATURE_ROUNDS = 8;

/** Runs the chains from scattered starts, and returns how many transitions diverged after warm-up. */
export function runChains(run: ChainRun): number {
  const { plan, keep, onProgress } = run;
  const warmUpLength = sum(plan.windows) * run.streams.length;
  const total = warmUpLength + plan.draws * plan.thinning * run.streams.length;
  const stride = Math.ceil(total / 100);
  let done = 0;
  const tick = (): void => {
    if (++done % stride === 0) onProgress?.(done / total);
  };

  const { chains, whitened, step } = warmUp(run, tick);
  let divergences = 0;
  chains.forEach((chain, index) => {
    for (let draw = 0; draw < plan.draws; draw++) {
      for (let skipped = 0; skipped < plan.thinning; skipped++) {
        if (chain.transition(step).divergent) divergences++;
        tick();
      }
      keep(whitened.restore(chain.position), index * plan.draws + draw);
    }
  });
  return divergences;
}

/** The chains take turns and tune one metric and one step size together, so each needs a quarter of the warm-up. */
function warmUp(
  { target, coupled, streams, plan }: ChainRun,
  tick: () => void,
): { chains: NutsChain[]; whitened: WhitenedTarget; step: number } {
  let curvature = new Float64Array(coupled * coupled);
  addCurvature(target, new Float64Array(target.dimension), coupled, curvature);
  let positions: Float64Array[] = streams.map((random) =>
    Float64Array.from({ length: target.dimension }, () => 2 * random.uniform() - 1),
  );
  let step = 0.3;
  for (let window = 0; ; window++) {
    const rounds = plan.windows[window];
    const final = window === plan.windows.length - 1;
    const whitened = new WhitenedTarget(target, curvature, coupled);
    // Until the chains have found the posterior, a long trajectory is wasted.
    const depth = Math.min(plan.maxDepth, final ? Infinity : 4 + window);
    const chains = streams.map(
      (random, chain) => new NutsChain(whitened, whitened.whiten(positions[chain]), random, depth),
    );
    const tuner = new StepTuner(step, plan.acceptance);
    const sum = new Float64Array(coupled * coupled);
    let measured = 0;
    for (let left = rounds - 1; left >= 0; left--) {
      const measure = !final && left < rounds * 0.75 && left % Math.ceil(rounds / CURVATURE_ROUNDS + 1) === 0;
      for (const chain of chains) {
        tuner.observe(chain.transition(tuner.step).acceptance);
        tick();
        if (!measure) continue;
        addCurvature(target, whitened.restore(chain.position), coupled, sum);
        measured++;
      }
    }
    if (final) return { chains, whitened, step: tuner.settled };
    step = Math.max(tuner.settled, 0.1);
    curvature = sum.map((value) => value / measured);
    positions = chains.map((chain) => whitened.restore(chain.position).slice());
  }
}
