import type { Expression, Type } from '../../kb/model.ts';
import { parseNumber } from '../../kb/numbers.ts';
import { describeType, printExpression, printText } from '../../kb/print.ts';
import { fold, nearest } from '../../kb/text.ts';
import { numberFits } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';
import { listed } from '../../util/wording.ts';

interface ConstantMismatch {
  constant: Expression;
  message: string;
  help: string;
  replacements?: string[];
}

// A table may test thousands of choices, each in a row of its own.
const choiceSets = new WeakMap<string[], Set<string>>();

function isChoice(value: string, choices: string[]): boolean {
  return cached(choiceSets, choices, () => new Set(choices.map(fold))).has(fold(value));
}

/**
 * The constants in an expression that a type rules out. Ranges count only for a value that is `stored`, since comparing
 * with a number outside the range is a fair way to write a limit.
 */
export function* mismatchesIn(
  expression: Expression,
  type: Type,
  subject: string,
  stored: boolean,
): Generator<ConstantMismatch> {
  const inside = (part: Expression, inner = type) => mismatchesIn(part, inner, subject, stored);
  if (expression.kind === 'if') {
    yield* inside(expression.yes);
    yield* inside(expression.no);
  } else if (type.kind === 'list') {
    for (const item of expression.kind === 'list' ? expression.items : [expression]) yield* inside(item, type.item);
  } else if (type.kind === 'record' && expression.kind === 'record') {
    const fields = new Map(type.fields.map((field) => [field.name, field]));
    for (const { name, value } of expression.fields) {
      const field = fields.get(name);
      if (field) yield* mismatchesIn(value, field.type, `${subject}.${name}`, stored);
    }
  } else if (type.kind === 'text' && type.choices && expression.kind === 'text') {
    if (isChoice(expression.value, type.choices)) return;
    const closest = printText(nearest(expression.value, type.choices) ?? '');
    const others = type.choices.length <= 8 ? `; the choices are ${listed(type.choices.map(printText))}` : '';
    const message = `${printExpression(expression)} is not one of the choices of \`${subject}\``;
    yield { constant: expression, message, help: `the closest is ${closest}${others}`, replacements: [closest] };
  } else if (type.kind === 'number' && expression.kind === 'number' && (stored || type.choices)) {
    if (type.choices ? isChoice(expression.value, type.choices) : numberFits(type)(parseNumber(expression.value) ?? 0))
      return;
    yield {
      constant: expression,
      message: `\`${subject}\` cannot be ${printExpression(expression)}`,
      help: `it is ${describeType(type)}`,
    };
  }
}
