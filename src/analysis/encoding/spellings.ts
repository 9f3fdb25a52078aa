import { byCodePoint, fold } from '../../kb/text.ts';
import { cached } from '../../util/cache.ts';
import { foldedText, number, type Term } from '../solver/terms.ts';

export interface TextBody {
  kind: 'text';
  term: Term;
  /** Tells apart, and orders, texts that differ only in letter case. */
  spelling: Term;
  /** Every text that it can be, where those are known. */
  options?: ReadonlySet<string> | undefined;
}

/** Ranks the ways in which one text is spelt, in code-point order. The first to be met has rank 0. */
export class Spellings {
  readonly #known = new Map<string, { text: string; rank: number }[]>();

  bodyOf(text: string): TextBody {
    const folded = fold(text);
    return {
      kind: 'text',
      term: foldedText(folded),
      spelling: number(this.#rank(folded, text)),
      options: new Set([text]),
    };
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
    const others = [folded, folded.slice(0, 1) + lower.slice(1), lower.slice(0, 1) + folded.slice(1), lower];
    const unused = others.filter((text) => fold(text) === folded && !known.some((each) => each.text === text));
    return (rank < 0 ? unused[0] : unused.at(-1)) ?? known[0]?.text ?? folded;
  }
}
