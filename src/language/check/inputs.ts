import { isEnsure } from '../../kb/ensures.ts';
import { expressionsIn, expressionsOf, isOperation, operands, valuesInMessage } from '../../kb/expressions.ts';
import { type Expression, type Field, TODAY } from '../../kb/model.ts';
import { printName, printText } from '../../kb/print.ts';
import { byCodePoint, nearest, ownNameOf } from '../../kb/text.ts';
import { pushTo } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { itemNameExplainer } from './item-names.ts';
import { asValues, FOREIGN_VALUE } from './replacements.ts';
import { checkTypes } from './type-check.ts';
import { concludeGuess, DATE, guessIn, newGuess, OPEN, resolved } from './types.ts';

// Each suggestion looks at every name, and nobody reads past this many errors.
const MAX_SUGGESTIONS = 200;

/** Where each name is read, and the names that stand where a constant could, such as on the right of `=`. */
export function readsIn({ assembly, parts }: ParsedProject) {
  const reads = new Map<string, Expression[]>();
  const asValue = new Set<Expression>();
  const noteValue = (value: Expression) => value.kind === 'variable' && asValue.add(value);
  for (const { conclusions } of assembly.rules) for (const { value } of conclusions) noteValue(value);
  for (const part of parts) {
    if (part.kind === 'variable') pushTo(reads, part.name, part);
    else if (part.kind === 'list') part.items.forEach(noteValue);
    else if (isOperation(part, '=', '!=')) noteValue(operands(part)[1]);
  }
  return { reads, asValue };
}

const quoteIt = (name: string): string =>
  FOREIGN_VALUE.test(name)
    ? `write \`true\`, \`false\` or \`none\`, or the text in quotes: ${printText(name)}`
    : `if it is a text, put it in quotes: ${printText(name)}`;

function refuseConcludedInputs({ syntax, assembly }: ParsedProject, report: Report): void {
  const inputs = new Set([TODAY, ...assembly.inputs.map(({ name }) => name)]);
  const targets = [
    ...syntax.rules.flatMap((rule) => rule.conclusions),
    ...syntax.outputs.filter(({ name }) => name.text === TODAY),
  ];
  for (const { name } of targets.filter((target) => inputs.has(target.name.text))) {
    const message = `${ticked(name.text)} is an input, so the rules cannot conclude it`;
    const help = 'conclude another name; for a fact that may be absent, use an `optional` input';
    report.error({ code: 'concluded-input', message, help, span: name.span });
  }
  const today = syntax.inputs.find(({ name }) => name.text === TODAY);
  const type = assembly.inputs.find(({ name }) => name === TODAY)?.type;
  if (today && (type?.kind !== 'date' || type.optional)) {
    report.error({
      code: 'wrong-type',
      message: '`today` is always a date',
      help: 'remove this line; `today` needs no declaration',
      span: today.name.span,
    });
  }
}

/** The names that no rule reads. With no declared inputs, a misspelling in an `ensure` or a `because` would become one. */
function namesOutsideRules({ assembly, dependencies }: ParsedProject): Set<string> {
  const bodies = (ensures: boolean) =>
    assembly.functions.filter((formula) => isEnsure(formula) === ensures).map(({ body }) => body);
  const { rules, tables, blocks, requirements } = assembly;
  const messages = [...rules, ...tables].flatMap(valuesInMessage);
  const outside = dependencies.readBy([
    ...bodies(true),
    ...messages,
    ...requirements.map(({ condition }) => condition),
  ]);
  if (outside.size === 0) return outside;
  for (const name of dependencies.readBy([
    ...expressionsIn({ rules: [], functions: [], blocks }),
    ...rules.flatMap(expressionsOf),
    ...bodies(false),
  ]))
    outside.delete(name);
  outside.delete(TODAY);
  return outside;
}

