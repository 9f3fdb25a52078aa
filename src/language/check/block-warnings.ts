/** Warns of the likely slips in a `for each`. */
import { haveOneOrder, type LinkedBlock } from '../../kb/blocks.ts';
import { itemAskedAbout } from '../../kb/built-ins.ts';
import { printExpression, printName } from '../../kb/print.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { scopesIn } from './scopes.ts';
import type { Types } from './type-check.ts';

export function warnOfBlocks(project: ParsedProject, types: Types, report: Report): void {
  const { syntax, dependencies } = project;
  const { blocks } = dependencies;
  if (blocks.all.length === 0) return;
  for (const { item } of syntax.blocks.filter((block) => types.variables.has(block.item.text))) {
    const noun = dependencies.isConcluded(item.text) ? 'variable' : 'input';
    const message = `this hides the ${noun} ${ticked(item.text)} from every rule in the block`;
    report.warn({ code: 'hidden-name', message, help: 'give the item another name', span: item.span });
  }

  const ordered = new Set<LinkedBlock | undefined>();
  for (const [part, scope] of scopesIn(project)) {
    const blockOf = (item: string | undefined) => scope.find(({ name }) => name === item)?.block;
    if (part.kind === 'call') ordered.add(blockOf(itemAskedAbout(part, dependencies.functions)));
    if (part.kind !== 'each' || !blockOf(part.item)) continue;
    const [item, list] = [printName(part.item), printExpression(part.list)];
    const message = `inside these brackets ${ticked(part.item)} is every item of ${ticked(list)} in turn, and not the item of the block`;
    const help = `give it another name, as in \`for other in ${list}\`, so that \`${item}\` stays the item of the block`;
    report.warn({ code: 'hidden-name', message, help, span: syntax.spanOf(part) });
  }
  for (const block of blocks.all) {
    const key = block.order?.[0]?.key;
    if (!key || [...ordered].some((other) => other && haveOneOrder(other, block))) continue;
    const item = printName(block.item);
    const help = `it counts only for \`position(${item})\` and \`before(${item})\`; results, and what is added to a list, keep the given order`;
    report.warn({ code: 'unused-order', message: 'this `order by` changes nothing', help, span: syntax.spanOf(key) });
  }
}
