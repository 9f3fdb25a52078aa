import type { Fetch } from './http.ts';
import type { ModelRequest } from './model.ts';
import type { Destination } from './providers.ts';
import type { SystemProxy } from './proxy.ts';
import type { StreamedReply } from './reply.ts';

export interface Connection extends Destination {
  key?: string | undefined;
  /** How long the server may say nothing. A reply that keeps coming may take any time. */
  silenceSeconds?: number | undefined;
  /** Asked when no variable names a proxy. */
  systemProxy?: SystemProxy | undefined;
}

/** What `openModel` takes, as plain data that can be passed to a thread. */
export interface ChosenModel {
  connection: Omit<Connection, 'systemProxy'>;
  name: string;
  context: number | undefined;
}

/** What one attempt needs to reach the server. */
export interface Transport {
  address: string;
  key: string | undefined;
  fetch: Fetch;
  signal: AbortSignal;
}

export interface ListedModel {
  id: string;
  label: string;
}

export interface ProviderRequest extends ModelRequest {
  /** Stands in for `maxTokens` with a model that thinks first, since its thinking counts towards the limit. */
  maxTokensWithThinking: number;
}

/** One provider's way of speaking. Both methods throw a `Failure` for whatever they recognise. */
export interface ProviderApi {
  /** Resolves only if the reply came whole. */
  complete(line: Transport, model: string, request: ProviderRequest, reply: StreamedReply): Promise<void>;
  list(line: Transport): Promise<ListedModel[]>;
}
