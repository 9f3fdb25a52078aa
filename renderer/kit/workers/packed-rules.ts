// Copying ten thousand rules from a worker as objects would stall the window at each edit. So lists of rules travel as
// JSON in one transferred buffer, and each list is parsed when it is first read.
import { transfer } from 'comlink';
import { joinBytes } from '../../../src/data/files/data-file.ts';

type HasRules = { rules: readonly unknown[] };
type Pack = <Owner extends HasRules>(owner: Owner) => Owner;

interface Packed<Value> {
  value: Value;
  /** The objects inside `value` whose rules are in `bytes`, in order. */
  lists: { owner: HasRules; length: number }[];
  bytes: Uint8Array;
}

/** In a worker: `build` makes the result of a call, and passes each object that has many rules through `pack`. */
export function packRules<Value>(build: (pack: Pack) => Value): Packed<Value> {
  const lists: Packed<Value>['lists'] = [];
  const parts: Uint8Array[] = [];
  const value = build((whole) => {
    const [owner, json] = [{ ...whole, rules: [] }, new TextEncoder().encode(JSON.stringify(whole.rules))];
    lists.push({ owner, length: json.length });
    parts.push(json);
    return owner;
  });
  const bytes = joinBytes(parts);
  return transfer({ value, lists, bytes }, [bytes.buffer]);
}

export function unpackRules<Value>({ value, lists, bytes }: Packed<Value>): Value {
  let start = 0;
  for (const { owner, length } of lists) {
    const json = bytes.subarray(start, start + length);
    let rules: unknown;
    Object.defineProperty(owner, 'rules', { get: () => (rules ??= JSON.parse(new TextDecoder().decode(json))) });
    start += length;
  }
  return value;
}
