/** The one way that Hornbook talks to a language model. */
export interface Model {
  /** As the provider knows it. */
  readonly name: string;
  /** How many tokens a request and its reply may hold together. */
  readonly contextTokens: number;
  /** Rejects with a `ModelError` unless the reply came whole. */
  complete(request: ModelRequest, options?: CallOptions): Promise<ModelReply>;
}

export interface ModelRequest {
  /** The same from one call to the next, so a provider may cache it. */
  instructions: string;
  /** Begins and ends with the user. `reused` marks the end of what later calls repeat. */
  turns: { role: 'user' | 'assistant'; text: string; reused?: boolean }[];
  /** Asks for JSON of this shape: a plain JSON Schema without recursion, each object closed and all its keys required. */
  format?: { name: string; schema: Record<string, unknown> };
  /** What the reply itself needs. A model that thinks first may be allowed more. */
  maxTokens: number;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** Called with each piece of the reply as it arrives. */
  onText?: ((piece: string) => void) | undefined;
}

export interface ModelReply {
  text: string;
  usage: Usage;
}

/** Tokens. `input` counts all that was sent, of which `cached` was read from the provider's cache. */
export interface Usage {
  input: number;
  cached: number;
  output: number;
}
