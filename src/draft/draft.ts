import { z } from 'zod';
import { HornbookError } from '../kb/errors.ts';
import { isObject, type JsonObject } from '../kb/json.ts';
import { openStored } from '../kb/stored.ts';
import type { Clause } from '../policy/clause.ts';

const count = z.int().nonnegative();
const clauseNumbers = z.array(z.int().positive());
const values = z.custom<JsonObject>(isObject, 'expected names with values');

const clause = z.object({
  number: z.int().positive(),
  kind: z.enum(['paragraph', 'item', 'table']),
  headings: z.array(z.string()),
  parent: z.int().positive().exactOptional(),
  text: z.string(),
  start: count,
  end: count,
}) satisfies z.ZodType<Clause>;

const policy = z.object({
  /** Within the project, as the rules cite it. */
  file: z.string().min(1),
  /** As it was when drafted, so that a later change can be found. */
  text: z.string(),
  clauses: z.array(clause),
});

const item = z.object({
  id: z.int().positive(),
  /** One statement of the rule language. */
  text: z.string(),
  state: z.enum(['proposed', 'accepted', 'rejected']),
  /** A person changed the text, so no model may. */
  edited: z.literal(true).optional(),
  /** It has been put into the project. A statement of its name there is therefore this one, however it has changed. */
  written: z.literal(true).optional(),
  /** The project's statement that it takes the place of. */
  replaces: z.string().optional(),
  /** Its quote has left the policy, and the proposal is to remove it. */
  stale: z.literal(true).optional(),
});

/** What the model said of a clause. The clause's status is worked out from the rules, not read from here. */
const account = z.object({
  clause: z.int().positive(),
  says: z.enum(['rules', 'none', 'ambiguous']),
  /** The names of its rules, why it needs none, or the question for the expert. */
  note: z.string(),
});

const answer = z.object({ clause: z.int().positive(), question: z.string(), answer: z.string() });

const example = z.object({
  id: z.int().positive(),
  name: z.string(),
  clauses: clauseNumbers,
  facts: values,
  expect: values,
  state: z.enum(['model-labelled', 'confirmed', 'rejected']),
  /** It has been put into a cases file. */
  written: z.literal(true).optional(),
});

const draft = z.object({
  format: z.literal('hornbook-draft'),
  version: z.literal(1),
  policy,
  /** Who wrote it, where that is known. */
  model: z.string().optional(),
  items: z.array(item),
  accounts: z.array(account),
  answers: z.array(answer),
  cases: z.array(example),
  /** What is still to be asked of a model, so that a rerun resumes. */
  work: z.object({
    rules: clauseNumbers,
    cases: clauseNumbers,
    /** The latest section. `excused` are the items that were faulty before it. */
    repair: z.object({ clauses: clauseNumbers, excused: z.array(count), tries: count }).optional(),
  }),
  usage: z.object({ input: count, cached: count, output: count }),
});

/** A policy with what a model proposed for it and what a person has decided. Plain data, never changed in place. */
export type Draft = z.infer<typeof draft>;
export type Policy = z.infer<typeof policy>;
export type DraftItem = z.infer<typeof item>;
export type Account = z.infer<typeof account>;
export type DraftCase = z.infer<typeof example>;

/** Opens a stored draft, given as text or parsed. */
export function readDraft(stored: unknown): Draft {
  const read = draft.safeParse(openStored(stored, 'hornbook-draft', 1, 'draft'));
  if (read.success) return read.data;
  const [issue] = read.error.issues;
  throw new HornbookError(`this draft is damaged: at ${issue?.path.join('.')}, ${issue?.message}`);
}

export const writeDraft = (stored: Draft): string => `${JSON.stringify(stored, null, 2)}\n`;

/** A policy's draft is kept beside it. */
export const draftPathOf = (policyFile: string): string => `${policyFile.replace(/\.[^./]+$/, '')}.draft.json`;

export const isDraftPath = (path: string): boolean => /\.draft\.json$/i.test(path);
