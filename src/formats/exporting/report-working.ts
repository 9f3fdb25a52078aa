/** Lays the steps of a `Why` out as the lines of a ledger: each step once, under the step that uses it. */
import type { Labels } from '../../engine/why/labels.ts';
import { missInWords, ruleInWords, shortQuote } from '../../engine/why/text.ts';
import type { Why, WhyRule, WhyStep, WhyTerm } from '../../engine/why/why.ts';
import { capitalised, listed } from '../../util/wording.ts';
import { headingOf } from './why-parts.ts';

export interface LedgerLine {
  depth: number;
  label: string;
  /** It follows the label directly. */
  how?: string;
  quote?: string | undefined;
  notes?: string;
  /** With its sign, if it is a line of a sum. */
  figure: string;
}

/** A step that would stand deeper starts again at the margin. */
const MAX_DEPTH = 8;
const MAX_STEPS = 400;

class Ledger {
  readonly lines: LedgerLine[] = [];
  readonly #steps: readonly WhyStep[];
  readonly #isBrief: boolean;
  readonly #labels: Labels;
  /** The step that each one stands under, and how deep it is. Those at the margin are under none. */
  readonly #places = new Map<WhyStep, { above: WhyStep | undefined; depth: number }>();
  readonly #written = new Set<WhyStep>();
  readonly #quoted = new Set<string>();

  constructor({ steps, results }: Why, labels: Labels, isBrief: boolean) {
    this.#steps = steps;
    this.#labels = labels;
    this.#isBrief = isBrief;
    const asked = results.flatMap((at) => steps[at] ?? []);
    // An item's result stands in the sum that it is part of, if there is one.
    this.#placeFrom(asked.filter(({ item }) => !item));
    for (const step of asked) if (step.status !== 'none' || step.nearestMiss || !asked[1]) this.#placeFrom([step]);
    for (const [step, { above }] of this.#places) if (!above) this.#step(step, 0);
    if (this.#places.size >= MAX_STEPS)
      this.lines.push({ depth: 0, label: `The working stops here, after ${MAX_STEPS} steps.`, figure: '' });
  }

  /** Breadth first, so that a step stands under the user that is nearest to a result. */
  #placeFrom(results: readonly WhyStep[]): void {
    const placed: WhyStep[] = [];
    const place = (step: WhyStep | undefined, above?: WhyStep) => {
      if (!step || this.#places.has(step) || this.#places.size >= MAX_STEPS) return;
      const depth = above ? ((this.#places.get(above)?.depth ?? 0) + 1) % MAX_DEPTH : 0;
      this.#places.set(step, { above: depth === 0 ? undefined : above, depth });
      placed.push(step);
    };
    for (const result of results) place(result);
    for (const takesMinor of this.#isBrief ? [false] : [false, true])
      for (const step of placed)
        for (const at of step.uses) if (takesMinor || !step.minorUses?.includes(at)) place(this.#steps[at], step);
  }

  /** The step at this place, if it is still to be written under `above`. */
  #next(at: number | undefined, above: WhyStep): WhyStep | undefined {
    const step = this.#steps[at ?? -1];
    return step && this.#places.get(step)?.above === above && !this.#written.has(step) ? step : undefined;
  }

  #step(step: WhyStep, depth: number, sign = ''): void {
    this.#written.add(step);
    const { kind, value, status, rules, notes, nearestMiss, item } = step;
    const { above } = this.#places.get(step) ?? {};
    const label = item && item === above?.item ? withoutSharedStart(step.label, above.label) : step.label;
    const remarks = [...notes, ...(nearestMiss ? [`${missInWords(nearestMiss)}.`] : [])];
    const line = {
      depth,
      label,
      notes: this.#shortened(remarks.join(' '), step),
      figure: sign + (status === 'none' ? 'no value' : value),
    };
    if (rules[0] && !rules[1] && kind !== 'total') this.#rule(rules[0], step, line);
    else {
      this.lines.push(line);
      for (const rule of rules) {
        const figure = `${kind === 'total' ? '+ ' : ''}${rule.isOpen ? 'perhaps ' : ''}${rule.value}`;
        this.#rule({ ...rule, title: '' }, step, { depth: depth + 1, label: headingOf(rule), figure });
      }
    }
    this.#uses(step.uses, step, depth + 1);
  }

  #uses(uses: readonly number[], above: WhyStep, depth: number): void {
    for (const at of uses) {
      const used = this.#next(at, above);
      if (used) this.#step(used, depth);
    }
  }

  /** A numbered step that has a line of its own goes by its number, as on a form. */
  #shortened(words: string, { uses }: WhyStep): string {
    const placed = uses.flatMap((at) => this.#steps[at] ?? []).filter((used) => this.#places.has(used));
    return placed.reduce((text, { label }) => text.replaceAll(label, () => this.#labels.briefly(label)), words);
  }

  /** In brief, only the terms of a sum that have a working of their own have a line of their own. */
  #rule(rule: WhyRule, step: WhyStep, line: LedgerLine): void {
    const { terms = [], working, value, when, sources, isOpen, uses = [] } = rule;
    const isLaidOut = terms.some((term) => !this.#isBrief || this.#next(term.step, step));
    const [name, source, depth] = [rule.isDefault ? 'default' : ruleInWords(rule), sources[0], line.depth + 1];
    const how = [
      !isLaidOut && working && working !== value ? ` = ${working}` : '',
      name ? `, ${isOpen ? 'perhaps ' : ''}by ${name}` : '',
      when[0] ? `, as ${listed(when)}` : '',
    ];
    const isFirstUse = source && !isOpen && !this.#quoted.has(source.quote);
    if (isFirstUse) this.#quoted.add(source.quote);
    const quote = isFirstUse ? shortQuote(source, this.#isBrief ? 64 : 200) : undefined;
    this.lines.push({ ...line, how: this.#shortened(how.join(''), step), quote });
    const plain: WhyTerm[] = [];
    const flush = () => {
      const [first, second] = plain;
      const all = plain.splice(0).map((term) => `${term.sign} ${term.value}${term.label && ` (${term.label})`}`);
      if (second) this.lines.push({ depth, label: this.#shortened(all.join(' '), step), figure: '' });
      else if (first)
        this.lines.push({ depth, label: capitalised(first.label), figure: `${first.sign} ${first.value}` });
    };
    for (const term of isLaidOut ? terms : []) {
      const used = this.#next(term.step, step);
      if (used || !this.#isBrief) flush();
      if (used) this.#step(used, depth, `${term.sign} `);
      else plain.push(term);
    }
    flush();
    this.#uses(uses, step, depth);
  }
}

/** "Paid" for "Line 2: Paid" under "Line 2: Fee". */
function withoutSharedStart(label: string, above: string): string {
  const [own, other] = [label.split(': '), above.split(': ')];
  return own.slice(own.findIndex((part, at) => part !== other[at] || at === own.length - 1)).join(': ');
}

/** The brief ledger leaves out the steps that only ruled something out, and cuts quotes shorter. */
export const ledgerOf = (why: Why, labels: Labels, isBrief: boolean): LedgerLine[] =>
  new Ledger(why, labels, isBrief).lines;
