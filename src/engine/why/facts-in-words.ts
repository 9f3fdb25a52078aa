import type { Json, JsonObject } from '../../kb/json.ts';
import type { Field } from '../../kb/model.ts';
import { fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { isGap, type RuntimeValue } from '../../kb/values.ts';
import { counted } from '../../util/wording.ts';
import type { Run } from '../evaluation/run.ts';
import { valueInWords } from '../explain/phrases.ts';
import { figuresOf } from './figures.ts';
import type { Path } from './working.ts';

export interface FactInWords {
  /** Such as "Bag 2". It is empty for a fact of the whole case. */
  item: string;
  label: string;
  words: string;
}

/** Each single value among the `facts` of a `Why`, and the length of each list of records. */
export function factsInWords({ program, slots }: Run, needed: JsonObject): FactInWords[] {
  const [{ labels }, { inputs }] = [figuresOf(program), program.kb];
  const found: FactInWords[] = [];
  function add(fact: Json | undefined, value: RuntimeValue = null, field: Field, path: Path, item: Path): void {
    if (fact === undefined || isGap(value)) return;
    if (value instanceof Map) {
      for (const part of fieldsOf(itemOrSelf(field.type)))
        if (Object.hasOwn(fact as JsonObject, part.name))
          add((fact as JsonObject)[part.name], value.get(part.name), part, [...path, part.name], item);
      return;
    }
    const hasRecords = Array.isArray(value) && value.some((each) => each instanceof Map);
    const words = hasRecords ? counted(value.length, 'item') : valueInWords(value, field);
    found.push({ item: labels.at(item), label: labels.at(path, item), words });
    if (hasRecords)
      for (const [at, each] of value.entries()) add((fact as Json[])[at], each, field, [...path, at], [...path, at]);
  }
  for (const [slot, input] of inputs.entries())
    if (Object.hasOwn(needed, input.name))
      add(needed[input.name], slots[slot] as RuntimeValue, input, [input.name], []);
  return found;
}
