import type { ApiError, Replies, Requests, Route } from '../../main/api.ts';

/** Calls the backend. Rejects with words that are fit to show. */
export async function call<R extends Route>(route: R, request: Requests[R]): Promise<Replies[R]> {
  const response = await fetch(`/api/${route}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(request),
  }).catch(() => {
    throw new Error('Hornbook is no longer running behind this window. Copy any unsaved text, then start it again.');
  });
  if (response.ok) return response.json();
  const refusal: Partial<ApiError> | null = await response.json().catch(() => null);
  throw new Error(refusal?.error ?? `Hornbook refused the request (status ${response.status}).`);
}
