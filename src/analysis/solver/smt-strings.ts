import { HornbookError } from '../../kb/errors.ts';
import { pastLimit } from '../../kb/limits.ts';

const FIRST_RARE = 0x10000;
const MAX_RARE = 0x20000;

/**
 * Writes and reads the strings of SMT-LIB, whose characters end at U+2FFFF. Z3 reads the escape for a later one as plain
 * text, so each character past U+FFFF is replaced by a serial number from U+10000 on.
 */
export class SmtStrings {
  readonly #rare: number[] = [];
  readonly #standIns = new Map<number, number>();

  #standInFor(code: number): number {
    if (code < FIRST_RARE) return code;
    if (!this.#standIns.has(code)) this.#standIns.set(code, FIRST_RARE + this.#rare.push(code) - 1);
    if (this.#rare.length > MAX_RARE)
      throw new HornbookError(pastLimit('the text of the rules', MAX_RARE, 'different characters past U+FFFF'));
    return this.#standIns.get(code) as number;
  }

  write(text: string): string {
    const escaped = (character: string) => `\\u{${this.#standInFor(character.codePointAt(0) as number).toString(16)}}`;
    return `"${text.replace(/[^ !#-[\]-~]/gu, escaped)}"`;
  }

  read(literal: string): string {
    const characterOf = (code: number) => String.fromCodePoint(this.#rare[code - FIRST_RARE] ?? code);
    return literal
      .slice(1, -1)
      .replaceAll('""', '"')
      .replace(/\\u\{([\da-f]+)\}/gi, (_, code) => characterOf(Number.parseInt(code, 16)));
  }
}
