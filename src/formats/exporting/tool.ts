import { hasMessages } from '../../engine/explain/messages.ts';
import { hasAssumptions, UNKNOWN_FACT } from '../../engine/facts/assumed.ts';
import { type JsonObject, writeJson } from '../../kb/json.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { itemOrSelf } from '../../kb/types.ts';
import { freeName } from '../../language/editing/write-declarations.ts';
import { listed, ticked } from '../../util/wording.ts';
import { fieldsSchema, requirementsInWords, titleOf } from './facts-schema.ts';
import { variableLabel } from './labels.ts';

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

const MAX_OUTPUTS = 10;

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

/** How to read those parts of a result that only some rules have. */
function adviceOnResult(kb: CompiledKb): (string | false | undefined)[] {
  const outputs = kb.variables.filter(({ output }) => output);
  const marked = outputs.flatMap((output) => {
    const type = itemOrSelf(output.type);
    if (type.kind !== 'number' || !(type.currency || type.unit === 'percent')) return [];
    return `${ticked(output.name)} is ${type.currency ? `in ${type.currency}` : 'a fraction, so 0.2 means 20%'}.`;
  });
  return [
    outputs.some(({ list }) => list) &&
      'Its `items` has the results for each item, in the order given. A path such as `name[1]` counts from 1.',
    ...marked.slice(0, MAX_OUTPUTS),
    hasMessages(kb) && 'The `message` of a reason is worded for the person affected, so pass it on.',
    hasAssumptions(kb.inputs) &&
      `Its \`assumed\` lists the facts that were left out and taken to have their default; tell the user, who may correct them. If the user does not know such a fact, give ${writeJson(UNKNOWN_FACT)} for it.`,
    requirementsInWords(kb),
    kb.requirements &&
      'The result is not final while its `unchecked` names one of these, so ask its `questions` first.',
  ];
}

/** `taken` are the names of the other tools, to which this one's is added. */
export function toolFor(kb: CompiledKb, id: string, taken = new Set<string>()): Tool {
  const keys = new Set(kb.inputs.map(({ name }) => name).filter((name) => SAFE.test(name)));
  const renamed = new Map<string, string>();
  const parameters = fieldsSchema(kb.inputs, 'tool', ({ name }) => {
    if (SAFE.test(name)) return name;
    const key = safeName(name, 'fact', keys);
    renamed.set(key, name);
    return key;
  });
  const outputs = kb.variables.filter(({ output }) => output).map((output) => variableLabel(kb, output));
  const description = [
    `Applies the rules of “${titleOf(kb, id)}” to decide ${listed(outputs.slice(0, MAX_OUTPUTS))}${outputs.length > MAX_OUTPUTS ? ', among others' : ''}.`,
    kb.about,
    'Give only facts that the user has stated, and leave out the rest; never guess one.',
    'The result is a decision with its reasons, or else the facts to ask the user for before calling again with all that is known.',
    ...adviceOnResult(kb),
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
