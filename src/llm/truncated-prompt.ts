import { z } from 'zod';
import { tryParseJson } from '../util/try-parse-json.ts';
import type { Transport } from './connection.ts';
import type { ModelRequest, Usage } from './model.ts';

/**
 * Words, short runs of digits and runs of punctuation. Tokenisers split these further and seldom join them, so their
 * number is a lower bound.
 */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;

const MARGIN = 0.75;

/** What callers allow for when they fit a request to the context. */
const CHARACTERS_IN_TOKEN = 3;

const loadedSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.number() })) });

/** The context size that Ollama gave a model. Only Ollama's own API reports it, and a gateway may not forward that. */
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
 * Ollama silently drops the start of a prompt that does not fit. That shows in the token counts: they are lower than
 * any tokeniser could give, or they match the size of its `context`.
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
  // In a dialogue it first drops whole turns, which the count does not show.
  const lostTurns = turns.some(({ role }) => role === 'assistant') && sent.length / CHARACTERS_IN_TOKEN > context;
  return input + output > context || isHalved || lostTurns;
}
