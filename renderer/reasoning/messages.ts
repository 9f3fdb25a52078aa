import type { Diagnostic } from '../../src/language/diagnostic.ts';
import { type PackedKb, packed, unpacked } from './packed-kb.ts';
import type { Answer, Names, Reply, Rules } from './reasoner.ts';

/** What the worker says first, so that problems need not wait for the answer. */
export interface Found {
  diagnostics: Diagnostic[];
  names: Names;
}

/** A reply as it crosses. Text is read several times faster than the same objects are copied. */
export interface PackedReply {
  checked?: Found & { rules: (Omit<Rules, 'kb'> & { kb: PackedKb }) | undefined };
  answer: Answer;
  variables?: string;
}

export function packReply({ checked, answer }: Reply): PackedReply {
  const rules = checked?.rules && { ...checked.rules, kb: packed(checked.rules.kb) };
  const head = checked ? { checked: { ...checked, rules } } : {};
  if (answer.kind !== 'decided') return { ...head, answer };
  const { explanation } = answer;
  return {
    ...head,
    answer: { ...answer, explanation: { ...explanation, variables: [] } },
    variables: JSON.stringify(explanation.variables),
  };
}

export function unpackReply({ checked, answer, variables }: PackedReply): Reply {
  const rules = checked?.rules && { ...checked.rules, kb: unpacked(checked.rules.kb) };
  if (answer.kind === 'decided' && variables) answer.explanation.variables = JSON.parse(variables);
  return { ...(checked && { checked: { ...checked, rules } }), answer };
}
