import { type Clause, withAncestors } from '../../documents/clauses/clause.ts';
import { pushTo } from '../../util/collections.ts';

const OPENING = /^[\s#>*•-]*(?:\(?(?:\d+|[a-z]|[ivx]+)[.)]|(\d+(?:\.\d+)*\.)(\d+))?[.*]*\s/u;

/**
 * Returns a function that strips numbering and layout from a text. `2.50` could be a price, so such a label counts as
 * numbering only if it ends in `.1` or the policy also has the label before it, `2.49`.
 */
function numberingStripper(clauses: readonly Clause[]): (text: string) => string {
  const texts = clauses.flatMap(({ headings, text }) => [...headings, text]);
  const labels = new Set(texts.map((text) => OPENING.exec(text)?.slice(1).join('')));
  return (text) =>
    `${text} `
      .replace(OPENING, (whole, start, last) =>
        !start || last === '1' || labels.has(`${start}${last - 1}`) ? '' : whole,
      )
      .replace(/^[ \t|:-]*--[ \t|:-]*$|\*\*/gm, '')
      .replaceAll('|', ' | ')
      .replace(/\s+/g, ' ')
      .trim();
}

/**
 * Identifies clauses across revisions of a policy. A clause's signature is its headings, its parent clauses and its own
 * text, one on each line and without numbering, so renumbering does not change it.
 */
export class ClauseSignatures {
  /** The signature of each clause. */
  readonly all: string[];
  readonly #clauses = new Map<string, number[]>();

  constructor(clauses: readonly Clause[]) {
    // A title over the whole policy may name its year or version, so it is left out of the signatures.
    const first = clauses[0]?.headings[0];
    const hasTitle = clauses.every(({ headings }) => headings[0] === first);
    const wordsOf = numberingStripper(clauses);

    this.all = clauses.map((clause) => {
      const lines = [...clause.headings, ...withAncestors(clause, clauses).map(({ text }) => text)].map(wordsOf);
      const whole = lines.join('\n');
      // Adding or removing a top-level annex changes `hasTitle`, so a clause is indexed both with and without the title.
      const untitled = first !== undefined && clause.headings[0] === first ? lines.slice(1).join('\n') : whole;
      for (const signature of new Set([whole, untitled])) pushTo(this.#clauses, signature, clause.number);
      return hasTitle ? untitled : whole;
    });
  }

  of(clause: number): string {
    return this.all[clause - 1] ?? '';
  }

  clausesWith(signature: string): number[] {
    return this.#clauses.get(signature) ?? [];
  }

  /** For each signature from another revision, the clause that has it in this one. No clause is returned twice. */
  find(signatures: readonly string[]): (number | undefined)[] {
    const taken = new Set<number | undefined>();
    return signatures.map((signature) => {
      const clause = this.clausesWith(signature).find((number) => !taken.has(number));
      taken.add(clause);
      return clause;
    });
  }
}
