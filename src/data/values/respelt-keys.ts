/**
 * A spreadsheet turns the code 0872 into 872, and 1011 into 1011.0 or 1,011. A table that is kept in a sheet would then
 * find no row, and a default would quietly take its place.
 */
import { type FactPath, withValueAt } from '../../engine/facts/fact-paths.ts';
import { Blocks } from '../../kb/blocks.ts';
import { FactError, type FactProblem } from '../../kb/errors.ts';
import { pathOf } from '../../kb/expressions.ts';
import { entry, isRecord } from '../../kb/json.ts';
import type { CompiledKb, Expression, Rule, SheetColumn } from '../../kb/model.ts';
import { numberText, parseNumber } from '../../kb/numbers.ts';
import { lookupIn } from '../../kb/sheets.ts';
import { cached } from '../../util/cache.ts';
import { pushTo } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { LOST_DIGITS, lostDigitsProblem, quoted } from './cell-text.ts';
import { pathText } from './names.ts';
import { numberReadings } from './written-number.ts';

/** The numbers that a spreadsheet could take a text for. Its apostrophe for "keep as text" may have been left on. */
function numbersIn(text: string): string[] {
  if (/^[1-9]\d*$/.test(text)) return [text];
  const { point, comma } = /^'?\d[\d.,' ]*$/.test(text) ? numberReadings(text.replace(/^'/, '')) : {};
  return [point, comma].flatMap((digits) => {
    const number = digits === undefined ? undefined : parseNumber(digits);
    return number === undefined ? [] : numberText(number);
  });
}

/** What is wrong with a text as a key of this column, in words that follow its name. */
function keyCheck({ cells }: SheetColumn, file: string): (text: string) => string | undefined {
  let byNumber: Map<string, string[]> | undefined;
  return (text) => {
    if (LOST_DIGITS.test(text)) return lostDigitsProblem(text);
    const numbers = numbersIn(text);
    if (numbers.length === 0) return undefined;
    if (!byNumber) {
      byNumber = new Map();
      for (const cell of cells)
        if (typeof cell === 'string') for (const number of numbersIn(cell)) pushTo(byNumber, number, cell);
    }
    const alike = numbers.flatMap((number) => byNumber?.get(number) ?? []);
    if (alike[0] === undefined || alike.includes(text)) return undefined;
    return `is ${quoted(text)}, but ${file} has ${quoted(alike[0])}, and a spreadsheet may have changed one into the other; write them alike, or give ${quoted(text)} a row of its own there`;
  };
}

/** The names that lead to the fact that a key is, through any lists. Undefined for a key that is calculated. */
function namesOf(key: Expression, rule: Rule, blocks: Blocks): string[] | undefined {
  const [item, ...fields] = pathOf(key, 'local') ?? [];
  const block = blocks.of(rule)?.chain.findLast((each) => each.item === item);
  return block ? [...block.chain.flatMap(({ itemList }) => itemList.steps), ...fields] : pathOf(key);
}

type Steps = FactPath['steps'];

function textsAt(data: unknown, names: readonly string[], steps: Steps = []): [Steps, string][] {
  if (Array.isArray(data)) return data.flatMap((item, at) => textsAt(item, names, [...steps, at]));
  const [name, ...rest] = names;
  if (name === undefined) return typeof data === 'string' ? [[steps, data]] : [];
  return isRecord(data) ? textsAt(entry(data, name), rest, [...steps, name]) : [];
}

/** The facts that sheets test as free text, each with its check. */
function keysOf({ tables, rules, blocks }: CompiledKb) {
  const linked = new Blocks(blocks);
  return rules.flatMap((rule) => {
    const lookup = lookupIn(rule);
    const sheet = lookup && tables.find(({ name }) => name === lookup.table)?.sheet;
    return (sheet?.tests ?? []).flatMap((column, at) => {
      const names = namesOf(lookup?.keys[at] as Expression, rule, linked);
      const isFreeText = column.type.kind === 'text' && !column.type.choices;
      return sheet && names && isFreeText ? { names, check: keyCheck(column, sheet.file) } : [];
    });
  });
}

const keysByKb = new WeakMap<CompiledKb, ReturnType<typeof keysOf>>();

/** The facts that a sheet lacks as they are written, but has as the same number. `problem` follows the fact's name. */
export const respeltKeysIn = (kb: CompiledKb, facts: unknown): (FactProblem & { problem: string })[] =>
  cached(keysByKb, kb, () => keysOf(kb)).flatMap(({ names, check }) =>
    textsAt(facts, names).flatMap(([steps, text]) => {
      const [fact, problem] = [pathText(steps), check(text)];
      return problem ? { fact, problem, message: `${ticked(fact)} ${problem}` } : [];
    }),
  );

/** The same for one fact that is about to be given. */
export const respeltKeyAt = (kb: CompiledKb, steps: Steps, value: unknown): string | undefined =>
  respeltKeysIn(kb, withValueAt({}, steps, value))[0]?.problem;

/** Throws a `FactError` if the facts hold such a key. */
export function refuseRespeltKeys(kb: CompiledKb, facts: unknown): void {
  const found = respeltKeysIn(kb, facts);
  if (found.length > 0) throw new FactError(found.map(({ fact, message }) => ({ fact, message })));
}
