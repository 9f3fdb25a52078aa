/** Says why a value failed in the words of the read-back. A `Cause` itself quotes the rules, as programs get it. */
import { allParts, expressionsOf } from '../../kb/expressions.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { labelOf } from '../../kb/text.ts';
import type { Cause } from '../../kb/values.ts';
import { groupBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { closed, Phrases } from './phrases.ts';

/** Gives a function that puts labels in place of the names and calculations that a message has in backticks. */
export function failureWords(kb: CompiledKb, phrases = new Phrases(kb)): (cause: Cause) => string {
  const rules = groupBy(kb.rules, ({ id }) => id);
  const labelFor = (name: string | undefined) => {
    const variable = kb.variables.find((each) => each.name === name);
    return variable && labelOf(variable);
  };
  return ({ message, rule: owner = '' }) => {
    const [rule] = rules.get(owner) ?? [];
    const written = [...(rule ? expressionsOf(rule) : []), ...kb.functions.map(({ body }) => body)];
    let words = message;
    phrases.inside(rule && phrases.blocks.of(rule), () => {
      for (const part of allParts(written)) {
        if (!words.includes('`')) return;
        // Before its first date, a dated value is quoted by its own name.
        words =
          part.kind === 'too early'
            ? words.replace(`\`${part.name}\``, (quoted) => labelFor(rule?.conclusions[0]?.variable) ?? quoted)
            : words.replaceAll(ticked(printExpression(part)), () => closed(phrases.term(part)));
      }
    });
    return words.replace(/`([^`]+)`/g, (quoted, name) => labelFor(name) ?? quoted);
  };
}
