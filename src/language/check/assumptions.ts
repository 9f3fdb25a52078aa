import type { Expression, Type } from '../../kb/model.ts';
import { fieldNamed, itemOrSelf } from '../../kb/types.ts';
import { constantOf } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import type { ParsedProject } from './assemble.ts';
import type { Typer } from './typer.ts';

/** A `none` in a constant, at a place where the type must have a value. */
function misplacedNone(constant: Expression, type: Type | undefined): Expression | undefined {
  if (!type || constant.kind === 'none') return type && !type.optional && type.kind !== 'open' ? constant : undefined;
  const item = itemOrSelf(type);
  if (constant.kind === 'list') return constant.items.map((each) => misplacedNone(each, item)).find(Boolean);
  if (constant.kind !== 'record') return undefined;
  return constant.fields.map(({ name, value }) => misplacedNone(value, fieldNamed(item, name)?.type)).find(Boolean);
}

/** What is assumed must be a value that could have been given as the fact. */
export function checkAssumptions({ assembly }: ParsedProject, typer: Typer): void {
  const { expect } = typer;
  for (const { name, type, assume } of assembly.types.assuming) {
    if (!assume) continue;
    const none = misplacedNone(assume, type);
    if (constantOf(assume) === undefined) {
      const help =
        'write it out, with any text in quotes; to work a value out, make the fact `optional` and use a `define`';
      expect.refuse(assume, 'not-a-constant', 'only a fixed value can be assumed', help);
    } else if (none) {
      expect.refuse(
        none,
        'wrong-type',
        `${ticked(name)} cannot be none here`,
        'make its type `optional`, or assume a value',
      );
    } else expect.toFill(typer.typed(assume), name, type);
  }
}
