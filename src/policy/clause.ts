/** A numbered piece of a policy: a paragraph, an item of a list, or a whole table. */
export interface Clause {
  /** Counts from 1 through the whole policy. */
  number: number;
  kind: 'paragraph' | 'item' | 'table';
  /** The headings that it stands under, outermost first. */
  headings: string[];
  /** The number of the clause that an item continues: its list's opening words, or the item that it is nested in. */
  parent?: number;
  /** Exactly the policy's text from `start` to `end`. */
  text: string;
  start: number;
  end: number;
}
