/** Checks that the parts of an export refer to things that exist. The compiler's own output always does. */
import { ticked } from '../util/wording.ts';
import { Blocks, isWithin, type LinkedBlock, stepsTo } from './blocks.ts';
import { operation } from './build-expressions.ts';
import { arityOf, formsOf, isBuiltIn, itemAskedAbout } from './built-ins.ts';
import { HornbookError } from './errors.ts';
import { type Arity, expressionsOf, filterAndKeysOf, OPERATOR_ARITY, partsOf, valuesInMessage } from './expressions.ts';
import { MAX_TYPE_NESTING } from './limits.ts';
import type { CompiledKb, Expression, Field, Rule, Type } from './model.ts';
import { printExpression } from './print.ts';
import { sheetFault } from './sheet-faults.ts';
import { constantOf } from './values.ts';
import { hasNewStatements, isNewPart } from './version.ts';

export function damaged(reason: string): never {
  throw new HornbookError(`this knowledge base is damaged: ${reason}`);
}

const NOT_VERSION_1 = 'it says that it has format version 1, but uses parts of version 2';

const refuse = (owner: string, what: string) => damaged(`${ticked(owner)} ${what}`);

function distinct(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name)) damaged(`the name ${ticked(name)} is used twice`);
    seen.add(name);
  }
  return seen;
}

/** The locals that an expression may read, and for each whether it is the item of a `for each`. */
type Locals = ReadonlyMap<string, boolean>;

const NO_LOCALS: Locals = new Map();

const itemsIn = (block: LinkedBlock | undefined): Locals =>
  block ? new Map(block.chain.map(({ item }) => [item, true])) : NO_LOCALS;

function expressionChecker(kb: CompiledKb) {
  distinct([...kb.inputs, ...kb.variables].map(({ name }) => name));
  const ofTheCase = kb.variables.filter(({ list }) => list === undefined);
  const readable = new Set([...kb.inputs, ...ofTheCase].map(({ name }) => name));
  const arities = new Map(
    kb.functions.map(({ name, parameters: { length } }): [string, Arity] => [name, [length, length]]),
  );
  const check = (part: Expression, owner: string, locals: Locals): void => {
    if (part.kind === 'variable' || part.kind === 'local') {
      const known = part.kind === 'local' ? locals.has(part.name) : readable.has(part.name);
      if (!known) refuse(owner, `reads ${ticked(part.name)}, which does not exist`);
    } else if (part.kind === 'operation' || part.kind === 'call') {
      const name = part.kind === 'call' ? part.name : part.op;
      const arity =
        part.kind === 'call' ? (arities.get(name) ?? (isBuiltIn(name) && arityOf(name))) : OPERATOR_ARITY[part.op];
      if (!arity) refuse(owner, `uses ${ticked(name)}, which does not exist`);
      else if (part.args.length < arity[0] || part.args.length > arity[1]) {
        refuse(owner, `gives ${ticked(name)} the wrong number of values`);
      }
      const needsItem = part.kind === 'call' && !arities.has(name) && isBuiltIn(name) && formsOf(name).item;
      if (needsItem && !locals.get(itemAskedAbout(part, arities) ?? ''))
        refuse(owner, `gives ${ticked(name)} something other than the item of a block`);
    } else if (part.kind === 'lookup') refuse(owner, 'looks into a sheet that is not its own');
    else if (part.kind === 'number' || part.kind === 'date' || part.kind === 'datetime') {
      if (constantOf(part) === undefined)
        refuse(owner, `holds ${ticked(part.value)}, which is not a valid ${part.kind}`);
    }
    if (kb.version === 1 && isNewPart(part, arities)) damaged(NOT_VERSION_1);
    const parts = partsOf(part);
    const inside = part.kind === 'each' ? new Map(locals).set(part.item, false) : locals;
    for (let at = 0; at < parts.length; at++) check(parts[at] as Expression, owner, at > 0 ? inside : locals);
  };
  return check;
}

function checkAssumptions(fields: readonly Field[]): void {
  const inside = (type: Type): readonly Field[] =>
    type.kind === 'list' ? inside(type.item) : type.kind === 'record' ? type.fields : [];
  for (const { name, type, assume } of fields) {
    if (assume && constantOf(assume) === undefined) refuse(name, 'assumes something that is not a plain value');
    checkAssumptions(inside(type));
  }
}

function linkedBlocks({ blocks = [], tables, rules }: CompiledKb): Blocks {
  const depths: number[] = [];
  for (const [at, { item, list, block }] of blocks.entries()) {
    depths.push(block ? (depths[block - 1] ?? 0) + 1 : 0);
    if ((block ?? 0) > at || !stepsTo(list, blocks[(block ?? 0) - 1]) || (depths[at] as number) > MAX_TYPE_NESTING)
      damaged(`the block for ${ticked(item)} goes through no list`);
  }
  const stray = [...tables, ...rules].find(({ block = 0 }) => block > blocks.length);
  if (stray) damaged(`the block of ${ticked('id' in stray ? stray.id : stray.name)} does not exist`);
  return new Blocks(blocks);
}

