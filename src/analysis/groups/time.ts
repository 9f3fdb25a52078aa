import type { Solver } from '../solver/solver.ts';

/** The time that one analysis may spend on describing groups. Once it is gone, examples have to do. */
export class TimeForGroups {
  readonly #solver: Solver;
  #left: number;

  constructor(solver: Solver, seconds: number) {
    this.#solver = solver;
    this.#left = seconds;
  }

  /** No work gets more than half of what is left, so that a hard group does not keep the easy ones from being found. */
  async spend<T>(work: () => Promise<T>): Promise<T> {
    const began = performance.now();
    const result = await this.#solver.limitedTo(this.#left / 2, work);
    this.#left -= (performance.now() - began) / 1000;
    return result;
  }
}
