import type { Goal } from '../../engine/evaluation/goal.ts';
import { hasAssumptions, withoutAssumptions } from '../../engine/facts/assumed.ts';
import { KnowledgeBase } from '../../engine/knowledge-base.ts';
import { titleOf } from '../../formats/exporting/facts-schema.ts';
import { FactError, HornbookError } from '../../kb/errors.ts';
import { type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { unlessThrown } from '../../util/catching.ts';
import { listed, ticked } from '../../util/wording.ts';
import { stemsOf } from './fact-names.ts';

/** A knowledge base with the id that a consultation knows it by. */
export interface NamedKb {
  id: string;
  kb: CompiledKb;
  engine: KnowledgeBase;
}

export const toNamedKb = (kb: CompiledKb, name: string): NamedKb => ({
  id: kb.name ?? name,
  kb,
  engine: new KnowledgeBase(kb),
});

/** Throws if the rules or the goal cannot be used. A `require` may refuse what is assumed, which says nothing of either. */
export function decideWithoutFacts(engine: KnowledgeBase, goal?: Goal): void {
  unlessThrown(FactError, () => engine.decide({}, { goal }));
}

const unassuming = new WeakMap<CompiledKb, KnowledgeBase>();

/** For leaving a fact out to see whether it matters. */
export const engineWithoutAssumptions = ({ kb, engine }: NamedKb): KnowledgeBase =>
  cached(unassuming, kb, () => (hasAssumptions(kb.inputs) ? new KnowledgeBase(withoutAssumptions(kb)) : engine));

export const titleOfKb = ({ kb, id }: NamedKb): string => titleOf(kb, id);

/** The inputs other than `today`, which the consultation supplies itself. */
export const askableInputs = ({ kb }: NamedKb): Field[] => kb.inputs.filter(({ name }) => name !== TODAY);

export const findKb = (namedKbs: readonly NamedKb[], name: string): NamedKb | undefined =>
  namedKbs.find(({ id }) => id === name) ??
  namedKbs.find((namedKb) => sameText(namedKb.id, name) || sameText(titleOfKb(namedKb), name));

export function requireKb(namedKbs: readonly NamedKb[], name: string): NamedKb {
  const namedKb = findKb(namedKbs, name);
  if (namedKb) return namedKb;
  const there = listed(namedKbs.map(({ id }) => ticked(id)));
  throw new HornbookError(`the knowledge base ${ticked(name)} is not among those given, which are ${there}`);
}

/** The knowledge base whose vocabulary a text uses far more than any other's, if there is one. */
export function guessKb(namedKbs: readonly NamedKb[], text: string): NamedKb | undefined {
  const said = new Set(stemsOf(text));
  const vocabularies = namedKbs.map(({ id, kb }) => {
    const fields = [...kb.inputs, ...kb.variables].flatMap(({ name, label, type }) => [
      name,
      label,
      ...('choices' in type ? (type.choices ?? []) : []),
    ]);
    return new Set(stemsOf([id, kb.title, ...fields].join(' ')));
  });
  const [best, second] = namedKbs
    .map((namedKb, at) => {
      const isOwn = (stem: string) => vocabularies.every((words, other) => words.has(stem) === (other === at));
      return { namedKb, count: [...said].filter(isOwn).length };
    })
    .sort((a, b) => b.count - a.count);
  return best && best.count >= 2 && best.count > 2 * (second?.count ?? 0) ? best.namedKb : undefined;
}
