import { ExternalTokenizer } from '@lezer/lr';
import { inForce, plainName } from '../generated/terms.ts';

const FIRST = /[\p{L}_]/u;
const LATER = /[\p{L}\p{M}\p{N}_]/u;

/** `in` is reserved, so only what follows can tell this clause from a test on a list that is named `force`. */
const IN_FORCE = /^in[ \t]+force(?=[ \t]+(?:from\b|to[ \t]+[\d"'“‘]))/;
const LOOK_AHEAD = 40;

/** Reads a name in any script; a grammar file has no way to say "any letter". */
export const names = new ExternalTokenizer((input) => {
  if (input.next === 'i'.charCodeAt(0) && input.peek(1) === 'n'.charCodeAt(0)) {
    const ahead = String.fromCharCode(...Array.from({ length: LOOK_AHEAD }, (_, at) => input.peek(at)));
    const [clause] = IN_FORCE.exec(ahead) ?? [];
    if (clause) return input.acceptToken(inForce, clause.length);
  }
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
