import { concludedBy } from '../../kb/expressions.ts';
import type { Type } from '../../kb/model.ts';
import { firstFew, ticked } from '../../util/wording.ts';
import type { CaseSensitivity } from '../importing/case-sensitivity.ts';
import type { RulesToWrite } from '../writing/write-rules.ts';
import type { Decisions } from './decisions.ts';
import { canFail, mayNotTerminate, variablesWith } from './inspect-rules.ts';

const MAX_NAMED = 3;

const someOf = (names: readonly string[], word = 'and') => firstFew([...new Set(names)].map(ticked), MAX_NAMED, word);

/** The paths in a fact that pass a test. Those inside a list use the list's name. */
function pathsIn(type: Type, path: string, isWanted: (leaf: Type) => boolean): string[] {
  if (type.kind === 'record')
    return type.fields.flatMap((field) => pathsIn(field.type, `${path}.${field.name}`, isWanted));
  if (type.kind === 'list') return pathsIn(type.item, path, isWanted);
  return isWanted(type) ? [path] : [];
}

/** Notes for the person on where the imported rules can still decide differently from a DMN engine. */
export function differencesIn(
  outline: RulesToWrite,
  { owners, breakable }: Decisions,
  { compared }: CaseSensitivity,
  mayUseNone: readonly string[],
): string[] {
  const kept = new Set(concludedBy(outline.rules));
  const decisionsOf = (variables: readonly string[]) =>
    variables.filter((name) => kept.has(name)).map((name) => owners.get(name) ?? name);
  const required = outline.inputs.flatMap(({ name, type }) =>
    pathsIn(type, name, ({ optional }) => !optional).length > 0 ? name : [],
  );
  const failing = decisionsOf([
    ...mayUseNone,
    ...variablesWith(
      outline,
      (part) =>
        canFail(part) ||
        (part.kind === 'call' && mayUseNone.includes(part.name)) ||
        (part.kind === 'variable' && breakable.has(part.name)),
    ),
  ]);
  const texts = [
    ...compared.flatMap(([variable, path]) => (kept.has(variable) ? path : [])),
    ...outline.inputs.flatMap(({ name, type }) =>
      pathsIn(type, name, (leaf) => leaf.kind === 'text' && !!leaf.choices),
    ),
  ];
  const dividing = decisionsOf(variablesWith(outline, mayNotTerminate));
  return [
    required.length > 0 &&
      `a null in ${someOf(required, 'or')} counts as unknown and is asked for, where DMN goes on with the null and may reach an answer`,
    failing.length > 0 &&
      `${someOf(failing)} can fail, such as by dividing by zero or calculating with a null, where DMN goes on with null and may reach an answer`,
    texts.length > 0 &&
      `a fact for ${someOf(texts, 'or')} matches in any letter case, where DMN takes only the very same spelling`,
    dividing.length > 0 &&
      `division in ${someOf(dividing)} is exact, where DMN rounds each step to 34 digits and so finds \`1 / 3 * 3\` just short of 1`,
  ].filter((note) => note !== false);
}
