import { expressionsOf, isOperation, walk } from '../../../src/kb/expressions.ts';
import type { CompiledKb, Expression } from '../../../src/kb/model.ts';

/** Texts by the name of the input, field or variable that the rules compare with them. */
export type TextSuggestions = ReadonlyMap<string, readonly string[]>;

const textsIn = (expression: Expression): string[] =>
  expression.kind === 'text' ? [expression.value] : expression.kind === 'list' ? expression.items.flatMap(textsIn) : [];

/** A field is listed by its own name alone, since each rule may give the list's item a different name. */
export function suggestionsFor(kb: CompiledKb): TextSuggestions {
  const found = new Map<string, Set<string>>();
  const note = (name: string, texts: string[]) => {
    for (const text of texts) found.set(name, (found.get(name) ?? new Set<string>()).add(text));
  };
  for (const expression of [...kb.rules.flatMap(expressionsOf), ...kb.functions.map(({ body }) => body)]) {
    walk(expression, (part) => {
      if (!isOperation(part, '=', '!=', 'in', 'subset')) return;
      for (const side of part.args) {
        if (side.kind === 'variable' || side.kind === 'field') note(side.name, part.args.flatMap(textsIn));
      }
    });
  }
  for (const { variable, value } of kb.rules.flatMap((rule) => rule.conclusions)) note(variable, textsIn(value));
  return new Map([...found].map(([name, texts]) => [name, [...texts]]));
}
