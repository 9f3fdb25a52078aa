/**
 * Which record a value is, if it is one. Records are alike when their fields are, so `{weight: 2}` is a `Parcel` only
 * by where it goes; values that flow into each other come to share one shape. A list has the shape of its items.
 */
export class RecordShape {
  #same: RecordShape | undefined;
  readonly #record: string | undefined;
  readonly #fields = new Map<string, RecordShape>();

  constructor(record?: string) {
    this.#record = record;
  }

  /** The one that speaks for all that were joined. */
  get leader(): RecordShape {
    let leader: RecordShape = this;
    while (leader.#same) {
      leader.#same = leader.#same.#same ?? leader.#same;
      leader = leader.#same;
    }
    return leader;
  }

  get record(): string | undefined {
    return this.leader.#record;
  }

  field(name: string): RecordShape {
    const fields = this.leader.#fields;
    const field = fields.get(name) ?? new RecordShape();
    fields.set(name, field);
    return field;
  }

  /** Two declared records stay apart, however alike they are. */
  join(other: RecordShape): RecordShape {
    const [kept, merged] = other.record === undefined ? [this.leader, other.leader] : [other.leader, this.leader];
    if (kept === merged || merged.#record !== undefined) return this;
    merged.#same = kept;
    for (const [name, field] of merged.#fields) kept.field(name).join(field);
    return this;
  }
}
