import type { ApiError, ApiRoute, Replies, Requests } from '../../../main/protocol/api.ts';

function throwUnreachable(error: Error): never {
  if (error.name === 'TimeoutError') throw new Error('Hornbook is not answering behind this window.');
  throw new Error('Hornbook is no longer running behind this window. Start it again.');
}

/** A browser sends a blob in the background, but holds up typing while it copies a long string. */
const bodyOf = (json: string): BodyInit =>
  json.length > 100_000 && location.protocol === 'http:' ? new Blob([json]) : json;

/** Calls the backend. Rejects with a message for the user. */
export async function call<R extends ApiRoute>(
  route: R,
  request: Requests[R],
  timeoutMs?: number,
): Promise<Replies[R]> {
  const response = await fetch(`/api/${route}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: bodyOf(JSON.stringify(request)),
    signal: timeoutMs ? AbortSignal.timeout(timeoutMs) : null,
  }).catch(throwUnreachable);
  if (response.ok) return response.json().catch(throwUnreachable);
  const refusal: Partial<ApiError> | null = await response.json().catch(() => null);
  throw new Error(refusal?.error ?? `Hornbook refused the request (status ${response.status}).`);
}
