import { itemVariable } from '../../kb/blocks.ts';
import { printName } from '../../kb/print.ts';
import { nearest } from '../../kb/text.ts';
import { ticked } from '../../util/wording.ts';
import { ParseError, textOf } from '../syntax/source-file.ts';
import type { Target } from '../syntax/syntax.ts';
import { readName } from './expressions.ts';
import type { Reader } from './reader.ts';
import { type ParseNode, partsOfNode } from './tree.ts';

/**
 * What a statement declares or concludes. In a `for each` that is a field of the block's item, since the statement is
 * made once for each item. Only `add` may reach further out.
 */
export function readTarget({ around, syntax, report }: Reader, node: ParseNode, use: 'output' | 'set' | 'add'): Target {
  const own = around.at(-1);
  const refuse = (message: string, help: string) => new ParseError(node, message, help, 'wrong-target');
  if (node.name === 'Name') {
    if (!own || use === 'add') return readName(node);
    const field = `${printName(own.item.text)}.${textOf(node)}`;
    const otherwise =
      use === 'set' ? ', `add` to it, or move this out of the block' : ', or move this out of the block';
    const message = `${ticked(textOf(node))} is one value for the whole case, but this stands in a \`for each\``;
    throw refuse(message, `write ${ticked(field)} to give each item its own${otherwise}`).meaning(field);
  }
  const [item, field] = partsOfNode(node).map(readName) as [Target, Target];
  const block = around.find((each) => each.item.text === item.text);
  if (!own) {
    const above = syntax.blocks.findLast((each) => each.item.text === item.text);
    const heading = `for each ${printName(item.text)} in ${above ? textOf(syntax.spanOf(above.list)) : '…'}`;
    const help = `to give each item of a list a field, indent this under ${ticked(heading)}`;
    const error = refuse(`${ticked(textOf(node))} is a field, and only a \`for each\` concludes fields`, help);
    // A block that has lost its indentation is one mistake, however many statements it has.
    error.isRepeat = syntax.unparsedNames.has(item.text);
    throw error;
  }
  if (!block) {
    const items = around.map((each) => each.item.text);
    const meant = `${printName((use === 'add' && nearest(item.text, items)) || own.item.text)}.${printName(field.text)}`;
    throw refuse(`${ticked(item.text)} is not the item of this block`, `write ${ticked(meant)}`).meaning(meant);
  }
  if (block !== own && use !== 'add') {
    const message = `${ticked(textOf(node))} is one value for all the items of this inner block`;
    throw refuse(
      message,
      use === 'set' ? '`add` to it, or move this out of the inner block' : 'move this out of the inner block',
    );
  }
  const text = itemVariable(block.listName, field.text);
  report.noteSpelling(text, node);
  return { text, span: node, item: { list: block.listName, name: item, field } };
}
