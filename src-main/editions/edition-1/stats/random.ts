const TWO_TO_THE_32 = 2 ** 32;

/** The finaliser of MurmurHash3: every input bit reaches every output bit. */
function scramble(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** Blackman and Vigna's xoshiro128**, the only source of randomness in any result. */
export class Random {
  private readonly state = new Int32Array(4);
  private spareNormal = NaN;

  /** Each path gives an unrelated stream, so that a run or a chain does not depend on those before it. */
  constructor(seed: number, ...path: readonly number[]) {
    const words = [seed % TWO_TO_THE_32, Math.floor(seed / TWO_TO_THE_32), ...path];
    for (let lane = 0; lane < 4; lane++) {
      this.state[lane] = words.reduce(
        (mixed, word) => scramble((mixed ^ word) + 0x9e3779b9),
        scramble(lane + 1),
      );
    }
  }

  /** Strictly between 0 and 1, so that its logarithm is always finite. */
  uniform(): number {
    const { state } = this;
    const word = Math.imul(rotate(Math.imul(state[1], 5), 7), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 11);
    return ((word >>> 0) + 0.5) / TWO_TO_THE_32;
  }

  /** From 0 to `count` - 1. */
  integer(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** Standard normal, by Marsaglia's polar method. */
  normal(): number {
    const spare = this.spareNormal;
    if (!Number.isNaN(spare)) {
      this.spareNormal = NaN;
      return spare;
    }
    for (;;) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const radius = x * x + y * y;
      if (radius >= 1) continue;
      const factor = Math.sqrt((-2 * Math.log(radius)) / radius);
      this.spareNormal = y * factor;
      return x * factor;
    }
  }
}
