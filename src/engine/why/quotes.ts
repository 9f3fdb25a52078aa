/**
 * Picks the quotes that bear on what a rule or a function did. A quote belongs to a whole table or function, so it is
 * matched to a row or a branch by the figures, texts and names that they share.
 */
import { isUpperLimit, limitsIn, readComparison } from '../../kb/comparisons.ts';
import { isOperation, partsOf } from '../../kb/expressions.ts';
import type { Citation, Expression, Rule } from '../../kb/model.ts';
import { isNum, numberText } from '../../kb/numbers.ts';
import { constantOf, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { isFixed, visitWorkings, type Working } from './working.ts';

/** A piece of text to look for in a quote, with its weight. Of several in one entry, only the best counts. */
type Cue = { any: string[]; weight: number };

/** The rows of a longer table are not all held against each quote. */
const MAX_RIVALS = 300;

const wordsOf = (text: string): string =>
  ` ${text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(' ')} `;

const FIGURE =
  /(?:\b(not? )?(?:(over|above|more than|exceeds?|exceeding|at least|from)|(under|below|less than|at most|to))\s+\D{0,3})?(\d+(?:[,.]\d+)*)( ?%| percent)?(?: (?:\p{L}+ )?(?:or|and) (?:(more|over|above|older|higher)|(less|fewer|under|below|younger)))?/giu;

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];

/** What a quote names after these words is what it is not about. */
const EXCLUSION = /\b(excluding|except)\b[^)|.]*/gi;

const searchable = new WeakMap<Citation, string>();

/** Its words, then each figure as `#53`, or as `>53` or `<53` where the words around it make it a limit. */
function searchableOf(source: Citation): string {
  return cached(searchable, source, () => {
    const words = wordsOf(source.quote.replace(EXCLUSION, ''));
    const ordinals = ORDINALS.flatMap((word, at) => (words.includes(` ${word} `) ? `#${at + 1}` : []));
    const figures = Array.from(
      source.quote.matchAll(FIGURE),
      ([, not, over, under, digits = '', percent, orMore, orLess]) => {
        const [lower, upper] = [over ?? orMore, under ?? orLess];
        const side = lower || upper ? (!lower === !not ? '<' : '>') : '#';
        const readings = [digits.replaceAll(',', ''), digits.replaceAll('.', '').replace(',', '.')];
        return readings.map((each) => `${side}${Number(percent ? `${each}e-2` : each)}`).join(' ');
      },
    );
    return `^${words}| ${[...figures, ...ordinals].join(' ')} `;
  });
}

function cuesOfValue(value: RuntimeValue | undefined, weight: number): Cue[] {
  if (typeof value === 'string') return [{ any: [wordsOf(value)], weight }];
  if (!isNum(value)) return [];
  const figure = Math.abs(Number(numberText(value)));
  return [
    { any: [...'#<>'].map((side) => ` ${side}${figure} `), weight: figure === 0 || figure === 1 ? weight / 3 : weight },
  ];
}

/** By their first letters, so that "receipts" is found for `receipt`. */
const cuesOfName = (name: string, weight: number): Cue[] =>
  wordsOf(name)
    .split(' ')
    .flatMap((word) =>
      word.length > 3
        ? { any: [` ${word.slice(0, 6)}`], weight }
        : /\d/.test(word)
          ? { any: [` ${word} `], weight }
          : [],
    );

/** `taken` are the branches to follow, and `seen` the texts of the case, to which a list of texts is narrowed. */
class CueFinder {
  readonly #taken: ReadonlySet<Expression> | undefined;
  readonly #seen: ReadonlySet<RuntimeValue> | undefined;

  constructor(taken?: ReadonlySet<Expression>, seen?: ReadonlySet<RuntimeValue>) {
    this.#taken = taken;
    this.#seen = seen;
  }

