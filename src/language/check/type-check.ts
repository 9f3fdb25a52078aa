import { isEnsure } from '../../kb/ensures.ts';
import { isPlainMoney, numberLike } from '../../kb/marks.ts';
import type { Conclusion, Expression, Formula, Rule, Type } from '../../kb/model.ts';
import { isCompound, mayBe } from '../../kb/types.ts';
import { pushTo } from '../../util/collections.ts';
import { groupsInOrder, isCircular } from '../../util/graph.ts';
import { ticked } from '../../util/wording.ts';
import { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { checkAssumptions } from './assumptions.ts';
import { checkBlocks, itemsIn } from './blocks.ts';
import { isAsOfSound } from './dated-rules.ts';
import type { Typed } from './expectations.ts';
import { takingCurrency } from './money.ts';
import { type TypeEnvironment, Typer } from './typer.ts';
import {
  BOOLEAN,
  guessIn,
  HINT,
  hint,
  isOversized,
  kindInWords,
  NUMBER,
  newGuess,
  OPEN,
  OVERSIZED,
  required,
  resolved,
  resolvedItemOrSelf,
} from './types.ts';

export interface Types {
  variables: ReadonlyMap<string, Type>;
  expressions: ReadonlyMap<Expression, Type>;
}

type Concluded = Omit<Conclusion, 'variable'> & { rule: Rule };

/** A field that needs itself through `before` is typed this many times in silence, each time knowing more of itself. */
const TRIAL_PASSES = 3;

/** Checks every rule and function, given the types of the inputs, and finds the types that are not declared. */
export function checkTypes(inputs: ReadonlyMap<string, Type>, project: ParsedProject, report: Report): Types {
  const { assembly, dependencies, syntax } = project;
  const environment: TypeEnvironment = {
    variables: new Map([...inputs, ...assembly.outputs.map(({ name, type }) => [name, type] as const)]),
    functions: new Map(
      assembly.functions
        .filter((formula) => !isEnsure(formula))
        .map(({ name, parameters }) => [name, { parameters, gives: OPEN }]),
    ),
    dependencies,
  };
  const conclusionsOf = new Map<string, Concluded[]>();
  for (const rule of assembly.rules)
    for (const { variable, action, value } of rule.conclusions)
      if (!inputs.has(variable)) pushTo(conclusionsOf, variable, { action, value, rule });
  const typer = new Typer(environment, syntax, report);
  const check = definitionChecker(project, environment, conclusionsOf, typer);

  // Only concluded values decide a type, so conditions play no part in this order, and rings need no special care.
  const usedBy = (node: string | Formula): (string | Formula)[] => {
    const values = typeof node === 'string' ? (conclusionsOf.get(node) ?? []).map(({ value }) => value) : [node.body];
    return [...dependencies.readBy(values), ...dependencies.calledBy(values)];
  };
  for (const group of groupsInOrder([...conclusionsOf.keys(), ...assembly.functions], usedBy)) {
    if (dependencies.items && isCircular(group, usedBy)) {
      const trial = definitionChecker(
        project,
        environment,
        conclusionsOf,
        new Typer(environment, syntax, new Report()),
      );
      for (let pass = 0; pass < TRIAL_PASSES; pass++) group.forEach(trial);
    }
    group.forEach(check);
  }

  checkBlocks(project, typer, report);
  const isDateSound = !assembly.asOf || isAsOfSound(assembly.asOf, typer);
  const testsOf = (rule: Rule) => (isDateSound ? rule.conditions : dependencies.blocks.ownConditionsOf(rule));
  for (const part of [...assembly.rules, ...assembly.tables]) {
    const locals = itemsIn(dependencies.blocks.of(part), typer);
    if ('conditions' in part) for (const test of testsOf(part)) typer.expect.toBe(typer.typed(test, locals), BOOLEAN);
    for (const piece of part.because ?? []) {
      const type = piece.value && resolved(typer.typed(piece.value, locals).type);
      if (type && !guessIn(type)) piece.type = type;
    }
  }
  for (const { condition } of assembly.requirements) typer.expect.toBe(typer.typed(condition), BOOLEAN);
  checkAssumptions(project, typer);
  return { variables: environment.variables, expressions: typer.types };
}

/** Gives a function that checks what concludes a variable, or a function's body, and records the type that results. */
function definitionChecker(
  { assembly, dependencies }: ParsedProject,
  environment: TypeEnvironment,
  conclusionsOf: ReadonlyMap<string, Concluded[]>,
  typer: Typer,
): (definition: string | Formula) => void {
  const declared = new Map(assembly.outputs.map(({ name, type }) => [name, type]));
  const { expect } = typer;

  /**
   * An undeclared input that is added to a total may be one item or a list, so only its other uses can decide its type.
   */
  const sketchedTotalType = (name: string, amounts: Typed[]): Type => {
    const isSketched = ({ type }: Typed) => guessIn(resolved(type)) !== undefined;
    const [open, known] = [amounts.filter(isSketched), amounts.filter((amount) => !isSketched(amount))];
    const type = known.length > 0 || declared.has(name) ? totalType(name, known) : newGuess();
    const item = type.kind === 'list' ? resolved(type.item) : NUMBER;
    if (type.kind === 'number' || isCompound(item)) return open.length > 0 ? totalType(name, amounts) : type;
    hint(type, NUMBER, HINT.usual);
    if (item.kind === 'open') return type;
    for (const amount of open) hint(amount.type, item, type.kind === 'list' ? HINT.nearlySure : HINT.usual);
    return type;
  };

  /** An output that is plain `money` is read in the currency of its values, so that no currency is lost in it. */
  const filled = (name: string, type: Type, values: Typed[]): Type => {
    for (const typed of values) expect.toFill(typed, name, type);
    if (!isPlainMoney(type)) return type;
    const amounts = values.map((each) => ({ ...each, type: numberLike(resolvedItemOrSelf(each.type)) }));
    return takingCurrency(type, expect.alike(amounts));
  };

  const totalType = (name: string, amounts: Typed[]): Type => {
    const items = amounts.map((amount) => {
      const type = resolved(amount.type);
      return type.kind === 'list' ? { ...amount, type: type.item } : amount;
    });
    const isList = items.some((item, at) => item !== amounts[at] || !mayBe(resolved(item.type), 'number'));
    const type = declared.get(name) ?? (isList ? { kind: 'list', item: required(expect.alike(items)) } : NUMBER);
    const [first] = amounts;
    if (type.kind === 'number') {
      const because = `${ticked(name)} is ${kindInWords(type)}`;
      const fitting = amounts.filter((amount) => expect.toBe(amount, type, because));
      const added = expect.alike(fitting);
      return declared.has(name) ? takingCurrency(type, added) : numberLike(added);
    }
    if (type.kind === 'list' && declared.has(name)) return filled(name, type, amounts);
    if (first && type.kind !== 'list' && type.kind !== 'open') {
      const message = `nothing can be added to ${ticked(name)}, which is ${kindInWords(type)}`;
      expect.refuse(first.expression, 'wrong-type', message, '`add` works on a number or a list');
    }
    return type;
  };

  const withinLimits = (type: Type, name: string, at: Expression): Type =>
    isOversized(type) ? expect.refuse(at, 'too-large', `${ticked(name)} is too large`, `a value ${OVERSIZED}`) : type;

  const checkVariable = (name: string): void => {
    const conclusions = conclusionsOf.get(name);
    if (!conclusions?.[0]) return;
    const { action, value } = conclusions[0];
    let type = declared.get(name);
    const values = conclusions
      .filter((other) => other.action === action)
      .map((other) => typer.concluded(other.value, itemsIn(dependencies.blocks.of(other.rule), typer), type));
    if (action === 'add') type = sketchedTotalType(name, values);
    else type = type ? filled(name, type, values) : expect.alike(values);
    environment.variables.set(name, withinLimits(type, name, value));
  };

  const checkFunction = ({ name, parameters, body }: Formula): void => {
    const { type } = typer.typed(body, new Map(parameters.map((parameter) => [parameter.name, parameter])));
    if (isEnsure({ name })) return void expect.toBe({ expression: body, type }, BOOLEAN);
    environment.functions.set(name, { parameters, body, gives: withinLimits(type, name, body) });
  };

  return (definition) => (typeof definition === 'string' ? checkVariable(definition) : checkFunction(definition));
}
