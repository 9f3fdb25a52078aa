import { cached } from '../../util/cache.ts';

/**
 * Which record a value is, if it is one, as a union-find structure. `{weight: 2}` is a `Parcel` only because of where
 * it is used, so values that flow into each other are joined. A list has the shape of its items.
 */
export class RecordShape {
  #same: RecordShape | undefined;
  readonly #record: string | undefined;
  readonly #fields = new Map<string, RecordShape>();

  constructor(record?: string) {
    this.#record = record;
  }

  /** The representative of all the shapes that were joined with this one. */
  get root(): RecordShape {
    let root: RecordShape = this;
    while (root.#same) {
      root.#same = root.#same.#same ?? root.#same;
      root = root.#same;
    }
    return root;
  }

  get record(): string | undefined {
    return this.root.#record;
  }

  field(name: string): RecordShape {
    return cached(this.root.#fields, name, () => new RecordShape());
  }

  /** Two declared records stay apart, however alike they are. */
  join(other: RecordShape): RecordShape {
    const [kept, merged] = other.record === undefined ? [this.root, other.root] : [other.root, this.root];
    if (kept === merged || merged.#record !== undefined) return this;
    merged.#same = kept;
    for (const [name, field] of merged.#fields) kept.field(name).join(field);
    return this;
  }
}
