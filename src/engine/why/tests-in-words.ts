/** Says what tests found, as sentences that are true of the case: "Weight (69) is more than 53 and at most 70". */
import { order } from '../../kb/calculations.ts';
import { isUpperLimit, MIRRORED, OPPOSITE, type Ordering } from '../../kb/comparisons.ts';
import { isMoment } from '../../kb/dates.ts';
import { isOperation } from '../../kb/expressions.ts';
import { constantOf, isGap, type RuntimeValue } from '../../kb/values.ts';
import { cached } from '../../util/cache.ts';
import { listed } from '../../util/wording.ts';
import { operationInWords, valueInWords } from '../explain/phrases.ts';
import { type Context, type Figures, inside, taken } from './figures.ts';
import type { Working } from './working.ts';

/** All that the tests say about one thing. */
interface Findings {
  subject: Working;
  context: Context;
  /** The tightest lower limit and upper limit. */
  limits: { op: Ordering; limit: Working }[];
  others: string[];
  /** Constants that it is not. */
  not: Set<string>;
  /** Its value alone says that it passed. */
  isNamed: boolean;
}

const MOST_DENIED = 3;

const isOrdered = ({ value }: Working): boolean => value !== null && !isGap(value);

export function testsInWords(figures: Figures, tests: readonly Working[], outer: Context): string[] {
  const found = new Map<string, Findings | undefined>();
  const about = (subject: Working, context: Context) =>
    cached(found, figures.subject(subject, { ...context, tests: [] }), () => ({
      subject,
      context,
      limits: [],
      others: [],
      not: new Set<string>(),
      isNamed: false,
    })) as Findings;
  const beside = (other: Working, { subject, context }: Findings) =>
    figures.calculation(other, context, figures.typeOf(subject));

  function limit(own: Findings, op: Ordering, bound: Working): void {
    const at = own.limits.findIndex((each) => isUpperLimit(each.op) === isUpperLimit(op));
    const known = own.limits[at];
    if (!known) own.limits[isUpperLimit(op) ? 'push' : 'unshift']({ op, limit: bound });
    else if (order(bound.value, known.limit.value) * (isUpperLimit(op) ? -1 : 1) > 0)
      own.limits[at] = { op, limit: bound };
  }

  function compare(test: Working, op: string, context: Context): void {
    const isMirrored = op in MIRRORED && constantOf((test.parts[0] as Working).expression) !== undefined;
    const [subject, other, high] = (isMirrored ? test.parts.toReversed() : test.parts) as [Working, Working, Working];
    const [own, holds] = [about(subject, context), test.value === true];
    const constant = constantOf(other.expression);
    if (op === 'between') {
      if (holds || (isOrdered(other) && order(subject.value, other.value) < 0)) limit(own, holds ? '>=' : '<', other);
      if (holds || (isOrdered(high) && order(subject.value, high.value) > 0)) limit(own, holds ? '<=' : '>', high);
    } else if (op in OPPOSITE) {
      const direct = (isMirrored ? MIRRORED[op as Ordering] : op) as Ordering;
      limit(own, holds ? direct : OPPOSITE[direct], other);
    } else {
      const isSame = holds !== (op === '!=');
      const values = op === 'in' && Array.isArray(constant) ? constant : [constant as RuntimeValue];
      if (constant === undefined || op === 'subset')
        own.others.push(
          `${isSame ? '' : 'not '}${op === 'in' ? 'one of ' : op === 'subset' ? 'all among ' : isSame ? 'the same as ' : ''}${beside(other, own)}`,
        );
      else if (isSame) own.isNamed = true;
      else for (const value of values) if (value !== null) own.not.add(valueInWords(value, figures.typeOf(subject)));
    }
  }

  function read(whole: Working, context: Context): void {
    const test = taken(whole, context);
    const { expression, parts, value, members } = test;
    const [witness] = members ?? [];
    if (constantOf(expression) !== undefined) return;
    if (isOperation(expression, 'and', 'or', 'not')) for (const part of parts) read(part, context);
    else if (figures.nameOf(test, context) !== undefined) about(test, context).isNamed = true;
    else if (isGap(value) && parts.length > 0 && !members)
      for (const part of parts) isGap(part.value) && read(part, context);
    else if (expression.kind === 'operation' && typeof value === 'boolean') compare(test, expression.op, context);
    else if (expression.kind === 'call' && witness?.working && value === (expression.name === 'any')) {
      const inner = inside(witness, context);
      const words = testsInWords(figures, [witness.filter ?? [], witness.working].flat(), inner);
      found.set(`for ${figures.labelOfMember(witness, context)}, ${listed(words)}`, undefined);
    } else {
      const words = figures.readBack(test, value !== false);
      const seen = members
        ? []
        : parts.flatMap((part) =>
            constantOf(part.expression) === undefined ? figures.calculation(part, context) : [],
          );
      found.set(
        isGap(value)
          ? `whether ${words} is ${valueInWords(value)}`
          : words + (seen[0] ? `, given ${listed(seen)}` : ''),
        undefined,
      );
    }
  }

  function sentence({ subject, context, limits, others, not, isNamed }: Findings): string {
    const isDate = isMoment(subject.value);
    const claims = [
      ...limits.map(({ op, limit: bound }) =>
        operationInWords(op, ['', beside(bound, about(subject, context))], isDate).slice(4),
      ),
      ...others,
    ];
    if (claims.length > 0 && !isNamed) return `${figures.subject(subject, context)} is ${claims.join(' and ')}`;
    const denied = !isNamed && not.size > 0 && typeof subject.value !== 'boolean';
    return `${figures.subject(subject, context, false)} is ${figures.value(subject)}${denied ? `, not ${not.size > MOST_DENIED ? 'one of those listed' : listed([...not], 'or')}` : ''}`;
  }

  // Wording a test may bring up the conditions of an `if` inside it.
  const context = { ...outer, tests: [...tests] };
  const sentences: string[] = [];
  while (context.tests.length > 0) {
    found.clear();
    for (const test of context.tests.splice(0)) read(test, context);
    for (const [words, findings] of found) sentences.push(findings ? sentence(findings) : words);
  }
  return [...new Set(sentences)];
}
