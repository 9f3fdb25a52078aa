import type { JsonObject } from '../../kb/json.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { listed } from '../../util/wording.ts';
import { fieldsSchema, titleOf } from './facts-schema.ts';

/** A knowledge base as a function that a language model can call with facts. */
interface Tool {
  name: string;
  description: string;
  parameters: JsonObject;
  /** The input that each parameter stands for, where its name had to be changed. */
  renamed: Map<string, string>;
}

/** The model APIs take only these characters in the name of a tool or a parameter, and at most 64. */
const SAFE = /^[\w-]{1,64}$/;

function safeName(name: string, fallback: string, taken: Set<string>): string {
  const plain = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w-]+/g, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 60);
  const free = freeName(SAFE.test(name) ? name : plain || fallback, taken);
  taken.add(free);
  return free;
}

/** `taken` are the names of the other tools, to which this one's is added. */
export function toolFor(kb: CompiledKb, id: string, taken = new Set<string>()): Tool {
  const keys = new Set(kb.inputs.map(({ name }) => name).filter((name) => SAFE.test(name)));
  const renamed = new Map<string, string>();
  const parameters = fieldsSchema(kb.inputs, ({ name }) => {
    if (SAFE.test(name)) return name;
    const key = safeName(name, 'fact', keys);
    renamed.set(key, name);
    return key;
  });
  const outputs = kb.variables.filter(({ output }) => output).map(labelOf);
  const description = [
    `Applies the rules of “${titleOf(kb, id)}” to decide ${listed(outputs.slice(0, 10))}${outputs.length > 10 ? ', among others' : ''}.`,
    kb.about,
    'Give only facts that the user has stated, and leave out the rest; never guess one.',
    'The result is a decision with its reasons, or else the facts to ask the user for before calling again with all that is known.',
  ];
  return {
    name: safeName(kb.name ?? id, 'decide', taken),
    description: description.filter(Boolean).join(' '),
    parameters,
    renamed,
  };
}

/** One item for the `tools` of Anthropic's Messages, and one for those of OpenAI's Chat Completions. */
export function toolDefinitions(kb: CompiledKb, id: string): JsonObject {
  const { name, description, parameters, renamed } = toolFor(kb, id);
  return {
    anthropic: { name, description, input_schema: parameters },
    openai: { type: 'function', function: { name, description, parameters } },
    ...(renamed.size > 0 && { renamed: Object.fromEntries(renamed) }),
  };
}
