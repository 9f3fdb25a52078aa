/** A numbered piece of a policy: a paragraph, an item of a list, or a table. A very long one is cut into several. */
export interface Clause {
  /** Counts from 1 through the whole policy. */
  number: number;
  kind: 'paragraph' | 'item' | 'table';
  /** The headings that it stands under, outermost first. */
  headings: string[];
  /**
   * The number of the earlier clause that this one continues: a list's opening words, the item that it is nested in,
   * the first piece of a long paragraph or table, or the clause that refers to a footnote.
   */
  parent?: number;
  /** Exactly the policy's text from `start` to `end`. */
  text: string;
  start: number;
  end: number;
}

/** The clause and the clauses that it continues, outermost first. `all` are the clauses of its policy. */
export const withAncestors = (clause: Clause | undefined, all: readonly Clause[]): Clause[] =>
  clause ? [...withAncestors(all[(clause.parent ?? 0) - 1], all), clause] : [];
