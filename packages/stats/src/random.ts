export type Coordinate = string | number;

function mix(word: number, carry: number): number {
  const product = Math.imul(word ^ carry, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/**
 * A seeded generator (xoshiro128**) named by its coordinates, so that a draw depends on where it is made and never on
 * when. Sampling seeds, and through them call keys, come from this stream: changing it orphans every stored call.
 */
export class Random {
  readonly #state = new Int32Array(4);

  constructor(...coordinates: Coordinate[]) {
    const name = JSON.stringify(coordinates);
    // Not destructured, which makes V8 keep the words boxed in the loop.
    let a = 0x243f6a88;
    let b = 0x13198a2e;
    let c = 0x299f31d0;
    let d = 0x452821e6;
    // Four extra passes spread the last characters over all four words.
    for (let index = 0; index < name.length + 4; index++) {
      let carry = mix(a, index < name.length ? name.charCodeAt(index) : 0);
      a = (carry + b) | 0;
      carry = mix(b, carry);
      b = (carry + c) | 0;
      carry = mix(c, carry);
      c = (carry + d) | 0;
      d = (mix(d, carry) + a) | 0;
    }
    const state = this.#state;
    state[0] = a;
    state[1] = b;
    state[2] = c;
    state[3] = d;
  }

  /** A generator that goes on from another's `state`. */
  static from(state: readonly number[]): Random {
    const random = new Random();
    random.#state.set(state);
    return random;
  }

  get state(): number[] {
    return [...this.#state];
  }

  uint32(): number {
    const state = this.#state;
    const scaled = Math.imul(state[1], 5);
    const result = Math.imul((scaled << 7) | (scaled >>> 25), 9);
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = (state[3] << 11) | (state[3] >>> 21);
    return result >>> 0;
  }

  /** Uniform on the open interval from 0 to 1. */
  uniform(): number {
    return (this.uint32() + 0.5) / 2 ** 32;
  }

  /** A whole number from 0 up to, but not including, `count`. */
  integer(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  pick<T>(values: ArrayLike<T>): T {
    return values[this.integer(values.length)];
  }

  /** The whole numbers below `count`, in random order. */
  permutation(count: number): Int32Array {
    const order = new Int32Array(count);
    for (let index = 0; index < count; index++) order[index] = index;
    for (let last = count - 1; last > 0; last--) {
      const other = this.integer(last + 1);
      const moved = order[last];
      order[last] = order[other];
      order[other] = moved;
    }
    return order;
  }

  shuffled<T>(values: Iterable<T>): T[] {
    const given = [...values];
    const order = this.permutation(given.length);
    return given.map((_, index) => given[order[index]]);
  }
}
