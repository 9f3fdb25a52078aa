import type { Clause } from '../documents/clauses/clause.ts';

const OPENING = /^[\s#>*•-]*(?:\(?(?:\d+|[a-z]|[ivx]+)[.)]|(\d+(?:\.\d+)*\.)(\d+))?[.*]*\s/u;

/** Takes numbering and layout off a text. `2.50` may as well be a price, so it must have its like: a `2.49` before it, or end in `.1`. */
function unnumbering(clauses: readonly Clause[]): (text: string) => string {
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

/** A clause means the same while its words, its headings and the words that introduce it do. Renumbering changes nothing. */
export class Meanings {
  /** For each clause, those words, on a line each. */
  readonly all: string[];
  readonly #clauses = new Map<string, number[]>();

  constructor(clauses: readonly Clause[]) {
    // A title over the whole policy may name its year or version, so it is no part of a meaning.
    const first = clauses[0]?.headings[0];
    const hasTitle = clauses.every(({ headings }) => headings[0] === first);
    const wordsOf = unnumbering(clauses);
    const chain = ({ text, parent }: Clause): string[] => {
      const above = parent === undefined ? undefined : clauses[parent - 1];
      return [...(above ? chain(above) : []), text];
    };
    this.all = clauses.map((clause) => {
      const lines = [...clause.headings, ...chain(clause)].map(wordsOf);
      const whole = lines.join('\n');
      // An annex at the title's own level, added or taken away, does not change what the title stands over.
      const untitled = first !== undefined && clause.headings[0] === first ? lines.slice(1).join('\n') : whole;
      for (const meaning of new Set([whole, untitled]))
        this.#clauses.set(meaning, [...this.clausesWith(meaning), clause.number]);
      return hasTitle ? untitled : whole;
    });
  }

  of(clause: number): string {
    return this.all[clause - 1] ?? '';
  }

  clausesWith(meaning: string): number[] {
    return this.#clauses.get(meaning) ?? [];
  }

  /** For each meaning from another text of the policy, the clause that has it here. No clause is given twice. */
  find(meanings: readonly string[]): (number | undefined)[] {
    const taken = new Set<number | undefined>();
    return meanings.map((meaning) => {
      const clause = this.clausesWith(meaning).find((number) => !taken.has(number));
      taken.add(clause);
      return clause;
    });
  }
}
