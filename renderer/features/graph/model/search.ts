import type { Rule } from '../../../../src/kb/model.ts';
import { fold } from '../../../../src/kb/text.ts';
import { pushTo } from '../../../../src/util/graph.ts';
import { type GraphNode, nodeIdOf, type RuleGraph, ruleText } from './rule-graph.ts';

export type SearchMatch = Pick<GraphNode, 'id' | 'kind' | 'label' | 'place'>;

export interface SearchQuery {
  words: string;
  /** Only inputs and variables, and only by what they are called. */
  namesOnly: boolean;
}

export interface SearchResult {
  /** The best few. */
  matches: SearchMatch[];
  total: number;
}

const MOST_MATCHES = 50;

/** Accents and underscores are not held against whoever leaves them out. */
const plain = (text: string): string =>
  fold(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim();

/** Finds parts by label, name, file and wording, whether they are drawn or not. */
export class GraphSearch {
  readonly #entries: { node: GraphNode; names: string[]; called: string; said: string[] }[];

  constructor({ nodes }: RuleGraph, rules: readonly Rule[]) {
    const wording = new Map<string, string[]>();
    for (const rule of rules) pushTo(wording, nodeIdOf(rule), `${ruleText(rule)} ${rule.about ?? ''}`);
    const order = ({ kind }: GraphNode) => (kind === 'output' ? 0 : 1);
    this.#entries = nodes
      .toSorted((a, b) => order(a) - order(b))
      .map((node) => {
        const names = [node.label, node.id.slice(node.id.indexOf(':') + 1)].map(plain);
        const called = names.join('\n');
        // Each row of a table stands alone, or a long table would hold any words at all.
        const said = (wording.get(node.id) ?? ['']).map((text) => plain(`${text} ${node.place?.file ?? ''}`));
        return { node, names, called, said };
      });
  }

  find({ words, namesOnly }: SearchQuery): SearchResult {
    const phrase = plain(words);
    const wanted = phrase.split(' ');
    const ranks: GraphNode[][] = [[], [], [], [], [], []];
    for (const { node, names, called, said } of this.#entries) {
      if (namesOnly && node.name === undefined) continue;
      const lacking = wanted.filter((word) => !called.includes(word));
      const rank = [
        () => names.includes(phrase),
        () => names.some((name) => name.startsWith(phrase)),
        () => called.includes(phrase),
        () => lacking.length === 0,
        () => !namesOnly && said.some((text) => text.includes(phrase)),
        () => !namesOnly && said.some((text) => lacking.every((word) => text.includes(word))),
      ].findIndex((holds) => holds());
      ranks[rank]?.push(node);
    }
    const all = ranks.flat();
    const matches = all.slice(0, MOST_MATCHES).map(({ id, kind, label, place }) => ({ id, kind, label, place }));
    return { matches, total: all.length };
  }
}
