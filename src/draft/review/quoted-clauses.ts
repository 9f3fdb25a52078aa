import type { Clause } from '../../documents/clauses/clause.ts';
import { QuoteFinder, type TextRange } from '../../documents/quotes/find-quote.ts';
import { pushTo, sortedUnique } from '../../util/collections.ts';
import type { ClauseAccount, Draft } from '../draft.ts';
import type { QuoteLocations } from './review.ts';

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

let latest: { text: string; finder: QuoteFinder } | undefined;

/** Keeps the last finder, because a draft is checked against the same policy after every reply and every decision. */
function finderFor(text: string): QuoteFinder {
  if (latest?.text !== text) latest = { text, finder: new QuoteFinder(text) };
  return latest.finder;
}

/** Finds the clauses of a draft's policy that quotes come from. */
export class QuotedClauses {
  readonly #finder: QuoteFinder;
  readonly #clauses: readonly Clause[];
  readonly #accounts: Map<number, ClauseAccount>;
  readonly #children = new Map<number, number[]>();
  #words: Set<string>[] | undefined;

  constructor({ policy, accounts }: Draft) {
    this.#finder = finderFor(policy.text);
    this.#clauses = policy.clauses;
    this.#accounts = new Map(accounts.map((account) => [account.clause, account]));
    for (const { number, parent, kind, headings } of policy.clauses) {
      const previous = policy.clauses[number - 2];
      const isUnderCaption =
        kind === 'table' && previous?.kind !== 'table' && `${previous?.headings}` === `${headings}`;
      for (const above of new Set([parent, isUnderCaption ? number - 1 : undefined]))
        if (above !== undefined && above < number) pushTo(this.#children, above, number);
    }
  }

  /** `name` is that of the statement that has these quotes. */
  locate(name: string, quotes: readonly string[]): QuoteLocations {
    const clauses: number[] = [];
    const possible: number[] = [];
    const located = quotes.map((quote) => {
      const everywhere = this.#finder.findAll(quote);
      const named = this.#namedFor(everywhere, name);
      const ranges = named.length > 0 ? named : this.#likeliest(everywhere);
      if (named.length === 0) possible.push(...everywhere.flatMap((range) => this.#clausesAt(range)));
      clauses.push(...ranges.flatMap((range) => this.#clausesAt(range)));
      const near = ranges[0] ? undefined : this.nearest(quote);
      return { quote, ...(ranges[0] && { range: ranges[0] }), ...(near && { near }) };
    });
    const quoted = sortedUnique([...clauses, ...possible]);
    const near = located.flatMap((each) => each.near ?? []);
    const related = sortedUnique([...quoted, ...this.introducedBy(quoted, [...quoted, ...near])]);
    return {
      quotes: located,
      clauses: sortedUnique(clauses),
      related: related.filter((each) => !clauses.includes(each)),
    };
  }

  /**
   * The list items, tables and footnotes that these clauses introduce. A list is left out if one of its items is
   * `quoted`, since the statement is then about that item only.
   */
  introducedBy(numbers: readonly number[], quoted: readonly number[]): number[] {
    return numbers.flatMap((number) => {
      const children = this.#children.get(number) ?? [];
      if (children.some((each) => quoted.includes(each))) return [];
      return [...children, ...this.introducedBy(children, quoted)];
    });
  }

  everyClauseWith(quote: string): number[] {
    return this.#finder.findAll(quote).flatMap((range) => this.#clausesAt(range));
  }

  #where(ranges: TextRange[], test: (account: ClauseAccount) => boolean): TextRange[] {
    return ranges.filter((range) =>
      this.#clausesAt(range).some((number) => {
        const account = this.#accounts.get(number);
        return account?.says === 'rules' && test(account);
      }),
    );
  }

  /** If a quote occurs in several clauses, the places in clauses for which the model named this statement. */
  #namedFor(ranges: TextRange[], name: string): TextRange[] {
    return ranges.length < 2 ? ranges : this.#where(ranges, ({ note }) => note.split(/[\s,;`]+/).includes(name));
  }

  #likeliest(ranges: TextRange[]): TextRange[] {
    const inClauses = ranges.filter((range) => this.#clausesAt(range).length > 0);
    return [...this.#where(ranges, () => true), ...inClauses, ...ranges].slice(0, 1);
  }

  /** The clause that shares most of the quote's words, if any shares half. */
  nearest(quote: string, among?: readonly number[]): number | undefined {
    this.#words ??= this.#clauses.map(({ text }) => wordsOf(text));
    const wanted = [...wordsOf(quote)];
    let [best, most] = [0, wanted.length / 2 - 0.5];
    for (const [at, words] of this.#words.entries()) {
      // The fraction breaks ties in favour of the shorter clause.
      const score = wanted.filter((word) => words.has(word)).length + 1 / (words.size + 2);
      if (score > most && score >= 1 && (among?.includes(at + 1) ?? true)) [best, most] = [at + 1, score];
    }
    return best || undefined;
  }

  /** Clauses are in the order of the text, so a binary search finds the first that ends after `start`. */
  #clausesAt({ start, end }: TextRange): number[] {
    const clauses = this.#clauses;
    let [low, high] = [0, clauses.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((clauses[middle] as Clause).end > start) high = middle;
      else low = middle + 1;
    }
    while ((clauses[high]?.start ?? end) < end) high++;
    return clauses.slice(low, high).map(({ number }) => number);
  }
}
