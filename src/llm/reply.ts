import type { CallOptions, Usage } from './model.ts';
import { isSecret, withoutKey } from './redaction.ts';

/** Collects a streamed reply. If the server echoes the key, it is redacted before any text is passed on. */
export class StreamedReply {
  usage: Usage | undefined;
  isFromOllama = false;
  readonly #key: string | undefined;
  readonly #onText: CallOptions['onText'];
  #text = '';
  /** The end of the text so far, held back because it may be the start of the key. */
  #pending = '';

  constructor(key: string | undefined, onText: CallOptions['onText']) {
    this.#key = key;
    this.#onText = onText;
  }

  get hasBegun(): boolean {
    return this.#text !== '' || this.#pending !== '';
  }

  add(piece: string): void {
    const text = withoutKey(this.#pending + piece, this.#key);
    const safe = startOfPossibleKey(text, this.#key);
    this.#pending = text.slice(safe);
    this.#release(text.slice(0, safe));
  }

  /** All the text, once no more will come. */
  finish(): string {
    const pending = this.#pending;
    this.#pending = '';
    this.#release(pending);
    return this.#text;
  }

  #release(piece: string): void {
    this.#text += piece;
    if (piece) this.#onText?.(piece);
  }
}

function startOfPossibleKey(text: string, key: string | undefined): number {
  if (!isSecret(key)) return text.length;
  let at = Math.max(0, text.length - key.length + 1);
  while (!key.startsWith(text.slice(at))) at++;
  return at;
}
