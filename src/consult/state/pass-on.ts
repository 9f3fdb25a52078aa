import { findFact } from '../../engine/facts/fact-paths.ts';
import { HornbookError } from '../../kb/errors.ts';
import { entry } from '../../kb/json.ts';
import { markOf } from '../../kb/marks.ts';
import type { Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldNamed, fieldsOf, itemOrSelf } from '../../kb/types.ts';
import { ticked } from '../../util/wording.ts';
import type { NamedKb } from '../facts/named-kb.ts';
import type { ConsultationState } from './consultation-state.ts';

/** The same number is another amount in another currency. */
function refuseOtherCurrency(from: Type | undefined, to: Type, name: string): void {
  const [given, wanted] = [markOf(from).currency, markOf(to).currency];
  if (given && wanted && given !== wanted)
    throw new HornbookError(`${ticked(name)} is in ${given} there, but in ${wanted} here`);
  if (from && to.kind === 'list') refuseOtherCurrency(itemOrSelf(from), to.item, name);
  for (const field of fieldsOf(to))
    refuseOtherCurrency(fieldNamed(from, field.name)?.type, field.type, `${name}.${field.name}`);
}

/** Begins `state` on other rules, with what the earlier consultation knew and concluded. */
export function inheritFrom(state: ConsultationState, earlier: ConsultationState, namedKb: NamedKb): void {
  const origin = earlier.namedKb.id;
  if (namedKb.id === origin) throw new HornbookError('pass this on to another knowledge base');
  state.choose(namedKb, undefined);
  state.saved.acted = [...earlier.saved.acted];
  const [facts, conclusions] = [earlier.factSet.facts(), earlier.conclusions().values];
  for (const field of namedKb.kb.inputs) {
    const { name } = field;
    const from = Object.hasOwn(conclusions, name) ? 'conclusion' : 'carried';
    const value = entry(conclusions, name) ?? entry(facts, name);
    const path = { steps: [name], field, label: labelOf(field) };
    const source = [...earlier.inputs, ...earlier.namedKb.kb.variables].find((each) => each.name === name);
    try {
      if (value === undefined) {
        if (source && !earlier.inputs.includes(source)) state.doubt(path);
        continue;
      }
      refuseOtherCurrency(source?.type, field.type, name);
      state.setFact(path, value, { from, origin }, true);
    } catch (error) {
      if (!(error instanceof HornbookError)) throw error;
      state.notify(`Not taken over from ${origin}: ${error.message}.`);
      state.doubt(path);
    }
  }
  state.doubt(...earlier.factSet.unsettled.flatMap((fact) => findFact(state.inputs, fact) ?? []));
}
