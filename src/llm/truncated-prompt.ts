import { z } from 'zod';
import { tryParseJson } from '../util/try-parse-json.ts';
import type { Transport } from './connection.ts';
import type { ModelRequest, Usage } from './model.ts';

/** Words, short runs of digits and runs of marks. Tokenisers split these further, and seldom join two. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

const MARGIN = 0.75;

/** What callers allow for when they fit a request to the context. */
const CHARACTERS_IN_TOKEN = 3;

const loadedSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.number() })) });

/** The context that Ollama has given a model, which only its own API tells. A gateway may not pass the question on. */
export async function contextInOllama(
  { address, fetch, signal }: Transport,
  model: string,
): Promise<number | undefined> {
  const response = await fetch(`${address.replace(/\/v1$/, '')}/api/ps`, { signal });
  const { data } = loadedSchema.safeParse(tryParseJson(await response.text()));
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  return data?.models.find(({ name }) => names.includes(name.toLowerCase()))?.context_length || undefined;
}

/**
 * Ollama drops the start of a prompt that does not fit, and answers as if all were well. The signs are in its counts:
 * fewer tokens than any tokeniser could make of what was sent, or counts that its `context` has plainly decided.
 */
export function wasPromptTruncated(
  { instructions, turns }: ModelRequest,
  { input, output }: Usage,
  context?: number,
): boolean {
  // Some servers report zero for want of a count.
  if (input === 0) return false;
  const sent = [instructions, ...turns.map((turn) => turn.text)].join('\n');
  if (input < MARGIN * (sent.match(PIECE)?.length ?? 0)) return true;
  if (context === undefined) return false;
  // Depending on its version it keeps a whole context's worth, or half of one and the first two or three tokens.
  const isHalved = [2, 3].includes(input - Math.floor(context / 2)) && Buffer.byteLength(sent) > context;
  // Of a dialogue it first drops whole turns, which leaves no mark in the count.
  const lostTurns = turns.some(({ role }) => role === 'assistant') && sent.length / CHARACTERS_IN_TOKEN > context;
  return input + output > context || isHalved || lostTurns;
}
