import type { RuleExplanation } from '../../../src/engine/explain/explanation.ts';
import type { Rule } from '../../../src/kb/model.ts';
import type { Diagnostic } from '../../../src/language/syntax/diagnostic.ts';
import type { DeclaredNames, ReasoningReply } from './reasoner.ts';

/** What the worker says first, so that problems need not wait for the answer. */
export interface Found {
  diagnostics: Diagnostic[];
  names: DeclaredNames;
}

/**
 * A reply as it crosses. Copying ten thousand rules, or what each of them did, would stall the window at each edit.
 * So every list of rules goes as JSON in `bytes`, which is handed over rather than copied.
 */
export interface PackedReply extends ReasoningReply {
  bytes: Uint8Array<ArrayBuffer>;
  /** Where each list ends in `bytes`, in the order of `holdersIn`. */
  ends: number[];
}

type Holder = { rules: Rule[] | RuleExplanation[] };

const holdersIn = ({ checked, answer }: ReasoningReply): Holder[] => [
  ...(checked?.rules ? [checked.rules.kb] : []),
  ...(answer.kind === 'decided' ? answer.explanation.variables : []),
];

function withoutRules({ checked, answer }: ReasoningReply): ReasoningReply {
  const emptied = <Whole extends Holder>(holder: Whole): Whole => ({ ...holder, rules: [] });
  return {
    ...(checked && {
      checked: { ...checked, rules: checked.rules && { ...checked.rules, kb: emptied(checked.rules.kb) } },
    }),
    answer:
      answer.kind === 'decided'
        ? { ...answer, explanation: { ...answer.explanation, variables: answer.explanation.variables.map(emptied) } }
        : answer,
  };
}

export function packReply(reply: ReasoningReply): PackedReply {
  const encoder = new TextEncoder();
  const lists = holdersIn(reply).map(({ rules }) => encoder.encode(JSON.stringify(rules)));
  const bytes = new Uint8Array(lists.reduce((size, { length }) => size + length, 0));
  const ends: number[] = [];
  for (const list of lists) {
    const start = ends.at(-1) ?? 0;
    bytes.set(list, start);
    ends.push(start + list.length);
  }
  return { ...withoutRules(reply), bytes, ends };
}

/** Each list is read when something first looks at it, which typing does not. */
export function unpackReply({ bytes, ends, ...reply }: PackedReply): ReasoningReply {
  for (const [at, holder] of holdersIn(reply).entries()) {
    let rules: Holder['rules'] | undefined;
    const get = () => (rules ??= JSON.parse(new TextDecoder().decode(bytes.subarray(ends[at - 1], ends[at]))));
    Object.defineProperty(holder, 'rules', { get });
  }
  return reply;
}
