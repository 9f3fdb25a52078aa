/** Whether a changed type matters to the cases that meet a condition. Next year’s choice need not. */
import type { JsonObject } from '../../kb/json.ts';
import { TODAY, type Type } from '../../kb/model.ts';
import { fieldNamed, fieldsOf } from '../../kb/types.ts';
import { someItem } from '../encoding/equality.ts';
import { fitted } from '../encoding/fit.ts';
import type { Spellings } from '../encoding/spellings.ts';
import { itemsOf, NO_GAP, NONE, type Sym } from '../encoding/symbolic.ts';
import { certain } from '../encoding/truth.ts';
import { completeFacts } from '../examples/fact-space.ts';
import { anyOf, ite, type Term, TRUE, truth } from '../solver/terms.ts';
import { otherSide, pairOf, type Side } from './difference.ts';
import { retypedInputs, sharedFields } from './shared-inputs.ts';
import type { Versions } from './versions.ts';

/** Whether this type would not take a fact as it is. */
function misfits(fact: Sym, type: Type, spellings: Spellings): Term {
  const { body } = fact;
  let inside = fitted(type, fact, (gap) => ({ ...NO_GAP, gap }), spellings).gap;
  if (body.kind === 'list' && type.kind === 'list') {
    const tests = itemsOf(body).map((item) => certain(misfits(item, type.item, spellings)));
    inside = someItem(body, tests).value;
  } else if (body.kind === 'record')
    inside = anyOf(fieldsOf(type).map((field) => misfits(body.fields.get(field.name) ?? NONE, field.type, spellings)));
  // Any text that becomes a choice is also respelt.
  else if (body.kind === 'text' && !body.options && type.kind === 'text' && type.choices) inside = TRUE;
  return ite(fact.none, truth(!type.optional), inside);
}

async function takesMore(versions: Versions, side: Side, name: string): Promise<boolean> {
  const { kbs, context, search } = versions;
  const own = sharedFields(
    pairOf((each) => kbs[each].inputs),
    (before, after) => ({ before, after })[side],
  ).fields;
  const today = search.space.fields.filter((field) => field.name === TODAY && !own.some((each) => each.name === TODAY));
  const space = completeFacts([...own, ...today], context);
  const type = fieldNamed({ kind: 'record', fields: kbs[otherSide(side)].inputs }, name)?.type as Type;
  const claim = () => misfits(space.inputs.get(name) ?? NONE, type, context.spellings);
  const isRefused = (facts: JsonObject) => versions.admits(facts, [side]) && !versions.replay(facts);
  const found = await versions.find(
    claim,
    { confirms: (facts) => isRefused(facts) },
    versions.searchAmong([side], space),
  );
  return found.is !== 'impossible';
}

/** The inputs whose types differ only in values that no case has which meets the condition and a version's `require`s. */
export async function harmlesslyRetyped(versions: Versions): Promise<string[]> {
  if (!versions.where || versions.unshared.length > 0) return [];
  const harmless: string[] = [];
  for (const name of retypedInputs(versions.kbs))
    if (!(await takesMore(versions, 'after', name)) && !(await takesMore(versions, 'before', name)))
      harmless.push(name);
  return harmless;
}
