/** A goal about one item, such as `lines[2].paid`. */
import { pathText } from '../../data/values/names.ts';
import { findFact } from '../../engine/facts/fact-paths.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import type { CompiledKb } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { choose, either, listIn, NONE, type Sym, termsIn, withGaps } from '../encoding/symbolic.ts';
import { freeLike, hasUnseen, lengthOf } from '../encoding/unseen.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { plus } from '../solver/arithmetic.ts';
import { and, anyOf, eq, FALSE, ite, lt, not, number, ONE, or, type Term, TRUE, ZERO } from '../solver/terms.ts';

/** The steps of a path such as `lines[2].paid`, and a label such as "Paid for item 2 of Claimed items". */
export function pathOfGoal(kb: CompiledKb, path: string): { steps: PathSteps; label: string } | undefined {
  const fields = withItemFields(kb);
  const { steps, field } = findFact(fields, path) ?? {};
  if (!steps || !field) return undefined;
  const items = steps.flatMap((step, at) => {
    const list = typeof step === 'number' && findFact(fields, pathText(steps.slice(0, at)));
    return list ? `item ${step + 1} of ${labelOf(list.field)}` : [];
  });
  return { steps, label: `${labelOf(field)} for ${items.reverse().join(' in ')}` };
}

/**
 * The value at these positions, counted from 0, in lists that are nested as the items are. `isMissing` holds where a
 * list is known and too short.
 */
export function valueAtPositions(sym: Sym, positions: readonly number[]): { value: Sym; isMissing: Term } {
  const [position, ...further] = positions;
  if (position === undefined) return { value: sym, isMissing: FALSE };
  const list = listIn(sym);
  let ahead = ZERO;
  const members = list.members.map(({ present, item }) => {
    const when = and(present, eq(ahead, number(position)));
    ahead = plus(ahead, ite(present, ONE, ZERO));
    return { when, value: item };
  });
  const isSeen = and(anyOf(members.map(({ when }) => when)), list.isInterleaved ? not(hasUnseen(list)) : TRUE);
  const mayBeUnseen = and(hasUnseen(list), not(isSeen));
  const seen = choose(members, NONE);
  const anyItem = () => {
    const sample = choose(list.members.map(({ present, item }) => ({ when: present, value: item })));
    return freeLike(sample, `item ${position}`, termsIn(sym));
  };
  const inner = valueAtPositions(mayBeUnseen === FALSE ? seen : either(mayBeUnseen, anyItem(), seen), further);
  const isMissing = and(not(sym.gap), or(not(lt(number(position), lengthOf(list))), inner.isMissing));
  return { value: withGaps(inner.value, sym), isMissing };
}
