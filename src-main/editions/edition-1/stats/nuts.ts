import { exp } from './exp';
import type { Random } from './random';

/** All that the sampler knows of a model. */
export interface Target {
  dimension: number;
  /** The log density up to a constant. Its gradient is written into `gradient`. */
  logDensity(position: Float64Array, gradient: Float64Array): number;
}

export interface Transition {
  /** The mean Metropolis acceptance over the trajectory, which tunes the step size. */
  acceptance: number;
  divergent: boolean;
}

interface Point {
  position: Float64Array;
  momentum: Float64Array;
  gradient: Float64Array;
  logDensity: number;
}

/** Stan's bar: a trajectory whose energy has risen this far has left the posterior. */
const DIVERGENT_ENERGY = 1000;

/**
 * One chain of the No-U-Turn sampler (Hoffman and Gelman 2014), with multinomial selection (Betancourt 2017), Stan's
 * checks across neighbouring subtrees and a unit metric. The trajectory is a ring of points indexed by leapfrog time,
 * so that nothing is copied or allocated while sampling.
 */
export class NutsChain {
  private readonly ring: (Point | undefined)[];
  private now = 0;

  constructor(
    private readonly target: Target,
    start: Float64Array,
    private readonly random: Random,
    private readonly maxDepth: number,
  ) {
    this.ring = new Array<Point | undefined>(2 ** maxDepth).fill(undefined);
    const point = this.at(0);
    point.position.set(start);
    point.logDensity = target.logDensity(point.position, point.gradient);
  }

  /** Overwritten by later transitions. */
  get position(): Float64Array {
    return this.at(this.now).position;
  }

  transition(stepSize: number): Transition {
    const { random } = this;
    const startEnergy = this.restart();
    let [first, last] = [0, 0];
    let weight = 1;
    let accepted = 0;
    let steps = 0;
    let divergent = false;

    doubling: for (let depth = 0; depth < this.maxDepth; depth++) {
      const direction = random.uniform() < 0.5 ? -1 : 1;
      let time = direction > 0 ? last : first;
      let subtreeWeight = 0;
      let proposal = time;
      for (let leaf = 1; leaf <= 1 << depth; leaf++) {
        const rise = this.leapfrog(time, direction, stepSize) - startEnergy;
        time += direction;
        steps++;
        divergent = !(rise < DIVERGENT_ENERGY);
        if (divergent) break doubling;
        const leafWeight = exp(Math.min(-rise, 600));
        accepted += Math.min(1, leafWeight);
        subtreeWeight += leafWeight;
        if (random.uniform() * subtreeWeight <= leafWeight) proposal = time;
        for (let size = 2; (leaf & (size - 1)) === 0; size *= 2) {
          if (this.treeTurns(direction > 0 ? time - size + 1 : time, size)) break doubling;
        }
      }
      // Favouring the new half carries the chain further, and keeps detailed balance.
      if (random.uniform() * weight < subtreeWeight) this.now = proposal;
      weight += subtreeWeight;
      if (direction > 0) last = time;
      else first = time;
      if (this.treeTurns(first, last - first + 1)) break;
    }
    return { acceptance: accepted / steps, divergent };
  }

  private at(time: number): Point {
    const { dimension } = this.target;
    return (this.ring[time & (this.ring.length - 1)] ??= {
      position: new Float64Array(dimension),
      momentum: new Float64Array(dimension),
      gradient: new Float64Array(dimension),
      logDensity: NaN,
    });
  }

  /** Moves the current point to time 0 with a fresh momentum, and returns its energy. */
  private restart(): number {
    const point = this.at(this.now);
    this.ring[this.now & (this.ring.length - 1)] = this.ring[0];
    this.ring[0] = point;
    this.now = 0;
    let kinetic = 0;
    for (let i = 0; i < point.momentum.length; i++) {
      const momentum = this.random.normal();
      point.momentum[i] = momentum;
      kinetic += momentum * momentum;
    }
    return kinetic / 2 - point.logDensity;
  }

  /** Fills the next point in time, and returns its energy. */
  private leapfrog(time: number, direction: number, stepSize: number): number {
    const to = this.at(time + direction);
    const { position, momentum, gradient } = to;
    const { position: origin, momentum: leaving, gradient: force } = this.at(time);
    const step = direction * stepSize;
    const half = step / 2;
    for (let i = 0; i < position.length; i++) {
      const midway = leaving[i] + half * force[i];
      momentum[i] = midway;
      position[i] = origin[i] + step * midway;
    }
    to.logDensity = this.target.logDensity(position, gradient);
    let kinetic = 0;
    for (let i = 0; i < position.length; i++) {
      const arriving = momentum[i] + half * gradient[i];
      momentum[i] = arriving;
      kinetic += arriving * arriving;
    }
    return kinetic / 2 - to.logDensity;
  }

  private treeTurns(first: number, size: number): boolean {
    const last = first + size - 1;
    if (this.turns(first, last)) return true;
    const middle = first + (size >> 1);
    return size > 2 && (this.turns(first, middle) || this.turns(middle - 1, last));
  }

  /** Whether either end is now moving towards the other. */
  private turns(first: number, last: number): boolean {
    const { position: start, momentum: early } = this.at(first);
    const { position: end, momentum: late } = this.at(last);
    let alongEarly = 0;
    let alongLate = 0;
    for (let i = 0; i < start.length; i++) {
      const span = end[i] - start[i];
      alongEarly += span * early[i];
      alongLate += span * late[i];
    }
    return alongEarly <= 0 || alongLate <= 0;
  }
}