/** The declared inputs, or while none is declared, the names that are read and never concluded. */
export function findInputs(
  project: ParsedProject,
  { reads, asValue }: ReturnType<typeof readsIn>,
  report: Report,
): Field[] {
  const { syntax, assembly, dependencies } = project;
  const wasSound = !report.hasErrors;
  refuseConcludedInputs(project, report);
  const known = new Set([
    ...[...assembly.inputs, ...assembly.outputs].map(({ name }) => name),
    ...dependencies.rulesFor.keys(),
  ]);
  const today: Field[] =
    reads.has(TODAY) && !assembly.inputs.some(({ name }) => name === TODAY)
      ? [{ name: TODAY, type: DATE, label: 'Today' }]
      : [];
  const undeclared = [...reads].filter(([name]) => !known.has(name) && name !== TODAY);
  const looksLikeValue = (uses: Expression[]) => uses.every((use) => asValue.has(use));
  const problem = (uses: Expression[], code: string, message: string, help: string, closest?: string | false) => ({
    code,
    message,
    help,
    replacements: [
      ...(uses[0]?.kind === 'variable' && asValue.has(uses[0]) ? asValues(uses[0].name) : []),
      ...(closest ? [printName(closest)] : []),
    ],
    span: syntax.spanOf(uses[0] as Expression),
  });

  // With no declared input, the types are inferred by checking the rules once with each type left open.
  const isSketch = syntax.inputs.length === 0;
  const guesses = new Map(isSketch ? undeclared.map(([name]) => [name, newGuess()]) : []);
  const given = [...guesses, [TODAY, DATE] as const, ...assembly.inputs.map(({ name, type }) => [name, type] as const)];
  const trial = isSketch || undeclared.length > 0 ? checkTypes(new Map(given), project, new Report()) : undefined;
  const aboutItem =
    trial && (!isSketch || assembly.blocks.length > 0) ? itemNameExplainer(project, trial.expressions) : undefined;

  if (!isSketch) {
    // The fields of a list whose name is misspelt would be missed wherever they are read.
    for (const variable of assembly.variables)
      if (undeclared.some(([name]) => dependencies.blocks.lists.get(variable.list)?.holder === name))
        syntax.unparsedNames.add(ownNameOf(variable));
    for (const [index, [name, uses]] of undeclared.filter(([other]) => !syntax.unparsedNames.has(other)).entries()) {
      const closest = index < MAX_SUGGESTIONS && nearest(name, [...known, TODAY], true);
      const hints = [
        dependencies.functions.has(name) && 'it is a function, so give it values in brackets',
        closest && `the closest name is ${ticked(closest)}`,
        looksLikeValue(uses) && quoteIt(name),
      ].filter(Boolean);
      const help = hints.join('; ') || `declare it, like \`input ${printName(name)}: number\``;
      for (const use of uses)
        report.error(
          aboutItem?.(use, name) ??
            problem([use], 'undeclared-name', `no input or variable is named ${ticked(name)}`, help, closest),
        );
    }
    return [...assembly.inputs, ...today];
  }

  const reported = new Set<unknown>();
  const sketched: Field[] = [];
  const outsideRules = namesOutsideRules(project);
  // In `job = unemployed` neither side has a type, and the fault to report is the missing quotes.
  for (const [name, uses] of undeclared.toSorted(
    ([, a], [, b]) => Number(looksLikeValue(b)) - Number(looksLikeValue(a)),
  )) {
    const guess = guesses.get(name) ?? OPEN;
    const type = concludeGuess(guess);
    const representative = guessIn(resolved(guess)) ?? guess;
    const declareIt = `declare the inputs, like \`input ${printName(name)}: text\``;
    const quoteOrDeclare = `${quoteIt(name)}; otherwise ${declareIt}`;
    sketched.push({ name, type: type ?? OPEN });
    if (!wasSound || syntax.unparsedNames.has(name) || reported.has(representative)) continue;
    // An input may be named like a field, so a sketch is only warned of that.
    const slip = uses.map((use) => aboutItem?.(use, name)).find(Boolean);
    if (slip && (slip.code === 'outside-block' || !type)) report.error(slip);
    else if (slip) report.warn({ ...slip, help: `${slip.help}; if it is an input, ${declareIt}` });
    else if (outsideRules.has(name)) {
      const candidates = [...known, ...guesses.keys()].filter((other) => !outsideRules.has(other));
      const closest = nearest(name, candidates, true);
      const help = closest ? `the closest name is ${ticked(closest)}` : 'use a name that the rules use';
      report.error(problem(uses, 'undeclared-name', `no rule reads or concludes ${ticked(name)}`, help, closest));
    } else if (!type || (FOREIGN_VALUE.test(name) && looksLikeValue(uses))) {
      reported.add(representative);
      const help = looksLikeValue(uses) ? quoteOrDeclare : `${declareIt}, or put text in quotes`;
      report.error(problem(uses, 'unknown-type', `nothing says what kind of value ${ticked(name)} is`, help));
    } else if (type.kind === 'text' && looksLikeValue(uses)) {
      const message = `${ticked(name)} is read as an input, and will be asked for`;
      report.warn(problem(uses, 'bare-word', message, quoteOrDeclare));
    }
  }
  // By name, so that the order of the rules does not change the order of the questions.
  return [...sketched.sort((a, b) => byCodePoint(a.name, b.name)), ...today];
}
