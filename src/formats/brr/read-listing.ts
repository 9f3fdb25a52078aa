import { HornbookError } from '../../kb/errors.ts';
import { exactNumber, type Json, type JsonObject, setEntry } from '../../kb/json.ts';
import { asName } from '../importing/imported.ts';
import type { BrrRule, BrrSource, BrrVariable } from './source.ts';

const RULE = /^\((.*)\)\s*(?:→|->)\s*(.+?)\s=\s?(.*)$/;
/** A word is part of the name if a sign follows it outside a list, as in `Amount IN USD > 5`. */
const PREDICATE = /^(.+?)\s((?:NOT )?(?:BETWEEN|SUBSET|IN)(?![^[]*\s[!<>=]=?\s)|!=|>=|<=|=|>|<)(?:\s+(.*))?$/;
const PROVIDED = / \(Provided: (.*), Status: [\w ]+, Result: \w+\)$/;
/** What a process prints beside its rules. */
const REMARK =
  /^(Rule Status|State|Evaluation Message|Reasoned Items|Error Message|Reasoning Method|Knowledge Base Type):/;
/** BRR prints a text bare, and joins tests only with `∧`. In a listing that was typed, these would pass for part of a text. */
const AMBIGUOUS_TEXT = /^["'“‘].*["'”’]$|^[^[].*(\s(and|or)\s|[&|∨^,]).*[=<>]/i;
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/;
const ITEM = /\s*('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^,]+)\s*(?:,|$)/gy;

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());

export const isListing = (text: string): boolean => linesOf(text).some((line) => RULE.test(line));

/** As Python prints a value: a text stands bare, except inside a list. */
function valueIn(text: string): Json {
  if (/^\[.*\]$/.test(text))
    return [...text.slice(1, -1).matchAll(ITEM)].map(([, item = '']) =>
      /^['"]/.test(item) ? item.slice(1, -1).replace(/\\(.)/g, '$1') : valueIn(item.trim()),
    );
  if (text === 'True' || text === 'False') return text === 'True';
  return text === 'None' ? null : NUMBER.test(text) ? exactNumber(text) : text;
}

type Printed = BrrVariable & { text: string };

/** A listing prints texts without quotes, so a bare `5` is the text "5" if the variable's other values are texts. */
function restoreTexts(all: readonly Printed[], facts: readonly Printed[]): void {
  const textVariables = new Set(
    all
      .filter((one) => !facts.includes(one) && [one.value].flat().some((each) => typeof each === 'string'))
      .map(({ id }) => id),
  );
  for (const each of all) if (textVariables.has(each.id) && !Array.isArray(each.value)) each.value = each.text;
}

/** What `display()` prints of a knowledge base, or `display_state()` of a process. */
export function readListing(listing: string): BrrSource {
  const printed: Printed[] = [];
  const variable = <More>(id: string, text: string, more: More) => {
    const made = { id: asName(id), label: undefined, value: valueIn(text), text, ...more };
    printed.push(made);
    return made;
  };
  const provided: Printed[] = [];
  const rules: BrrRule[] = [];
  for (const [at, line] of linesOf(listing).entries()) {
    if (line === '' || REMARK.test(line)) continue;
    const [, tests, id, value = ''] = RULE.exec(line) ?? [];
    if (tests === undefined || id === undefined)
      throw new HornbookError(`line ${at + 1} is not a rule like \`(age >= 18) → adult = True\``);
    const rule: BrrRule = { number: rules.length + 1, predicates: [], conclusion: variable(id, value, {}) };
    for (const test of tests === '' ? [] : tests.split(/\s*∧\s*/)) {
      const [, name, operator = '', constant = ''] = PREDICATE.exec(test.replace(PROVIDED, '')) ?? [];
      const [, fact = 'None'] = PROVIDED.exec(test) ?? [];
      if (AMBIGUOUS_TEXT.test(constant))
        rule.fault = `\`${constant}\` may or may not be one text; write a text without quotes, and join tests with ∧`;
      if (name === undefined) rule.fault = `\`${test}\` is not a variable, an operator and a constant`;
      else rule.predicates.push(variable(name, constant, { operator }));
      if (name !== undefined && fact !== 'None') provided.push(variable(name, fact, {}));
    }
    rules.push(rule);
  }
  restoreTexts(printed, provided);
  const facts: JsonObject = {};
  for (const { id, value } of provided) setEntry(facts, id, value);
  return { kind: 'a BRR listing', dialect: 'python', rules, facts, reasoned: [], losses: [] };
}