  /** `isException` is for the side of a test that gives nothing, which a quote is about whichever way it is put. */
  ofTest(test: Expression, holds: boolean, isException = false): Cue[] {
    const { subject, op, values, isNegated, positive } = readComparison(test);
    const isTrue = holds !== isNegated;
    if (isOperation(positive, 'and', 'or'))
      return isTrue || positive.op === 'or'
        ? positive.args.flatMap((part) => this.ofTest(part, isTrue, isException))
        : [];
    if (op === 'in') {
      const own = values.filter((value) => values.length === 1 || (this.#seen?.has(value) ?? true));
      return isTrue ? [{ any: own.flatMap((value) => cuesOfValue(value, 1)[0]?.any ?? []), weight: 1 }] : [];
    }
    if (op === 'holds') return isTrue || isException ? this.ofValue(subject, 1) : [];
    return limitsIn(positive).flatMap(({ op: side, args: [, limit] }) => {
      const figure = Number(limit?.kind === 'number' && limit.value);
      const directed = { any: [` ${isUpperLimit(side) === isTrue ? '<' : '>'}${figure} `], weight: 2 };
      return holds ? [directed, { any: [` #${figure} `], weight: 1 }] : [directed];
    });
  }

  ofValue(value: Expression, nameWeight = 0.3): Cue[] {
    if (value.kind === 'if') return this.#taken ? this.ofBranches(value).flat() : [];
    const own =
      'name' in value && value.kind !== 'local'
        ? cuesOfName(value.name, nameWeight)
        : cuesOfValue(constantOf(value), 1.5);
    return [...own, ...partsOf(value).flatMap((part) => this.ofValue(part, value.kind === 'field' ? 0 : nameWeight))];
  }

  /** Each way through an `if` and its `else if`s. The test before a branch gives it its lower limit. */
  ofBranches(value: Expression, before?: Expression): Cue[][] {
    const branch = value.kind === 'if' ? value.yes : value;
    const later = value.kind === 'if' ? this.ofBranches(value.no, value.condition) : [];
    if (this.#taken?.has(branch) === false) return later;
    const isException = [0, false, null].includes(constantOf(branch) as number);
    const cues = [
      ...(before ? this.ofTest(before, false, isException && branch === value) : []),
      ...(value.kind === 'if' ? this.ofTest(value.condition, true, isException) : []),
      ...this.ofValue(branch),
    ];
    return [cues, ...later];
  }

  ofRule({ conditions, conclusions }: Pick<Rule, 'conditions'> & { conclusions: { value: Expression }[] }): Cue[] {
    return [
      ...conditions.flatMap((test) => this.ofTest(test, true)),
      ...conclusions.flatMap(({ value }) => this.ofValue(value)),
    ];
  }
}

const isIn = (source: Citation, { any }: Cue): boolean => any.some((piece) => searchableOf(source).includes(piece));

const scoreOf = (source: Citation, cues: readonly Cue[]): number =>
  cues.reduce((score, cue) => score + (isIn(source, cue) ? cue.weight : 0), 0);

/** How a list of quotes is shared out among the rows or branches. */
interface Sharing {
  /** For each quote, how well it fits the row or branch that it fits best. */
  best: number[];
  /** Enough rows or branches are named by no quote to account for the quotes that name none, as "anything else" does not. */
  hasUnnamed: boolean;
  /** Its only quote names just one row or branch, and does not go on to the others. */
  isNarrow: boolean;
}

const sharings = new WeakMap<Citation[], Sharing>();

function shareOut(sources: Citation[], rivals: (Rule | Expression)[]): Sharing {
  const finder = new CueFinder();
  const branchesOf = (part: Expression, isElse = false): Cue[][] => [
    ...(part.kind === 'if' && !isElse ? finder.ofBranches(part) : []),
    ...partsOf(part).flatMap((inner) => branchesOf(inner, part.kind === 'if' && inner === part.no)),
  ];
  const scores = rivals
    .slice(0, MAX_RIVALS)
    .flatMap((rival) => ('conditions' in rival ? [finder.ofRule(rival)] : branchesOf(rival)))
    .map((cues) => sources.map((source) => scoreOf(source, cues)));
  const best = sources.map((_, at) => scores.reduce((most, each) => Math.max(most, each[at] ?? 0), 0));
  const unnamed = scores.filter((each) => !each.some((score, at) => fits(score, best[at])));
  const isNarrow =
    scores.filter(([score = 0]) => score > 0).length === 1 && !/other|else/i.test(sources[0]?.quote ?? '');
  return { best, hasUnnamed: unnamed.length >= best.filter((score) => score < 1).length, isNarrow };
}

const fits = (score: number, best = 0): boolean => best >= 1 && 2 * score > best + 0.01;

export interface QuoteChoice {
  sources: Citation[];
  tests: Working[];
  working: Working | undefined;
  /** The rows of its table, or else all that it can give. */
  rivals: () => Rule[] | Expression[];
  /** With this, the closest quote comes first. */
  ranking: Ranking | undefined;
}

export interface Ranking {
  /** The words that name the rule or function. */
  label: string;
  /** The choices made in the case, such as its region. A rule that holds for every region may quote a row for each. */
  choices: string[];
}

/** The quotes, without those that are about another row or branch. */
export function quotesFor({ sources, tests, working, rivals, ranking }: QuoteChoice): Citation[] {
  if (sources.length === 0) return sources;
  const { best, hasUnnamed, isNarrow } = cached(sharings, sources, () => shareOut(sources, rivals()));
  if (sources.length === 1 ? !isNarrow : !ranking && best.every((score) => score < 1)) return sources;
  const [taken, seen] = [new Set<Expression>(), new Set<RuntimeValue>()];
  visitWorkings([...tests, working], (each) => {
    if (each.expression.kind === 'if' && each.parts[1]) taken.add(each.parts[1].expression);
    if (!isFixed(each)) seen.add(each.value);
  });
  const cues = new CueFinder(taken, seen).ofRule({
    conditions: tests.map(({ expression }) => expression),
    conclusions: working ? [{ value: working.expression }] : [],
  });
  const fitting = sources.filter((source, at) => fits(scoreOf(source, cues), best[at]));
  const keepsGeneral = fitting.length === 0 || !hasUnnamed;
  // A label such as "Line 9: total" names the clause that starts with those words.
  const numbered = Array.from(
    wordsOf(ranking?.label ?? '').matchAll(/ (\p{L}+?)s? (\d\S*)(?= )/gu),
    ([, word, number]) => ({
      any: [`^ ${word} ${number} `],
      weight: 4,
    }),
  );
  const isKept = (source: Citation, at: number) =>
    fitting.includes(source) || (keepsGeneral && (best[at] ?? 0) < 1) || scoreOf(source, numbered) > 0;
  const kept = sources.filter(isKept);
  if (!ranking || kept.length < 2) return kept;
  // A quote for this very row or branch starts ahead of a general one, and behind if it fits another better.
  const lead = (source: Citation) => Math.min(0, scoreOf(source, cues) - (best[sources.indexOf(source)] ?? 0)) / 2;
  const scores = new Map(kept.map((source) => [source, lead(source) + (fitting.includes(source) ? 2 : 0)]));
  const ofCase = [working?.value, ...ranking.choices].flatMap((value, at) => cuesOfValue(value, at === 0 ? 1 : 3));
  for (const cue of [...cues, ...ofCase, ...cuesOfName(ranking.label, 1.2), ...numbered]) {
    const having = kept.filter((source) => isIn(source, cue));
    // What many of the quotes have says little about which is the closest.
    for (const source of having) scores.set(source, (scores.get(source) ?? 0) + cue.weight / Math.sqrt(having.length));
  }
  return kept.sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}
