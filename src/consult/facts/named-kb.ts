import { KnowledgeBase } from '../../engine/knowledge-base.ts';
import { titleOf } from '../../formats/exporting/facts-schema.ts';
import { HornbookError } from '../../kb/errors.ts';
import { type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { sameText } from '../../kb/text.ts';
import { listed, ticked } from '../../util/wording.ts';
import { stemsOf } from './fact-names.ts';

/** A knowledge base that can be consulted. */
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

export const titleOfKb = ({ kb, id }: NamedKb): string => titleOf(kb, id);

/** The date is the consultation's own, and is not looked for in a text. */
export const askableInputs = ({ kb }: NamedKb): Field[] => kb.inputs.filter(({ name }) => name !== TODAY);

export const findKb = (topics: readonly NamedKb[], name: string): NamedKb | undefined =>
  topics.find(({ id }) => id === name) ??
  topics.find((topic) => sameText(topic.id, name) || sameText(titleOfKb(topic), name));

export function requireKb(topics: readonly NamedKb[], name: string): NamedKb {
  const topic = findKb(topics, name);
  if (topic) return topic;
  const there = listed(topics.map(({ id }) => ticked(id)));
  throw new HornbookError(`the knowledge base ${ticked(name)} is not among those given, which are ${there}`);
}

/** The topic whose own words a text uses far more than any other's, if there is one. */
export function guessKb(topics: readonly NamedKb[], text: string): NamedKb | undefined {
  const said = new Set(stemsOf(text));
  const vocabularies = topics.map(({ id, kb }) => {
    const fields = [...kb.inputs, ...kb.variables].flatMap(({ name, label, type }) => [
      name,
      label,
      ...('choices' in type ? (type.choices ?? []) : []),
    ]);
    return new Set(stemsOf([id, kb.title, ...fields].join(' ')));
  });
  const [best, second] = topics
    .map((topic, at) => {
      const isOwn = (stem: string) => vocabularies.every((words, other) => words.has(stem) === (other === at));
      return { topic, count: [...said].filter(isOwn).length };
    })
    .sort((a, b) => b.count - a.count);
  return best && best.count >= 2 && best.count > 2 * (second?.count ?? 0) ? best.topic : undefined;
}
