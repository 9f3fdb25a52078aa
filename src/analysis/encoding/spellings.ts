import { byCodePoint, fold, literalPattern } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { and, eq, foldedText, isConstant, ite, lt, not, number, or, type Term, ZERO } from '../solver/terms.ts';

export interface TextBody {
  kind: 'text';
  term: Term;
  /** Tells apart, and orders, texts that differ only in letter case. */
  spelling: Term;
  /** Every text that it can be, where those are known. */
  options?: ReadonlySet<string> | undefined;
}

/** It can be spelt in only one way. */
export const isCaseless = (text: string): boolean => !/[\p{Cased}\p{M}]/u.test(text);

/** Ranks the ways in which one text is spelt, in code-point order. The first to be met has rank 0. */
export class Spellings {
  readonly #known = new Map<string, { text: string; rank: number }[]>();
  /** The texts that have been met with their accents apart. */
  readonly #decomposed = new Set<string>();
  readonly #words = new Set<string>();

  bodyOf(text: string): TextBody {
    const folded = fold(text);
    if (text !== text.normalize('NFC')) this.#decomposed.add(text);
    return {
      kind: 'text',
      term: foldedText(folded),
      spelling: number(this.#rank(folded, text)),
      options: new Set([text]),
    };
  }

  /** Whether two texts are equal as exact text: in letter case, though not in how their accents are encoded. */
  sameExactly(a: TextBody, b: TextBody): Term {
    const sameLetters = eq(a.term, b.term);
    if ([a, b].some(({ options }) => options && [...options].every(isCaseless))) return sameLetters;
    const [x, y] = [this.#composedSpelling(a), this.#composedSpelling(b)];
    const sameCase = eq(x, y);
    // These are the ranks for which `spell` can make up two different spellings.
    if (!isConstant(x) && !isConstant(y) && !isConstant(sameCase))
      sameCase.preferences = [or(sameCase, not(eq(lt(x, ZERO), lt(y, ZERO))))];
    return and(sameLetters, sameCase);
  }

  #composedSpelling({ term, spelling }: TextBody): Term {
    // A free fact can stand for both encodings with one rank.
    if (spelling.op === 'variable') return spelling;
    return [...this.#decomposed].reduce((others, text) => {
      const [apart, composed] = [this.bodyOf(text), this.bodyOf(text.normalize('NFC'))];
      return ite(and(eq(term, apart.term), eq(spelling, apart.spelling)), composed.spelling, others);
    }, spelling);
  }

  /** A text that is made up will spell this word in the same way, if it holds it. */
  noteWord(word: string): void {
    if (!isCaseless(word)) this.#words.add(word);
  }

  /** The text of that rank, which from then on it keeps. Undefined if no text can be given just that rank. */
  textOf(folded: string, rank: number): string | undefined {
    const text = this.spell(folded, rank);
    return this.#rank(fold(text), text) === rank ? text : undefined;
  }

  #rank(folded: string, text: string): number {
    const known = cached(this.#known, folded, () => []);
    const next = known.findIndex((other) => byCodePoint(other.text, text) >= 0);
    const [below, above] = [known[(next < 0 ? known.length : next) - 1], known[next]];
    if (above?.text === text) return above.rank;
    const rank = below && above ? (below.rank + above.rank) / 2 : below ? below.rank + 1 : above ? above.rank - 1 : 0;
    known.splice(next < 0 ? known.length : next, 0, { text, rank });
    return rank;
  }

  /** The spelling of that rank, or one that stands in the same place among those that are known. */
  spell(folded: string, rank: number): string {
    const known = this.#known.get(folded) ?? [];
    const exact = known.find((each) => each.rank === rank);
    if (exact) return exact.text;
    const lower = folded.toLowerCase();
    const respelt = (text: string, word: string) => text.replace(new RegExp(literalPattern(word), 'giu'), () => word);
    const likeWords = [...this.#words].reduce(respelt, lower);
    const usual = [folded, folded.slice(0, 1) + lower.slice(1), lower.slice(0, 1) + folded.slice(1), lower];
    const others = [...usual.filter((text) => text !== likeWords), likeWords];
    const unused = others.filter((text) => fold(text) === folded && !known.some((each) => each.text === text));
    return (rank < 0 ? unused[0] : unused.at(-1)) ?? known[0]?.text ?? folded;
  }
}
