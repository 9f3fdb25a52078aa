/** Checks what a `for each` goes through, and gives its item a type. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import type { Type } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { fieldNamed, mayBe } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import { asWritten, type ParsedProject } from './assemble.ts';
import { shown } from './expectations.ts';
import { type Locals, NO_LOCALS, type Typer } from './typer.ts';
import { guessIn, kindInWords, OPEN, resolved } from './types.ts';

function itemTypeOf({ list }: LinkedBlock, around: Locals, typer: Typer): Type {
  const item = resolved(typer.expect.list(typer.typed(list, around)));
  const guess = guessIn(item);
  if (guess) guess.fields ??= [];
  return mayBe(item, 'record') ? item : OPEN;
}

/** The items that a statement in this block can read. */
export function itemsIn(block: LinkedBlock | undefined, typer: Typer): Locals {
  let locals = NO_LOCALS;
  for (const each of block?.chain ?? [])
    locals = new Map(locals).set(each.item, { type: itemTypeOf(each, locals, typer), isItem: true });
  return locals;
}

export function checkBlocks({ syntax, dependencies }: ParsedProject, typer: Typer, report: Report): void {
  const { expect } = typer;
  const itemTypes = new Map<string, Type>();
  for (const block of dependencies.blocks.all) {
    const { item, list } = block;
    const around = itemsIn(dependencies.blocks.of(block), typer);
    const type = itemTypeOf(block, around, typer);
    const listed = resolved(expect.list(typer.typed(list, around)));
    itemTypes.set(block.itemList.name, type);
    if (!mayBe(listed, 'record')) {
      const help = `only a record can be given fields; make records with \`define items = [{value: x} for x in ${printExpression(list)}]\``;
      expect.refuse(
        list,
        'wrong-type',
        `\`for each\` needs a list of records, but ${shown(list)} is ${kindInWords({ kind: 'list', item: listed })}`,
        help,
      );
    } else if (listed.optional) {
      const help = 'an item that is none cannot be given fields; leave such items out of the list';
      expect.refuse(list, 'wrong-type', `an item of ${shown(list)} may be none`, help);
    }
    typer.checkFilterAndOrder(block, new Map(around).set(item, { type }));
  }

  if (itemTypes.size === 0) return;
  for (const { name } of [...syntax.outputs, ...syntax.rules.flatMap((rule) => rule.conclusions)]) {
    if (!name.item || !fieldNamed(itemTypes.get(name.item.list), name.item.field.text)) continue;
    const message = `${ticked(asWritten(name))} is a field that the item already has, so the rules cannot conclude it`;
    report.error({ code: 'concluded-input', message, help: 'conclude a field with another name', span: name.span });
    syntax.unparsedNames.add(name.text);
  }
}
