/** The stored format of a draft, and the upgrade from its earlier version. */

import { z } from 'zod';
import type { Clause } from '../documents/clauses/clause.ts';
import { HornbookError } from '../kb/errors.ts';
import { isObject, type JsonObject } from '../kb/json.ts';
import { openStored } from '../kb/stored.ts';
import { statementsOf } from '../language/statements.ts';
import type { Source } from '../language/syntax/diagnostic.ts';

const count = z.int().nonnegative();
const ordinal = z.int().positive();
const values = z.custom<JsonObject>(isObject, 'expected names with values');

const clause = z.object({
  number: ordinal,
  kind: z.enum(['paragraph', 'item', 'table']),
  headings: z.array(z.string()),
  parent: ordinal.exactOptional(),
  text: z.string(),
  start: count,
  end: count,
}) satisfies z.ZodType<Clause>;

const policy = z.object({
  /** The path within the project, as the rules cite it. */
  file: z.string().min(1),
  /** As it was when drafted, so that a later change can be found. */
  text: z.string(),
  /** Stored, so that their numbers hold even if a later release cuts the text another way. */
  clauses: z.array(clause),
});

/** What a statement was last checked against. Present only after the policy or an answer has changed. */
const basis = z.object({
  /** The signatures of the clauses that it depended on (see `ClauseSignatures`). Empty if they are not known. */
  wording: z.array(z.string()),
  /** A withdrawn answer or instruction that the statement may have followed. */
  withdrawn: z.string().optional(),
});

const outdatedStatement = z.object({
  /** The statement's text in the project at the time. The statement is found again by its name. */
  text: z.string().refine((text) => statementsOf({ path: '', text }).length > 0, 'expected a statement'),
  basis,
  /** Another statement has replaced it under the same name, so this applies only if the same text comes back. */
  replaced: z.literal(true).optional(),
});

const proposal = z.object({
  id: ordinal,
  /** One statement of the rule language. */
  text: z.string(),
  /**
   * `unreviewed`: the command line put it into the project. Whether it is still there is never stored, but read from
   * the rules, so that undo, an edit or a crash cannot leave the draft out of step with them.
   */
  state: z.enum(['proposed', 'accepted', 'unreviewed', 'rejected']),
  /** The proposal is to take this statement out of the project. */
  removes: z.literal(true).optional(),
  /** Set on acceptance: its sequence number, a fingerprint of the rules before it, and the statement that it replaced. */
  put: z.object({ step: ordinal, before: z.string(), replaced: z.string().optional() }).optional(),
  /** Warnings that arose when the reply was merged. */
  doubts: z.array(z.string()).optional(),
  /** A person changed the text, so no model may. */
  edited: z.literal(true).optional(),
  basis: basis.optional(),
  /** It was rejected, and a redraft of its clause brought it again. */
  again: z.literal(true).optional(),
  /** The reply broke off here, so its last lines may be missing. */
  cutOff: z.literal(true).optional(),
});

/** How the model accounted for a clause. Whether the clause really has rules is worked out from their quotes. */
const account = z.object({
  clause: ordinal,
  says: z.enum(['rules', 'none', 'ambiguous']),
  /** The names of its rules, why it needs none, or the question for the expert. */
  note: z.string(),
});

const answer = z.object({
  /** Absent while its clause is not in the policy. */
  clause: ordinal.optional(),
  /** Empty for an instruction that no model asked for. */
  question: z.string(),
  answer: z.string(),
  /** The signature that its clause had when the answer was given, if the clause has changed since. */
  givenFor: z.string().optional(),
  /** Nothing has been drafted with it yet. */
  unsent: z.literal(true).optional(),
  /** A rule that was drafted with it has gone into the project. */
  accepted: z.literal(true).optional(),
});

const example = z.object({
  id: ordinal,
  name: z.string(),
  clauses: z.array(ordinal),
  facts: values,
  expect: values,
  state: z.enum(['model-labelled', 'confirmed', 'rejected']),
});

