/** Explains a name that is not declared because it belongs to an item: `paid` for `line.paid`, or `line` outside its block. */
import { itemVariable } from '../../kb/blocks.ts';
import type { Expression, Type } from '../../kb/model.ts';
import { printExpression, printName } from '../../kb/print.ts';
import { fieldNamed } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import type { Problem } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { scopesIn } from './scopes.ts';
import { OPEN, resolvedItemOrSelf } from './types.ts';

export function itemNameExplainer(project: ParsedProject, types: ReadonlyMap<Expression, Type>) {
  const { syntax, assembly, dependencies } = project;
  const scopes = scopesIn(project);
  return (use: Expression, name: string): Problem | undefined => {
    const [code, span, field] = ['undeclared-name', syntax.spanOf(use), printName(name)];
    const owners = dependencies.blocks.all.filter(({ itemList }) =>
      dependencies.isConcluded(itemVariable(itemList.name, name)),
    );
    const owner = scopes
      .get(use)
      ?.find(
        ({ list, block }) =>
          fieldNamed(resolvedItemOrSelf(types.get(list) ?? OPEN), name) ||
          owners.some((each) =>
            block ? block.itemList === each.itemList : printExpression(list) === printExpression(each.list),
          ),
      );
    if (owner) {
      const meant = `${printName(owner.name)}.${field}`;
      const message = `${ticked(name)} is a field, so it needs the name of its item`;
      return { code: 'bare-field', message, help: `write ${ticked(meant)}`, replacements: [meant], span };
    }
    const block = dependencies.blocks.all.find(({ item }) => item === name) ?? owners[0];
    if (!block || block.itemList.holder === name) return undefined;
    const [item, list] = [printName(block.item), printExpression(block.list)];
    const total = (of: string) => `\`sum(${item}.${of} for ${item} in ${list})\``;
    if (block.item !== name) {
      const message = `each item of ${ticked(list)} has its own ${ticked(name)}`;
      return { code, message, help: `say which is meant; for their total, write ${total(field)}`, span };
    }
    const { file, line } = assembly.placeOf(syntax.spanOf(block.list));
    const message = `${ticked(name)} is known only inside its \`for each\`, on line ${line}${file ? ` of ${file}` : ''}`;
    return {
      code: 'outside-block',
      message,
      help: `indent this under that line, or go through the items, as in ${total('…')}`,
      span,
    };
  };
}
