import { ExternalTokenizer } from '@lezer/lr';
import { plainName } from '../generated/terms.ts';

const FIRST = /[\p{L}_]/u;
const LATER = /[\p{L}\p{M}\p{N}_]/u;

/** Reads a name in any script; a grammar file has no way to say "any letter". */
export const names = new ExternalTokenizer((input) => {
  let length = 0;
  while (input.next >= 0) {
    const isPair = input.next >= 0xd800 && input.next < 0xdc00;
    const character = isPair ? String.fromCharCode(input.next, input.peek(1)) : String.fromCharCode(input.next);
    if (!(length === 0 ? FIRST : LATER).test(character)) break;
    length += character.length;
    input.advance(character.length);
  }
  if (length > 0) input.acceptToken(plainName);
});
