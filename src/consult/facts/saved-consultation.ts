import { z } from 'zod';
import { HornbookError } from '../../kb/errors.ts';
import { type Json, parseJson, writeJson } from '../../kb/json.ts';
import { openStored } from '../../kb/stored.ts';
import { ticked } from '../../util/wording.ts';

/** One fact, and where it came from. */
export interface StatedFact {
  /** A path such as `bills[2].amount`. */
  fact: string;
  /** `{}` is a presence marker: it says only that a list item or an optional record exists. */
  value: Json;
  /** `carried` is a fact of an earlier consultation, and `conclusion` what that one concluded. `assumed` is never stored. */
  from: 'text' | 'answer' | 'source' | 'carried' | 'conclusion' | 'assumed';
  /** The words that it was taken from. */
  quote?: string | undefined;
  /** The document or knowledge base that it came from. */
  origin?: string | undefined;
  unconfirmed?: boolean | undefined;
}

/** A fact that the rules would assume. The user has `accepted` that value, or it is `doubted` and so is asked for. */
export type AssumptionNote = { fact: string } & ({ is: 'accepted'; value: Json } | { is: 'doubted' });

const ENTRY_KINDS = [
  // What the user did.
  'said',
  'document',
  // What they are told.
  'reply',
  'reworded',
  'notice',
  'insight',
  // What happened in between.
  'chose',
  'model',
  'fact',
  'decided',
  'source',
  'action',
] as const;

export interface LogEntry {
  at: string;
  kind: (typeof ENTRY_KINDS)[number];
  text: string;
}

/** A message or, with a name, a document. */
export interface UserText {
  text: string;
  name?: string | undefined;
}

/** A consultation as it is stored. It holds no conclusions, so none can be stale when it is resumed on changed rules. */
export interface SavedConsultation {
  format: 'hornbook-consultation';
  /** It is 1 until there are `assumptions`, so that earlier releases open all that they can. */
  version: 1 | 2;
  id: string;
  today: string;
  kb?: string | undefined;
  goal?: { variable: string; value?: Json | undefined } | undefined;
  allAtOnce: boolean;
  /** The messages and documents from which facts are read. */
  told: UserText[];
  /** Two different statements about one fact are a contradiction. */
  statements: StatedFact[];
  /** The facts that the user does not know. */
  skipped: string[];
  assumptions?: AssumptionNote[] | undefined;
  /** The facts that a source was asked for, and the actions that were run. */
  fetched: string[];
  acted: string[];
  /** The model's replies by the hash of the request, stored here so that they are deleted with the consultation. */
  replies: Record<string, string>;
  log: LogEntry[];
}

const json = z.custom<Json>((value) => value !== undefined);
const text = z.string();

const schema: z.ZodType<SavedConsultation> = z.object({
  format: z.literal('hornbook-consultation'),
  version: z.literal([1, 2]),
  id: text.regex(/^[\w-]{1,80}$/),
  today: z.iso.date(),
  kb: text.optional(),
  goal: z.object({ variable: text, value: json.optional() }).optional(),
  allAtOnce: z.boolean(),
  told: z.array(z.object({ text, name: text.optional() })),
  statements: z.array(
    z.object({
      fact: text,
      value: json,
      from: z.enum(['text', 'answer', 'source', 'carried', 'conclusion']),
      quote: text.optional(),
      origin: text.optional(),
      unconfirmed: z.boolean().optional(),
    }),
  ),
  skipped: z.array(text),
  assumptions: z
    .array(
      z.discriminatedUnion('is', [
        z.object({ fact: text, is: z.literal('accepted'), value: json }),
        z.object({ fact: text, is: z.literal('doubted') }),
      ]),
    )
    .optional(),
  fetched: z.array(text),
  acted: z.array(text),
  replies: z.record(text, text),
  log: z.array(z.object({ at: text, kind: z.enum(ENTRY_KINDS), text })),
});

/** Reads a consultation, as text or parsed, into a copy of its own. */
export function readConsultation(saved: unknown): SavedConsultation {
  const { data, error } = schema.safeParse(openStored(saved, 'hornbook-consultation', 2, 'consultation', parseJson));
  if (data) return structuredClone(data);
  const path = error.issues[0]?.path.join('.') ?? '';
  throw new HornbookError(`this consultation is damaged: ${ticked(path)} is missing or not valid`);
}

export const writeConsultation = (saved: SavedConsultation): string => `${writeJson(saved, '  ')}\n`;

export const newConsultation = (today: string): SavedConsultation => ({
  format: 'hornbook-consultation',
  version: 1,
  // Ids sort by time.
  id: `${new Date().toISOString().slice(0, 19).replace(/\W/g, '')}-${crypto.randomUUID().slice(0, 6)}`,
  today,
  allAtOnce: false,
  told: [],
  statements: [],
  skipped: [],
  fetched: [],
  acted: [],
  replies: {},
  log: [],
});
