/** The solver knows texts only without letter case. Whatever depends on case or accents is left free. */
import { scaled } from '../solver/arithmetic.ts';
import { and, apply, eq, foldedText, ite, le, not, number, opaque, type Term } from '../solver/terms.ts';
import type { EncodedCall } from './encoded-call.ts';
import { scalarFromEngine, spellingFromEngine } from './from-engine.ts';
import { isCaseless, type TextBody } from './spellings.ts';

/** No character turns into more than this many when its case changes. */
const MAX_LETTERS = 4;

/** The runs of letters that may be one character: SS may be ß, and the others a ligature. */
export const LIGATURES = ['FFI', 'FFL', 'SS', 'ST', 'FF', 'FI', 'FL'];

/** No spelling is shorter or longer than these. */
const LENGTHS = {
  shortest: (folded: string): number =>
    /^[ -~]*$/.test(folded) ? folded.replace(new RegExp(LIGATURES.join('|'), 'g'), '-').length : 0,
  longest: (folded: string): number => [...folded.normalize('NFD')].length,
};

export function lengthOfText({ term, spelling }: TextBody, what: string): Term {
  const folded = apply('Int', 'str.len', [term]);
  const limit = (name: keyof typeof LENGTHS) =>
    opaque('Int', name, [term], { what, exactly: ([text]) => number(LENGTHS[name](String(text))) });
  const length = opaque('Int', 'length', [term, spelling], { what });
  length.laws ??= [
    and(le(folded, scaled(MAX_LETTERS, length)), le(length, scaled(MAX_LETTERS, folded))),
    and(le(limit('shortest'), length), le(length, limit('longest'))),
  ];
  length.usually = eq(length, folded);
  return length;
}

const EDGES = {
  /** An accent, or the second part of a Korean syllable, merges with what stands before it. */
  start: /^[^\p{M}\u1160-\u11ff]/u,
  /** No accent merges with these. */
  end: /[ -;?@[-`{-~]$/,
};

/** Whether this edge of a text is sure to stay as it is, whatever is joined to it. */
function isStableEdge(term: Term, edge: keyof typeof EDGES, options?: ReadonlySet<string>): boolean {
  if (options) return [...options].every((text) => text === '' || EDGES[edge].test(text));
  if (term.op === 'str.++') return isStableEdge(term.args[edge === 'start' ? 0 : 1] as Term, edge);
  return term.op === 'opaque format' || (typeof term.value === 'string' && EDGES[edge].test(term.value));
}

export function joinTexts(call: EncodedCall): TextBody {
  const [[a, b], what] = [call.texts, call.source()];
  const parts = [a.term, a.spelling, b.term, b.spelling];
  const spelling = spellingFromEngine('joined', call);
  const plain = apply('Text', 'str.++', [a.term, b.term]);
  if (isStableEdge(a.term, 'end', a.options) || isStableEdge(b.term, 'start', b.options))
    return { kind: 'text', term: plain, spelling };
  const term = opaque('Text', 'joined', parts, { what });
  const isEmpty = (text: Term) => eq(text, foldedText(''));
  term.laws ??= [a, b].map((part) => ite(isEmpty(part.term), eq(term, plain), not(isEmpty(term))));
  term.usually = eq(term, plain);
  return { kind: 'text', term, spelling };
}

/**
 * A test of exact text, given the same test without letter case. `words` are what it looks for, where that is known,
 * so that examples can be spelt like them.
 */
export function withSameCase(
  inAnyCase: Term,
  name: string,
  call: EncodedCall,
  words: readonly string[] | undefined,
): Term {
  if (!call.exact || words?.every(isCaseless)) return inAnyCase;
  for (const word of words ?? []) call.spellings.noteWord(word);
  return and(inAnyCase, scalarFromEngine('Bool', `${name}_exactly`, call));
}
