import type { Clause } from '../../../../src/documents/clauses/clause.ts';
import { clausesOf } from '../../../../src/documents/clauses/clauses.ts';
import { citedPath } from '../../../../src/documents/quotes/citations.ts';
import { QuoteFinder } from '../../../../src/documents/quotes/find-quote.ts';
import type { Citation, CompiledKb, Rule } from '../../../../src/kb/model.ts';
import type { Source } from '../../../../src/language/syntax/diagnostic.ts';
import { cached } from '../../../../src/util/cache.ts';
import { groupBy } from '../../../../src/util/collections.ts';
import { nodeIdOf } from './rule-graph.ts';

/** A part of a policy: its file and then its headings, the outermost first, and where it is in the file. */
export interface Section {
  titles: string[];
  start: number;
}

type Vote = Section & { weight: number };

/** Words that are found more often than this say nothing about where a rule belongs. */
const MAX_PLACES = 8;

const totalOf = (votes: Vote[]): number => votes.reduce((sum, { weight }) => sum + weight, 0);

/**
 * Follows the most quoted heading inwards. Below the outermost headings it stops where none has a third of the quotes.
 * A tie goes to the later quote, since a calculation quotes what it reads before what it gives.
 */
function mostQuoted(votes: Vote[], depth = 0): Section | undefined {
  const [best] = [...groupBy(votes.toReversed(), ({ titles }) => titles[depth]).values()].sort(
    (a, b) => totalOf(b) - totalOf(a),
  );
  if (!best?.[0]) return undefined;
  const { titles, start } = best[0];
  const isClear = titles[depth] !== undefined && (depth < 3 || totalOf(best) >= totalOf(votes) / 3);
  return isClear ? mostQuoted(best.toReversed(), depth + 1) : { titles: titles.slice(0, depth), start };
}

/** The section that each rule or table quotes, by the id of its node. */
export function sectionsOf(kb: CompiledKb, policies: readonly Source[]): Map<string, Section> {
  const paths = policies.map(({ path }) => path);
  const read = new Map<Source, { finder: QuoteFinder; clauses: Clause[] }>();
  function votesOf({ file, quote }: Citation, { place }: Rule): Vote[] {
    const policy = policies[paths.indexOf(citedPath(file, place.file ?? '', paths) ?? '')];
    if (!policy) return [];
    const { text, path } = policy;
    const { finder, clauses } = cached(read, policy, () => ({
      finder: new QuoteFinder(text),
      clauses: clausesOf(text),
    }));
    const places = finder.findAll(quote);
    return (places.length > MAX_PLACES ? [] : places).map(({ start }) => {
      const headings = clauses.find(({ end }) => end > start)?.headings ?? [];
      return { titles: [path, ...headings], start, weight: 1 / places.length };
    });
  }

  const tables = new Map(kb.tables.map(({ name, sources }) => [name, sources]));
  const sections = new Map<string, Section>();
  for (const [id, rules] of groupBy(kb.rules, nodeIdOf)) {
    const [rule] = rules as [Rule];
    const quotes = tables.get(rule.table ?? '') ?? rules.flatMap(({ sources }) => sources);
    const section = mostQuoted(quotes.flatMap((quote) => votesOf(quote, rule)));
    if (section) sections.set(id, section);
  }
  return sections;
}
