// The types that the client and the two providers share.
import type { Fetch } from './http.ts';
import type { ModelRequest } from './model.ts';
import type { ModelDestination } from './providers.ts';
import type { SystemProxy } from './proxy.ts';
import type { StreamedReply } from './reply.ts';

export interface Connection extends ModelDestination {
  key?: string | undefined;
  /** The idle timeout. A reply that keeps arriving may take any time. */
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
  /** Replaces `maxTokens` for a model that thinks first, since its thinking counts towards the limit. */
  maxTokensWithThinking: number;
}

/** One provider's HTTP API. Both methods throw a `CallFailure` for the errors that they recognise. */
export interface ProviderApi {
  /** Resolves only if the reply came whole. */
  complete(transport: Transport, model: string, request: ProviderRequest, reply: StreamedReply): Promise<void>;
  list(transport: Transport): Promise<ListedModel[]>;
}