/** The engine goes by a rule's conditions, and everything that shows the rule goes by its block and its dates. */
function startsAsItShould(rule: Rule, blocks: Blocks, asOf: Expression | undefined): boolean {
  const { conditions, inForce } = rule;
  if (inForce && !(asOf && (inForce.from || inForce.to))) return false;
  const end = (op: '>=' | '<=', value: string | undefined) =>
    asOf && value ? [operation(op, asOf, { kind: 'date', value })] : [];
  const expected = [...blocks.filtersOn(rule), ...end('>=', inForce?.from), ...end('<=', inForce?.to)];
  return expected.every((test, at) => conditions[at] && printExpression(conditions[at]) === printExpression(test));
}

function checkForm(rule: Rule, blocks: Blocks, asOf: Expression | undefined): void {
  const { id, kind, conclusions, overrides, firstMatch } = rule;
  if ((rule.block || rule.inForce) && !startsAsItShould(rule, blocks, asOf))
    refuse(id, 'does not begin with the conditions of its block and its dates');
  if (kind === 'default' && conclusions.some(({ action }) => action === 'add'))
    refuse(id, `is a default, so it cannot add`);
  const isUnconditional = () => blocks.ownConditionsOf(rule).length + overrides.length === 0 && !firstMatch;
  if ((kind === 'default' || kind === 'define') && !isUnconditional()) refuse(id, `must apply unconditionally`);
  if (kind === 'default' && rule.inForce) refuse(id, 'is a default, so it is always in force');
}

export function checkReferences(kb: CompiledKb): void {
  const check = expressionChecker(kb);
  const blocks = linkedBlocks(kb);
  const tables = new Map(kb.tables.map((table) => [table.name, table]));
  distinct(kb.functions.map(({ name }) => name));
  distinct([...kb.tables.flatMap(({ name, sheet }) => (sheet ? [] : name)), ...kb.rules.map(({ id }) => id)]);
  distinct(kb.tables.map(({ name }) => name));
  checkAssumptions(kb.inputs);

  const listOf = new Map(
    kb.variables.map(({ name, list }) => {
      const itemList = blocks.lists.get(list ?? '');
      if (list !== undefined && !(itemList && name.startsWith(`${list}[].`))) refuse(name, 'belongs to no block');
      return [name, itemList];
    }),
  );
  for (const { body, name, parameters } of kb.functions) {
    const locals = [...distinct(parameters.map((parameter) => parameter.name))];
    check(body, name, new Map(locals.map((local) => [local, false])));
  }
  for (const block of blocks.all) {
    const around = itemsIn(blocks.of(block));
    check(block.list, block.item, around);
    for (const part of filterAndKeysOf(block)) check(part, block.item, new Map(around).set(block.item, false));
  }
  for (const { condition, title = '' } of [...(kb.requirements ?? []), ...(kb.ensures ?? [])])
    check(condition, title, NO_LOCALS);
  if (kb.asOf) check(kb.asOf, 'asOf', NO_LOCALS);
  for (const table of kb.tables)
    for (const value of valuesInMessage(table)) check(value, table.name, itemsIn(blocks.of(table)));

  const blockOfGroup = new Map<number | undefined, number | undefined>();
  for (const { firstMatch, block } of kb.rules) blockOfGroup.set(firstMatch, block);
  for (const rule of kb.rules) {
    const block = blocks.of(rule);
    const locals = itemsIn(block);
    const hasSheet = tables.get(rule.table ?? '')?.sheet;
    const parts = hasSheet
      ? [...rule.conditions, ...rule.conclusions.flatMap(({ value }) => partsOf(value))]
      : expressionsOf(rule);
    for (const expression of parts) check(expression, rule.id, locals);
    if (rule.because) for (const value of valuesInMessage(rule)) check(value, rule.id, locals);
    const stray = rule.conclusions.find(
      ({ variable, action }) =>
        !listOf.has(variable) ||
        !(action === 'add'
          ? isWithin(block?.itemList, listOf.get(variable))
          : block?.itemList === listOf.get(variable)),
    );
    if (stray) refuse(rule.id, `concludes ${ticked(stray.variable)}, which is not one of its variables`);
    if (rule.table !== undefined && (!tables.has(rule.table) || tables.get(rule.table)?.block !== rule.block))
      damaged(`the table of ${ticked(rule.id)} does not exist`);
    if (rule.firstMatch && blockOfGroup.get(rule.firstMatch) !== rule.block)
      refuse(rule.id, 'is in a `first match` that spans blocks');
    checkForm(rule, blocks, kb.asOf);
  }
  for (const table of kb.tables) {
    const fault = sheetFault(table, kb.rules);
    if (fault) damaged(`the sheet of ${ticked(table.name)} ${fault}`);
  }
  if (kb.version === 1 && hasNewStatements(kb)) damaged(NOT_VERSION_1);
}
