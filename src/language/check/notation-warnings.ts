import { isOperation, operands } from '../../kb/expressions.ts';
import type { Expression } from '../../kb/model.ts';
import { textOf } from '../syntax/source-file.ts';
import type { Syntax } from '../syntax/syntax.ts';

export type Warn = (
  expression: Expression,
  code: string,
  message: string,
  help: string,
  replacements?: string[],
) => void;

const DATE = /^(?:\d\d?([-/])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d\/\d\d?\/\d\d?)$/;
const RANGE = /^(\d+(?:\.\d+)?)-(\d+(?:\.\d+)?)$/;

function warnOfRange(value: Expression, help: (low: string, high: string) => string, syntax: Syntax, warn: Warn): void {
  if (!isOperation(value, '-')) return;
  const [, low = '', high = ''] = RANGE.exec(textOf(syntax.spanOf(value))) ?? [];
  if (Number(low) >= Number(high)) return;
  const advice = `${help(low, high)}; to subtract, put spaces around \`-\``;
  warn(value, 'range-as-subtraction', 'this is read as a subtraction, not as a range', advice);
}

/** A result of `10-20` would be -10. */
export function warnOfConcludedRanges(syntax: Syntax, warn: Warn): void {
  for (const { conclusions } of syntax.rules)
    for (const { value } of conclusions) warnOfRange(value, () => 'give one number, or a text in quotes', syntax, warn);
}

function warnOfRanges(test: Expression, syntax: Syntax, warn: Warn): void {
  if (!isOperation(test, '=', '!=', 'in')) return;
  const [, right] = operands(test);
  for (const value of right.kind === 'list' ? right.items : [right]) {
    warnOfRange(value, (low, high) => `write \`between ${low} and ${high}\``, syntax, warn);
  }
}

/** In `min(rate, 0,5)` the commas are spaced differently because only one of them was meant to separate. */
function warnOfDecimalCommas(part: Expression, syntax: Syntax, warn: Warn): void {
  const isExtreme = part.kind === 'call' && /^(min|max)$/.test(part.name);
  const values = part.kind === 'list' ? part.items : isExtreme ? part.args : [];
  if (values.length < 2) return;
  const pairs = values.slice(1).map((value, at) => {
    const before = values[at] as Expression;
    return { before, value, isTight: syntax.spanOf(value).from - syntax.spanOf(before).to === 1 };
  });
  const hasSpaced = pairs.some(({ isTight, before }) => {
    const { file, to } = syntax.spanOf(before);
    return !isTight && file.text.startsWith(', ', to);
  });
  const pair = pairs.find(
    ({ before, value, isTight }) => isTight && before.kind === 'number' && value.kind === 'number',
  );
  if (!hasSpaced || !pair) return;
  const written = [pair.before, pair.value].map((value) => textOf(syntax.spanOf(value))).join(',');
  const help = 'write a decimal with a point, or put a space after the comma';
  warn(pair.before, 'decimal-comma', `\`${written}\` is read as two numbers`, help);
}

/** Warns of everyday ways to write a date, a range or a decimal that happen to be valid as something else. */
export function warnOfNotation(part: Expression, syntax: Syntax, warn: Warn): void {
  if (isOperation(part, '/', '-') && DATE.test(textOf(syntax.spanOf(part)))) {
    const what = part.op === '/' ? 'division' : 'subtraction';
    const help = 'write a date as year-month-day, like 2025-06-30';
    warn(part, `date-as-${what}`, `this is read as a ${what}, not as a date`, help);
  }
  warnOfRanges(part, syntax, warn);
  warnOfDecimalCommas(part, syntax, warn);
}
