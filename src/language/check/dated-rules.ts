/** Ties dated rules and values to the date that `as of` names. */
import { pathOf } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import type { Report, Span } from '../syntax/source-file.ts';
import type { Syntax, WrittenPeriod } from '../syntax/syntax.ts';
import { shown } from './expectations.ts';
import type { Typer } from './typer.ts';
import { DATE, join, kindInWords, resolved } from './types.ts';

export class DatedRules {
  readonly #syntax: Syntax;
  readonly #report: Report;
  /** The rows of a table share their conditions. */
  readonly #conditions = new Map<WrittenPeriod, Expression[]>();
  #isRefused = false;

  constructor(syntax: Syntax, report: Report) {
    this.#syntax = syntax;
    this.#report = report;
  }

  #asOf(span: Span): Expression | undefined {
    const { headings, unparsedNames } = this.#syntax;
    const asOf = headings[0]?.notes.asOf;
    if (asOf || this.#isRefused || unparsedNames.has('knowledge')) return asOf;
    this.#isRefused = true;
    const where =
      headings.length > 0
        ? 'under the `knowledge base` line'
        : 'start with a line like `knowledge base claims`, and under it';
    const help = `${where}${headings.length > 0 ? ',' : ''} write \`as of\` and the date that counts, like \`as of loss_date\` or \`as of today\``;
    this.#report.error({ code: 'no-as-of', message: 'nothing says which date decides what is in force', help, span });
    return undefined;
  }

  /** One condition for each end of the period. */
  conditionsFor(period: WrittenPeriod | undefined): Expression[] {
    if (!period) return [];
    const { from, to, span } = period;
    const placed = (expression: Expression): Expression => {
      this.#syntax.spans.set(expression, span);
      return expression;
    };
    const test = (op: '>=' | '<=', value: string | undefined): Expression[] => {
      if (!value) return [];
      const end = placed({ kind: 'date', value });
      return [placed({ kind: 'operation', op, args: [this.#asOf(span) ?? end, end], at: span.file.at(span.from) })];
    };
    return cached(this.#conditions, period, () => [...test('>=', from), ...test('<=', to)]);
  }

  /** A concluded value, which is told which date decides if it stands for the time before a dated value begins. */
  completed(value: Expression): Expression {
    if (value.kind === 'too early') value.date = this.#asOf(this.#syntax.spanOf(value)) ?? value.date;
    return value;
  }
}

/** If the date is wrong, each dated rule is wrong too, so call this before their conditions are checked. */
export function isAsOfSound(asOf: Expression, typer: Typer): boolean {
  const refuse = (fault: string, help: string) =>
    !typer.expect.refuse(asOf, 'wrong-type', `${shown(asOf)} ${fault}`, help);
  if (!pathOf(asOf))
    return refuse('is not a name', 'give the date a name with `define`, and write that name after `as of`');
  const type = resolved(typer.typed(asOf).type);
  if (!join(type, DATE)) {
    const help =
      type.kind === 'datetime'
        ? 'name its day with a `define`, using `local_date(…)`'
        : 'name an input or a variable that is a date';
    return refuse(`is ${kindInWords(type)}, but \`as of\` needs a date`, help);
  }
  return (
    !type.optional ||
    refuse('may be none, and then nothing would say what is in force', 'name a date that is always there')
  );
}