const draft = z.object({
  format: z.literal('hornbook-draft'),
  version: z.literal(2),
  policy,
  /** The name of the model, or "a chat assistant". */
  writer: z.string().optional(),
  /** A fingerprint of the rules that the command line last wrote. It overwrites them only while this still matches. */
  written: z.string().optional(),
  proposals: z.array(proposal),
  /** The statements of the project, drafted or typed by hand, whose clauses have changed. */
  outdated: z.array(outdatedStatement),
  accounts: z.array(account),
  answers: z.array(answer),
  cases: z.array(example),
  /** The clauses for which a model is still to be asked, so that a run can be resumed. */
  waiting: z.object({ rules: z.array(ordinal), cases: z.array(ordinal) }),
  /** The clauses that a revision of the policy added or reworded, until they are found to need no more rules. */
  changed: z.array(ordinal),
  /** Those of the waiting clauses that a person asked to have drafted again. */
  redrafting: z.array(ordinal),
  usage: z.object({ input: count, cached: count, output: count }),
});

/** A policy with what a model proposed for it and what a person has decided. Plain data, never changed in place. */
export type Draft = z.infer<typeof draft>;
export type Proposal = z.infer<typeof proposal>;
export type ClauseAccount = z.infer<typeof account>;
export type ClauseAnswer = z.infer<typeof answer>;
export type Basis = z.infer<typeof basis>;
export type OutdatedStatement = z.infer<typeof outdatedStatement>;
export type DraftExample = z.infer<typeof example>;

/** A draft together with the project's rules files, which is what most operations on a draft need. */
export interface DraftContext {
  draft: Draft;
  sources: readonly Source[];
  /** The ids of the proposals that a person is editing, which no model may change meanwhile. */
  editing?: readonly number[];
}

/** A draft with nothing proposed, in which every clause waits for a model. */
export function emptyDraft(policy: Draft['policy']): Draft {
  const all = policy.clauses.map(({ number }) => number);
  return {
    format: 'hornbook-draft',
    version: 2,
    policy,
    proposals: [],
    outdated: [],
    accounts: [],
    answers: [],
    cases: [],
    waiting: { rules: all, cases: all },
    changed: [],
    redrafting: [],
    usage: { input: 0, cached: 0, output: 0 },
  };
}

/** Version 1 marks a proposal as outdated without the earlier words, and does not say why a clause waits. */
const version1 = draft
  .omit({ outdated: true, changed: true, redrafting: true })
  .extend({ version: z.literal(1), proposals: z.array(proposal.extend({ outdated: z.literal(true).optional() })) })
  .transform((old): Draft => {
    const unknown = { wording: [] };
    const isInProject = (state: Proposal['state']) => state === 'accepted' || state === 'unreviewed';
    return {
      ...old,
      version: 2,
      proposals: old.proposals.map(({ outdated, ...each }) => (outdated ? { ...each, basis: unknown } : each)),
      outdated: old.proposals
        .filter(({ outdated, state, removes }) => outdated && isInProject(state) && !removes)
        .map(({ text }) => ({ text, basis: unknown })),
      answers: old.answers.map((said) => ({ ...said, accepted: true })),
      changed: [],
      redrafting: old.waiting.rules,
    };
  });

export function readDraft(text: string): Draft {
  const content = openStored(text, 'hornbook-draft', 2, 'draft');
  const read = (content.version === 1 ? version1 : draft).safeParse(content);
  if (read.success) return read.data;
  const [issue] = read.error.issues;
  throw new HornbookError(`this draft is damaged: at ${issue?.path.join('.')}, ${issue?.message}`);
}

export const writeDraft = (stored: Draft): string => `${JSON.stringify(stored, null, 2)}\n`;

export const nextId = (items: readonly { id: number }[]): number =>
  items.reduce((highest, { id }) => Math.max(highest, id), 0) + 1;
