import type { CallOptions, Usage } from './model.ts';
import { isSecret, withoutKey } from './redaction.ts';

/** A reply as it arrives. Should a server echo the key in it, no listener hears the key. */
export class StreamedReply {
  usage: Usage | undefined;
  isFromOllama = false;
  readonly #key: string | undefined;
  readonly #onText: CallOptions['onText'];
  #text = '';
  /** An ending that the next piece could turn into the key. */
  #held = '';

  constructor(key: string | undefined, onText: CallOptions['onText']) {
    this.#key = key;
    this.#onText = onText;
  }

  get hasBegun(): boolean {
    return this.#text !== '' || this.#held !== '';
  }

  add(piece: string): void {
    const text = withoutKey(this.#held + piece, this.#key);
    const safe = startOfPossibleKey(text, this.#key);
    this.#held = text.slice(safe);
    this.#release(text.slice(0, safe));
  }

  /** All the text, once no more will come. */
  finish(): string {
    const held = this.#held;
    this.#held = '';
    this.#release(held);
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
