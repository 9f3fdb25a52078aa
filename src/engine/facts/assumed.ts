/** What goes with `assume` when facts are read. */
import type { FactProblem } from '../../kb/errors.ts';
import { isObject } from '../../kb/json.ts';
import type { CompiledKb, Field, Type } from '../../kb/model.ts';
import { isNearly } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';

/** Given in place of a fact that is not known and must not be assumed, such as one that could not be read. */
export const UNKNOWN_FACT = Object.freeze({ $unknown: true });

export const isUnknownFact = (given: unknown): boolean => isObject(given) && given.$unknown === true;

const assumesInside = (type: Type): boolean =>
  type.kind === 'list' ? assumesInside(type.item) : type.kind === 'record' && hasAssumptions(type.fields);

export const hasAssumptions = (fields: readonly Field[]): boolean =>
  fields.some(({ assume, type }) => assume !== undefined || assumesInside(type));

function typeWithoutAssumptions(type: Type): Type {
  if (type.kind === 'list') return { ...type, item: typeWithoutAssumptions(type.item) };
  return type.kind === 'record' ? { ...type, fields: type.fields.map(fieldWithoutAssumptions) } : type;
}

const fieldWithoutAssumptions = ({ assume: _, ...field }: Field): Field => ({
  ...field,
  type: typeWithoutAssumptions(field.type),
});

/** The same rules, for a caller that leaves a fact out to see whether it matters. */
export const withoutAssumptions = (kb: CompiledKb): CompiledKb =>
  hasAssumptions(kb.inputs) ? { ...kb, inputs: kb.inputs.map(fieldWithoutAssumptions) } : kb;

const stepsIn = (path: string): string[] => path.split(/\.|(?=\[\d+\])/);

/** Refuses the ignored keys that may be mistyped names of facts that were then assumed, or of what holds such facts. */
export function mistypedKeys(ignored: readonly FactProblem[], assumed: readonly string[]): FactProblem[] {
  if (ignored.length === 0 || assumed.length === 0) return [];
  const next = new Map<string, { step: string; path: string }[]>();
  const seen = new Set<string>();
  for (const path of assumed) {
    stepsIn(path).reduce((parent, step) => {
      if (!seen.has(`${parent}/${step}`)) pushTo(next, parent, { step, path });
      seen.add(`${parent}/${step}`);
      return `${parent}/${step}`;
    }, '');
  }
  // A long list repeats the same keys in each item.
  const verdicts = new Map<string, boolean>();
  const isNear = (key: string, name: string) => cached(verdicts, `${key}/${name}`, () => isNearly(key, name));
  return ignored.flatMap(({ fact }) => {
    let parent = '';
    for (const step of stepsIn(fact)) {
      if (seen.has(`${parent}/${step}`)) parent = `${parent}/${step}`;
      else {
        const meant = step.startsWith('[') ? undefined : next.get(parent)?.find((each) => isNear(step, each.step));
        if (!meant) break;
        const message = `${ticked(fact)} is not an input, but is nearly ${ticked(meant.step)}; correct it or remove it, as ${ticked(meant.path)} would be assumed`;
        return { fact, message };
      }
    }
    return [];
  });
}
