import type { z } from 'zod';
import type { Model, ModelRequest } from '../../llm/model.ts';
import { ModelError } from '../../llm/model-error.ts';
import { sha256Of } from '../../util/sha256.ts';
import { tryParseJson } from '../../util/try-parse-json.ts';

/** A model's replies, keyed by the hash of the request. A `Map` will do. */
export interface ReplyCache {
  get(key: string): string | undefined;
  set(key: string, reply: string): unknown;
}

export interface ModelSession {
  model: Model;
  cache: ReplyCache;
  signal: AbortSignal | undefined;
  record(what: string): void;
  /** The user wants another reading, so no earlier reply will do. */
  isReadAgain?: boolean;
}

export const closedObject = (properties: Record<string, unknown>) => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/**
 * Asks for JSON of the given shape. A cached reply is checked again on each use. A useless reply is never cached or
 * reused, or asking again could not give a better one.
 */
export async function askModel<Reply>(
  { model, cache, signal, record, isReadAgain }: ModelSession,
  request: ModelRequest & Required<Pick<ModelRequest, 'format'>>,
  shape: z.ZodType<Reply>,
  isUseful: (reply: Reply) => boolean,
): Promise<Reply> {
  const asked = JSON.stringify([model.name, request]);
  const key = sha256Of([asked], asked.length);
  const { name } = request.format;
  const cached = isReadAgain ? undefined : cache.get(key);
  const earlier = cached === undefined ? undefined : shape.safeParse(tryParseJson(cached)).data;
  if (cached !== undefined && earlier !== undefined && isUseful(earlier)) {
    cache.set(key, cached);
    record(`The reply of ${model.name} about the ${name} came from the cache.`);
    return earlier;
  }
  const { text } = await model.complete(request, { signal });
  const { data } = shape.safeParse(tryParseJson(text));
  if (data === undefined) throw new ModelError('malformed', 'its reply was not in the form asked for');
  if (isUseful(data)) cache.set(key, text);
  record(`Asked ${model.name} for the ${name}.`);
  return data;
}
