/** Lays an account out as lines of text: each step once, under the step that uses it. */
import { withCommas } from '../../kb/limits.ts';
import type { Citation, Formula } from '../../kb/model.ts';
import { groupBy } from '../../util/collections.ts';
import { capitalised, listed } from '../../util/wording.ts';
import type { Account, AccountRule } from './account.ts';
import type { FactInWords } from './facts-in-words.ts';
import { type Placing, type Term, termInWords } from './figures.ts';
import { isRefusal } from './refusals.ts';
import type { WhyRule } from './why.ts';
import { isCall, type Step } from './working.ts';

const WIDTH = 120;
const PAGE = 60;
/** A step that would stand deeper starts again at the margin. */
const MAX_DEPTH = 6;
const MAX_STEPS = 300;
const SHORTEST_QUOTE = 40;
const MOST_FACTS = 120;

/** How much an account leaves out. Each style is shorter than the one before, and the first that fits a page is used. */
const STYLES = {
  /** Nothing, and each term of a sum has a line. */
  roomy: 0,
  /** Terms share lines, and quotes are cut. */
  close: 1,
  /** The minor steps. */
  main: 2,
  /** The calls inside a call that comes to nothing. An account that no style fits on a page has this one. */
  short: 3,
  /** The calls that are three deep, where their function has been shown at work before. */
  shortest: 4,
};

