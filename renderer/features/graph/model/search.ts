import { Blocks } from '../../../../src/kb/blocks.ts';
import { isTooEarly } from '../../../../src/kb/expressions.ts';
import type { CompiledKb } from '../../../../src/kb/model.ts';
import { fold } from '../../../../src/kb/text.ts';
import { pushTo } from '../../../../src/util/collections.ts';
import { fullLabel, type GraphNode, nodeIdOf, type RuleGraph } from './rule-graph.ts';
import { ruleText } from './rule-text.ts';

export type SearchMatch = Pick<GraphNode, 'id' | 'kind' | 'label' | 'place'>;

export interface SearchQuery {
  words: string;
  /** Searches only the names and labels of inputs and variables. */
  namesOnly: boolean;
}

export interface GraphSearchResult {
  /** The best matches, up to a limit. */
  matches: SearchMatch[];
  total: number;
}

const MAX_MATCHES = 50;

/** The search ignores case and accents, and takes an underscore for a space. */
const normalised = (text: string): string =>
  fold(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim();

/** Finds nodes by label, name, file and rule text, whether they are visible or not. */
export class GraphSearch {
  readonly #entries: { node: GraphNode; names: string[]; allNames: string; texts: string[] }[];

  constructor({ nodes }: RuleGraph, kb: CompiledKb) {
    const ruleTexts = new Map<string, string[]>();
    const blocks = new Blocks(kb.blocks);
    for (const rule of kb.rules.filter((each) => !isTooEarly(each))) {
      const words = [ruleText(rule, blocks), rule.about, ...(rule.because ?? []).map(({ text }) => text)];
      pushTo(ruleTexts, nodeIdOf(rule), words.join(' '));
    }
    const order = ({ kind }: GraphNode) => (kind === 'output' ? 0 : 1);
    this.#entries = nodes
      .toSorted((a, b) => order(a) - order(b))
      .map((node) => {
        const names = [node.label, node.id.slice(node.id.indexOf(':') + 1), fullLabel(node)].map(normalised);
        const allNames = names.join('\n');
        // Each row of a table is searched separately. Taken as a whole, a long table would match almost any words.
        const texts = [...(ruleTexts.get(node.id) ?? []), node.text ?? ''].map((text) =>
          normalised(`${text} ${node.place?.file ?? ''}`),
        );
        return { node, names, allNames, texts };
      });
  }

  find({ words, namesOnly }: SearchQuery): GraphSearchResult {
    const phrase = normalised(words);
    const wanted = phrase.split(' ');
    const ranks: GraphNode[][] = [[], [], [], [], [], []];
    for (const { node, names, allNames, texts } of this.#entries) {
      if (namesOnly && node.name === undefined) continue;
      const missing = wanted.filter((word) => !allNames.includes(word));
      const rank = [
        () => names.includes(phrase),
        () => names.some((name) => name.startsWith(phrase)),
        () => allNames.includes(phrase),
        () => missing.length === 0,
        () => !namesOnly && texts.some((text) => text.includes(phrase)),
        () => !namesOnly && texts.some((text) => missing.every((word) => text.includes(word))),
      ].findIndex((matches) => matches());
      ranks[rank]?.push(node);
    }
    const all = ranks.flat();
    const matches = all
      .slice(0, MAX_MATCHES)
      .map((node) => ({ id: node.id, kind: node.kind, label: fullLabel(node), place: node.place }));
    return { matches, total: all.length };
  }
}
