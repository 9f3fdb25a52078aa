import { z } from 'zod';
import type { ModelRequest } from '../../llm/model.ts';
import type { Draft, DraftContext } from '../draft.ts';
import { fingerprintOf } from '../review/proposal-status.ts';
import { CASES_GUIDE, CASES_INSTRUCTIONS, RULES_INSTRUCTIONS } from './instructions.ts';
import { clausesAsked, policyForPrompt, projectForPrompt } from './prompt-context.ts';
import { CHAT_BUDGET, type DraftRequest, type SizeBudget } from './requests.ts';

// Claude may change the capitals of a choice, even when it is held to a schema.
const says = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['rules', 'none', 'ambiguous']));

export const rulesReply = z.object({
  variables: z.array(z.string()).describe('New or changed types, records, inputs and outputs, one statement each'),
  rules: z
    .array(z.string())
    .describe('Rules, tables, defines, defaults and "for each" blocks, one each, with their source lines'),
  remove: z.array(z.string()).describe('Names of existing statements to take out'),
  clauses: z.array(z.object({ clause: z.number(), says, note: z.string() })),
});

// A strict JSON schema cannot have keys that are not known in advance, so facts are sent as name and value pairs.
const pairs = z.array(z.object({ name: z.string(), value: z.string().describe('JSON') }));

export const casesReply = z.object({
  cases: z.array(z.object({ name: z.string(), clauses: z.array(z.number()), facts: pairs, expect: pairs })),
});

const caseCount = ({ clauses }: DraftRequest): number => Math.min(12, Math.max(3, clauses.length));

function taskOf(request: DraftRequest): string {
  const clauses = clausesAsked(request);
  if (request.kind === 'cases')
    return `Write up to ${caseCount(request)} cases that try ${clauses}. Give none if they decide nothing.`;
  if (request.kind !== 'repair') return `Draft ${clauses}.`;
  const bullets = (lines: string[]) => lines.map((line) => `- ${line}`).join('\n');
  return [
    `Hornbook checked the draft and found:\n${bullets(request.faults.map(({ words }) => words))}`,
    ...(request.discardedFaults
      ? [`Your last repair was backed out, because it left things worse:\n${bullets(request.discardedFaults)}`]
      : []),
    'Mend every error. Leave a warning be if the statement is right as it is. Send only the statements that change, each in full and under its own name, and account only for clauses whose account changes. Never mend a fault by dropping what the policy says.',
  ].join('\n\n');
}

const AS_JSON = {
  rules:
    'Reply with JSON: "variables" and "rules" are lists of statements in the rule language, "remove" is a list of names, and "clauses" has a {"clause", "says", "note"} for each clause.',
  cases:
    'Reply with JSON: "cases" is a list of {"name", "clauses", "facts", "expect"}, where facts and expect are lists of {"name", "value"}.',
};

export function requestFor(
  context: DraftContext,
  request: DraftRequest,
  budget: SizeBudget,
  contextTokens: number,
): ModelRequest {
  const name = request.kind === 'cases' ? 'cases' : 'rules';
  const { $schema: _, ...schema } = z.toJSONSchema(name === 'cases' ? casesReply : rulesReply);
  return {
    instructions: name === 'cases' ? CASES_INSTRUCTIONS : RULES_INSTRUCTIONS,
    turns: [
      { role: 'user', text: policyForPrompt(context.draft, request.clauses, budget), reused: true },
      {
        role: 'user',
        text: [...projectForPrompt(context, request, budget), taskOf(request), AS_JSON[name]].join('\n\n'),
      },
    ],
    format: { name, schema },
    maxTokens: Math.min(32_000, Math.floor(contextTokens * 0.4)),
  };
}

export const CHAT_FORM = 'Reply with one code block in exactly this form, because a program will read it';

const stampOf = (text: string): string =>
  fingerprintOf([{ path: '', text }])
    .slice(-4)
    .replaceAll('-', '0');

/** Short hashes of the policy and of the expert's requests. A chat reply repeats them, which shows if it is stale. */
export const stampsOf = ({ policy, answers, redrafting }: Draft) => ({
  policy: stampOf(policy.text),
  requests: stampOf(JSON.stringify([redrafting, answers.map(({ answer }) => answer)])),
});

function chatForm(draft: Draft, request: DraftRequest): string {
  const cases = `=== CASES ===
(up to ${caseCount(request)} example cases, one line of JSON each, such as:)
{"name": "A minor alone", "clauses": [2], "facts": {"age": 17, "guardian_signs": false}, "expect": {"may_hire": false}}
`;
  const isFirst = request.kind === 'rules';
  const stamps = stampsOf(draft);
  return `${CHAT_FORM}. Leave a part empty if you have nothing for it.${isFirst ? ` The cases come before the rules, because they are to test them. ${CASES_GUIDE}` : ''}

\`\`\`text
=== VARIABLES ===
(new or changed types, records, inputs and outputs)
${isFirst ? cases : ''}=== RULES ===
(rules, tables, defines, defaults and "for each" blocks)
=== REMOVE ===
(names of existing statements to take out, one on each line)
=== CLAUSES ===
(a line for each clause or run of clauses, such as:)
1 none: states the purpose
2-3 rules: minors, guardian
4 ambiguous: Does "a day" mean a calendar day or 24 hours?
=== END ${stamps.policy}-${stamps.requests} ===
\`\`\``;
}

/** The prompt for a chat assistant. It is self-contained, so it works in a new chat as well as in an old one. */
export const chatPrompt = (context: DraftContext, request: DraftRequest): string =>
  [
    RULES_INSTRUCTIONS,
    '# The work',
    policyForPrompt(context.draft, request.clauses, CHAT_BUDGET),
    ...projectForPrompt(context, request, CHAT_BUDGET),
    taskOf(request),
    chatForm(context.draft, request),
  ].join('\n\n');