/** Breaks at spaces, and a word only if it is longer than a line. */
function wrapped(text: string, margin = ''): string[] {
  const lines: string[] = [];
  let rest = text.replace(/\s+/g, ' ');
  for (let start = margin; rest; start = `${margin}    `) {
    const room = WIDTH - start.length;
    const space = rest.length <= room ? rest.length : rest.lastIndexOf(' ', room);
    const end = space > 0 ? space : room;
    lines.push(start + rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return lines;
}

/** A row of a table, or a sentence that ends in a figure, needs both its ends, so it loses its middle. */
export function shortQuote({ quote }: Citation, room: number): string {
  const words = quote.replace(/\s+/g, ' ').trim();
  if (words.length <= room) return words;
  const cells = /(?: [^ |]+){0,2} ?\|.*|(?: \S+){3} \S*\d\S*$/.exec(words)?.[0] ?? '';
  const end = cells.length < room / 2 ? cells : '';
  return `${words
    .slice(0, room - end.length - 1)
    .replace(/[\s,;:|]+\S*$/, '')
    .replace(/ \([^)]{0,30}$/, '')}…${end}`;
}

/** Such as `“Cash is not covered”` or `row 4 of fees.csv`. Undefined for a rule that goes by the label of its step. */
export const ruleInWords = ({ title, row, sheet }: Pick<WhyRule, 'title' | 'row' | 'sheet'>): string | undefined =>
  title && `${row ? `row ${withCommas(row)} of ` : ''}${sheet ?? `“${title}”`}`;

export const missInWords = (miss: Omit<WhyRule, 'terms' | 'uses'>): string =>
  `Nearest miss: ${ruleInWords(miss) ?? 'its definition'} would give ${miss.value}, but ${listed(miss.when)}`;

/** Why the rules before a default or a last row did not apply, or why none did. */
export const unmetInWords = ([rule]: readonly AccountRule[], unmet: readonly string[]): string =>
  `no ${rule ? (rule.title ? 'earlier ' : 'other ') : ''}rule applies: ${unmet.join('; ')}`;

const isSameSentence = (a = '', b = ''): boolean => a.replace(/\.$/, '') === b.replace(/\.$/, '');

const isNil = (step: Step): boolean => (isCall(step) ? step.body : step.settlement).value === 0;

class Layout {
  readonly #lines: string[] = [];
  readonly #account: Account;
  readonly #style: number;
  /** The step that each one stands under, and how deep it is. Those at the margin are under none. */
  readonly #places = new Map<Step, { above: Step | undefined; depth: number }>();
  readonly #functions = new Set<Formula>();
  readonly #written = new Set<Step>();
  readonly #quoted = new Set<string>();

  constructor(account: Account, style: number) {
    const { selection } = account;
    this.#account = account;
    this.#style = style;
    this.#placeFrom(selection.results.filter(({ item }) => !item));
    for (const result of selection.results)
      if (result.settlement.status !== 'none' || selection.isRefused(result)) this.#placeFrom([result]);
  }

  get stepCount(): number {
    return this.#places.size;
  }

  get leavesAnyOut(): boolean {
    const uses = [...this.#places.keys()].flatMap((step) => [...this.#account.selection.usesOf(step).keys()]);
    return uses.some((used) => !this.#places.has(used));
  }

  write(): string[] {
    for (const [step, { above }] of this.#places) {
      if (above) continue;
      const isSetOff = this.#style < STYLES.short || this.#account.selection.results.some((result) => result === step);
      if (this.#lines.length > 0 && isSetOff) this.#lines.push('');
      this.#step(step, '');
    }
    if (this.#places.size >= MAX_STEPS)
      this.#lines.push('', `This stops at ${MAX_STEPS} steps. To see more, make one of the values above the goal.`);
    return this.#lines;
  }

  /**
   * Breadth first, so that a step stands under the user that is nearest to a result. A user that comes to nothing, and
   * then one for which the step is minor, gets it only if no other does.
   */
  #placeFrom(results: readonly Step[]): void {
    const placed: Step[] = [];
    const place = (step: Step, above?: Step) => {
      if (this.#places.has(step) || this.#places.size >= (this.#style === STYLES.short ? MAX_STEPS : PAGE + 1)) return;
      const depth = above ? ((this.#places.get(above)?.depth ?? 0) + 1) % MAX_DEPTH : 0;
      this.#places.set(step, { above: depth === 0 ? undefined : above, depth });
      placed.push(step);
      if (isCall(step)) this.#functions.add(step.formula);
    };
    for (const result of results) place(result);
    for (const round of this.#style < STYLES.main ? [0, 1, 2] : [0, 1])
      for (const step of placed)
        for (const [used, isMinor] of this.#account.selection.usesOf(step))
          if (round >= (isMinor ? 2 : Number(isNil(step))) && !this.#leavesOut(used, step)) place(used, step);
  }

  #leavesOut(step: Step, above: Step): boolean {
    if (!isCall(step) || !isCall(above) || this.#style < STYLES.short) return false;
    const caller = this.#places.get(above)?.above;
    const isDeep = !!caller && isCall(caller);
    return isNil(above) || (this.#style === STYLES.shortest && isDeep && this.#functions.has(step.formula));
  }

  /** A quote is given once. In the shorter styles it is cut to the room that its line has left, if that is enough. */
  #write(margin: string, text: string, [source]: readonly Citation[] = []): void {
    const lines = wrapped(text, margin);
    if (source && !this.#quoted.has(source.quote)) {
      this.#quoted.add(source.quote);
      const [room, whole] = [WIDTH - (lines.at(-1)?.length ?? 0) - 5, shortQuote(source, WIDTH - margin.length - 8)];
      const fits = whole.length <= room || (this.#style !== STYLES.roomy && room >= SHORTEST_QUOTE);
      lines.push(fits ? `${lines.pop()} [“${shortQuote(source, room)}”]` : `${margin}    [“${whole}”]`);
    }
    this.#lines.push(...lines);
  }

  #step(step: Step, margin: string, sign = ''): void {
    this.#written.add(step);
    const placing: Placing = (used) => {
      const place = this.#places.get(used);
      return place && (place.above === step ? 'below' : 'elsewhere');
    };
    const { kind, label, value, status, rules, notes, unmet, nearestMiss } = this.#account.describe(
      step,
      this.#places.get(step)?.above,
      placing,
    );
    const [inner, isSettled] = [`${margin}  `, status === 'decided' || status === 'none'];
    const head = `${sign}${label} ${status === 'decided' ? `= ${value}` : status === 'none' ? 'has no value' : `is ${value}`}`;
    const otherwise = unmet[0] ? [unmetInWords(rules, unmet)] : [];
    const [only, other] = rules;
    if (only && !other && kind !== 'total' && (isSettled || !only.isOpen))
      this.#rule(step, margin, head, { ...only, when: [...only.when, ...otherwise] });
    else {
      this.#write(margin, [head, ...otherwise].join(', as '));
      for (const rule of rules) {
        const amount = `${rule.isOpen ? 'perhaps ' : ''}${rule.value}`;
        this.#rule(
          step,
          inner,
          kind === 'total' ? `+ ${rule.item ? `${rule.item}: ` : ''}${amount}` : capitalised(amount),
          rule,
        );
      }
    }
    for (const note of notes) this.#write(inner, note);
    if (nearestMiss) this.#write(inner, missInWords(nearestMiss), nearestMiss.sources);
    for (const used of this.#account.selection.usesOf(step).keys())
      if (this.#isNext(used, step)) this.#step(used, inner);
  }

  #isNext(used: Step | undefined, above: Step): used is Step {
    return !!used && this.#places.get(used)?.above === above && !this.#written.has(used);
  }

  /** A sum is laid out line by line. In the shorter styles, neighbouring terms with no step of their own share a line. */
  #rule(step: Step, margin: string, start: string, rule: AccountRule): void {
    const { terms = [], working, value, title, when, because, sources, uses, isDefault, isOpen } = rule;
    const [inner, isRoomy, by] = [`${margin}  `, this.#style === STYLES.roomy, ruleInWords(rule)];
    const isLaidOut = terms.some((term) => isRoomy || this.#isNext(term.step, step));
    const rest =
      working?.startsWith(`${value} (`) && /^[^()]*\(([^()]|\([^()]*\))*\)$/.test(working)
        ? working.slice(value.length)
        : working && working !== value && `${/ is not \w+ \w+$/.test(start) ? ':' : ' ='} ${working}`;
    const grounds = `${by ? `, by ${by}` : ''}${when[0] ? `, as ${listed(when)}` : isDefault ? ', by default' : ''}`;
    // Under a no for “refused”, the quote would read as a refusal.
    const isHarmless = !isCall(step) && step.settlement.value === false && !isRefusal(step);
    const message = because && !isSameSentence(because, title) ? `. ${because}` : '';
    this.#write(margin, start + ((!isLaidOut && rest) || '') + grounds + message, isOpen || isHarmless ? [] : sources);
    const plain: Term[] = [];
    const flush = () =>
      this.#write(
        inner,
        plain
          .splice(0)
          .map((term) => `${term.sign} ${termInWords(term)}`)
          .join(' '),
      );
    for (const term of isLaidOut ? terms : []) {
      if (isRoomy || this.#isNext(term.step, step)) flush();
      if (this.#isNext(term.step, step)) this.#step(term.step, inner, `${term.sign} `);
      else plain.push(term);
    }
    flush();
    for (const used of uses) if (this.#isNext(used, step)) this.#step(used, inner);
  }
}

/** Says that working is left out, and gives the facts that the steps which are left do not show. */
function footnote(text: string, facts: FactInWords[]): string {
  const said = text.replace(/\s+/g, ' ');
  const isSaid = ({ label, words }: FactInWords) =>
    [`${label} (${words}`, `${label} is ${words}`, `${words} (${label}`].some((form) => said.includes(form));
  const others =
    facts.length > MOST_FACTS ? [] : facts.filter((fact) => !isSaid(fact) && !/^[\d,]+ items?$/.test(fact.words));
  const byItem = Array.from(
    groupBy(others, ({ item }) => item),
    ([item, own]) => `${item && `${item}: `}${own.map(({ label, words }) => `${label} ${words}`).join(', ')}`,
  );
  return `The working of figures that were only compared is left out.${byItem[0] ? ` Other facts relied on: ${byItem.join('; ')}.` : ''}`;
}

const WAITING = 'Some of the working is left out until the missing facts are given.';

const fitsPage = (text: string): boolean => text.split('\n').length <= PAGE;

/** `before` and `after` are sentences to put around the steps. */
export function accountAsText(account: Account, before: string[], after: string[], facts: () => FactInWords[]): string {
  const linesOf = (sentences: string[]) => sentences.flatMap((sentence) => wrapped(sentence));
  const joined = (...blocks: string[][]) => blocks.flatMap((block) => (block[0] ? block.join('\n') : [])).join('\n\n');
  const waits = account.selection.results.some(({ settlement }) => settlement.status === 'undetermined');
  const withoutFootnote: string[] = [];
  let longer = '';
  for (const style of Object.values(STYLES)) {
    const layout = new Layout(account, style);
    if (layout.stepCount > PAGE && style !== STYLES.short) continue;
    const steps = layout.write();
    const text = joined(linesOf(before), steps, linesOf(after));
    const noted =
      layout.leavesAnyOut && layout.stepCount < MAX_STEPS
        ? joined(linesOf(before), steps, linesOf([waits ? WAITING : footnote(text, facts()), ...after]))
        : text;
    if (fitsPage(noted)) return noted;
    withoutFootnote.push(text);
    if (style === STYLES.short) longer = noted;
  }
  return withoutFootnote.find(fitsPage) ?? longer;
}
