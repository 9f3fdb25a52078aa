import { matchNames, pathsNamed, pathText } from '../../data/values/names.ts';
import { isRecord, type Json } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { fieldsOf } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';

function fieldsInside(fields: readonly Field[], name: string): readonly Field[] {
  let type = fields.find((field) => field.name === name)?.type;
  while (type?.kind === 'list') type = type.item;
  return fieldsOf(type);
}

export interface FieldRename {
  from: string;
  to: string;
  /** The same fields on either side of the rename, which may be of one of them or of a field deep inside. */
  before: readonly Field[];
  after: readonly Field[];
}

/** Applies a rename to the keys of one object or row. `inside` gives the renamer for the keys within a value. */
export class KeyRenamer {
  readonly #renamed: FieldRename;
  readonly #isHere: boolean;
  readonly #inside = new Map<string, KeyRenamer>();
  readonly #byKeys = new Map<string, { key: string; inside?: KeyRenamer }[]>();

  constructor(renamed: FieldRename) {
    const { from, to, before, after } = renamed;
    const has = (fields: readonly Field[], name: string) => fields.some((field) => field.name === name);
    this.#renamed = renamed;
    this.#isHere = has(before, from) && !has(after, from) && has(after, to);
  }

  name(name: string): string {
    return this.#isHere && name === this.#renamed.from ? this.#renamed.to : name;
  }

  /** Whether this is the new name, and the renamed field is at this level. */
  takes(name: string): boolean {
    return this.#isHere && name === this.#renamed.to;
  }

  inside(name: string): KeyRenamer {
    return cached(this.#inside, name, () => {
      const { before, after } = this.#renamed;
      const fields = { before: fieldsInside(before, name), after: fieldsInside(after, this.name(name)) };
      return new KeyRenamer({ ...this.#renamed, ...fields });
    });
  }

  /** How each key must be spelt to keep its meaning, and the renamer for its value. */
  keys(keys: readonly string[]): { key: string; inside?: KeyRenamer }[] {
    const { before, after } = this.#renamed;
    return cached(this.#byKeys, JSON.stringify(keys), () =>
      matchNames(before, keys).map(({ path }, at) => {
        const key = keys[at] ?? '';
        if (!path) return { key };
        let inside: KeyRenamer = this;
        const steps = path.steps.map((step) => {
          if (typeof step === 'number') return step;
          const name = inside.name(step);
          inside = inside.inside(step);
          return name;
        });
        const [now, second] = pathsNamed(after, key).paths;
        // A label still leads to the same place, and is left as its author wrote it.
        const stillHolds = !pathsNamed(before, key).exact && now && !second && pathText(now.steps) === pathText(steps);
        return { key: stillHolds || pathText(steps) === pathText(path.steps) ? key : pathText(steps), inside };
      }),
    );
  }

  key(key: string): string {
    // A goal such as `lines[].paid` is about every item.
    if (key.includes('[]')) return this.key(key.replaceAll('[]', '[1]')).replaceAll('[1]', '[]');
    return this.keys([key])[0]?.key ?? key;
  }

  data<Data extends Json | undefined>(data: Data): Data {
    if (Array.isArray(data)) return data.map((item) => this.data(item)) as Data;
    if (!isRecord(data)) return data;
    const values = Object.values(data) as Json[];
    const keys = this.keys(Object.keys(data));
    return Object.fromEntries(
      keys.map(({ key, inside }, at) => [key, inside ? inside.data(values[at]) : values[at]]),
    ) as Data;
  }
}
