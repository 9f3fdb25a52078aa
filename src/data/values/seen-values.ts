/**
 * Recognises the values of a column that have been seen before. A file is read twice, and each cell must count as
 * evidence only once.
 */
export class SeenValues {
  #row = -1;
  #first = '';
  readonly #others = new Set<string>();

  /** Whether this value of a column is met for the first time. Rows must come in order, on every reading. */
  isNew(row: number, value: string): boolean {
    if (row > this.#row) {
      this.#row = row;
      this.#first = value;
      if (this.#others.size > 0) this.#others.clear();
      return true;
    }
    return row === this.#row && value !== this.#first && this.#others.size < this.#others.add(value).size;
  }
}
