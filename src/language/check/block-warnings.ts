/** Warns of the likely slips in a `for each`. */
import type { LinkedBlock } from '../../kb/blocks.ts';
import { itemAskedAbout } from '../../kb/built-ins.ts';
import { printExpression, printName } from '../../kb/print.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { scopesIn } from './scopes.ts';
import type { Types } from './type-check.ts';

export function warnOfBlocks(project: ParsedProject, types: Types, report: Report): void {
  const { syntax, assembly, dependencies } = project;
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
  // Items are added to a list in the block's order.
  for (const rule of assembly.rules)
    for (const { action, variable } of rule.conclusions) {
      if (action !== 'add' || types.variables.get(variable)?.kind !== 'list') continue;
      const outside = dependencies.listOf(variable)?.depth ?? -1;
      for (const block of blocks.of(rule)?.chain.slice(outside + 1) ?? []) ordered.add(block);
    }
  for (const block of blocks.all) {
    const key = block.order?.[0]?.key;
    if (!key || ordered.has(block)) continue;
    const item = printName(block.item);
    const help = `results keep the given order; it counts only for \`position(${item})\`, \`before(${item})\` and adding to a list in this block`;
    report.warn({ code: 'unused-order', message: 'this `order by` changes nothing', help, span: syntax.spanOf(key) });
  }
}
