import type { Decimal } from 'decimal.js';
import { pathText } from '../../data/values/names.ts';
import { valueAt } from '../../engine/facts/fact-paths.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { isRecord, type Json, type JsonObject } from '../../kb/json.ts';
import { type Field, TODAY, type Type } from '../../kb/model.ts';
import { isOrdered } from '../../kb/types.ts';
import { startsWith } from '../../util/collections.ts';
import { counted } from '../../util/wording.ts';
import { Spellings } from '../encoding/spellings.ts';
import { symOf, termIn } from '../encoding/symbolic.ts';
import type { PathSteps } from '../examples/fact-parts.ts';
import { factInWords, factLabel } from '../examples/words.ts';
import { numberIn } from '../solver/terms.ts';
import type { FactEdit } from './fact-edits.ts';
import type { FactChange } from './suggestion.ts';

/** A number, date or datetime as the number that the solver uses for it. Undefined for any other value. */
export function asNumber(type: Type, value: unknown): Decimal | undefined {
  const sym = symOf(valueOfFact(type, value), new Spellings());
  return isOrdered(type) && sym.body.kind !== 'nothing' ? numberIn(termIn(sym)) : undefined;
}

export const isWaiting = ({ steps }: FactEdit): boolean => steps[0] === TODAY;

/** The edits that one option makes. */
export class EditSet {
  readonly all: readonly FactEdit[];

  constructor(all: readonly FactEdit[]) {
    this.all = all;
  }

  #removedFrom(list: PathSteps): number[] {
    const removals = this.all.filter(
      ({ kind, steps }) => kind === 'remove' && steps.length === list.length + 1 && startsWith(steps, list),
    );
    return removals.map(({ steps }) => steps.at(-1) as number);
  }

  /** The edit's path once the items before it have been removed. */
  placeOf({ steps }: FactEdit): PathSteps {
    return steps.map((step, at) =>
      typeof step === 'number'
        ? step - this.#removedFrom(steps.slice(0, at)).filter((gone) => gone < step).length
        : step,
    );
  }

  /** For an `add`: how many of the list's items were there before. */
  keptBy({ steps, given }: FactEdit): number {
    return (given as Json[]).length - this.#removedFrom(steps).length;
  }

  valueOf(edit: FactEdit, facts: JsonObject): Json {
    const value = valueAt(facts, this.placeOf(edit)) as Json;
    return edit.kind === 'add' ? (value as Json[]).slice(this.keptBy(edit)) : value;
  }

  #inWords(edit: FactEdit, facts: JsonObject, label: string, isAssumed: boolean): string {
    const { kind, type, given } = edit;
    const said = (value: Json | undefined) => factInWords({ name: label, type }, value ?? null);
    if (kind === 'remove') return `Remove ${label} ${isRecord(given) ? said(given) : `(${said(given)})`}`;
    const value = this.valueOf(edit, facts);
    if (kind === 'add') {
      const { length } = value as Json[];
      return `Add ${counted(length, 'item')} to ${label}${length <= 3 ? `: ${said(value)}` : ''}`;
    }
    if (kind === 'give') return `${label} is ${isRecord(value) ? 'there' : said(value)}`;
    if (isWaiting(edit)) return `Wait until ${said(value)}`;
    const [from, to] = [asNumber(type, given), asNumber(type, value)];
    const verb = !from || !to ? 'Change' : type.kind !== 'number' ? 'Move' : to.gt(from) ? 'Raise' : 'Lower';
    return `${verb} ${label} from ${said(given)}${isAssumed ? ' (assumed)' : ''} to ${said(value)}`;
  }

  /** Waiting comes last, since the other changes must be in place by then. */
  steps(fields: readonly Field[], facts: JsonObject, assumed: readonly PathSteps[]): FactChange[] {
    return this.all
      .toSorted((a, b) => Number(isWaiting(a)) - Number(isWaiting(b)))
      .map((edit) => ({
        fact: pathText(edit.steps),
        text: this.#inWords(
          edit,
          facts,
          factLabel(fields, edit.steps),
          assumed.some((path) => startsWith(edit.steps, path)),
        ),
      }));
  }
}
