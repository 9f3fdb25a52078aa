/** What an account calls facts, items and steps. */
import { labelBesideValue } from '../../kb/amounts.ts';
import { withItemFields } from '../../kb/item-fields.ts';
import { withCommas } from '../../kb/limits.ts';
import type { Field, Formula, Type } from '../../kb/model.ts';
import { labelOf } from '../../kb/text.ts';
import { fieldNamed, itemOrSelf } from '../../kb/types.ts';
import { Counts, startsWith } from '../../util/collections.ts';
import { capitalised } from '../../util/wording.ts';
import type { Program } from '../evaluation/program.ts';
import type { SettledValue } from '../evaluation/run.ts';
import { shownLabel } from '../explain/phrases.ts';
import { isCall, type Path, pathOfItem, type Step } from './working.ts';

/** The item or record that a step is about. */
export function subjectOf(step: Step): Path {
  if (!isCall(step)) return step.item ? pathOfItem(step.item) : [];
  const [record, other] = step.args.filter(({ value }) => value instanceof Map);
  return (!other && record?.path) || [];
}

/** A label that is a sentence itself goes in quotes when it stands in one. */
export const inSentence = (label: string): string => (/^[^(]* (is|are|has|was) /.test(label) ? `‘${label}’` : label);

/** "Form 1040 line 11" for "Form 1040 line 11: adjusted gross income". */
const numberedPart = (label: string): string | undefined => /^([^:]*\d[^:]{0,12}): /.exec(label)?.[1];

export class Labels {
  readonly #program: Program;
  readonly #fields: Field[];
  readonly #numbered = new Counts<string | undefined>();

  constructor(program: Program) {
    this.#program = program;
    this.#fields = withItemFields(program.kb);
    for (const field of this.#fields) this.#numbered.add(numberedPart(`${labelOf(field)}: `));
  }

  /** Such as "Bag 2: Weight". It leaves out the items that are `within`, unless nothing else is left. */
  at(path: Path, within: Path = []): string {
    let type: Type | undefined = { kind: 'record', fields: this.#fields };
    let [labels, name] = [[] as string[], ''];
    for (const [at, step] of path.entries()) {
      if (typeof step === 'string') {
        const field: Field | undefined = fieldNamed(type, step);
        labels.push(field ? labelBesideValue(field) : labelOf({ name: step }));
        [type, name] = [field?.type, name ? `${name}.${step}` : step];
      } else {
        type = type && itemOrSelf(type);
        const [noun, list] = [this.#nounFor(name, type), labels.pop()];
        labels.push(`${noun ? labelOf({ name: noun }) : `${list}, item`} ${withCommas(step + 1)}`);
        name += '[]';
      }
      if (typeof path[at + 1] === 'string' && startsWith(within, path.slice(0, at + 1))) labels = [];
    }
    return labels.join(': ');
  }

  /** The word for one item of a list, if no other list has the same. */
  #nounFor(list: string, item: Type | undefined): string | undefined {
    const { all } = this.#program.dependencies.blocks;
    const own = all.find(({ itemList }) => itemList.name === list);
    if (own)
      return all.some((other) => other.item === own.item && other.itemList !== own.itemList) ? undefined : own.item;
    const name = item?.kind === 'record' ? item.name : undefined;
    const isOfIt = ({ type }: Field) => type.kind === 'list' && type.item.kind === 'record' && type.item.name === name;
    return this.#fields.filter(isOfIt).length > 1 ? undefined : name;
  }

  ofValue({ target, item }: SettledValue, within: Path = []): string {
    if (!item) return labelBesideValue(target.variable);
    return this.at(item.group.gap ? pathOfItem(item) : [...pathOfItem(item), target.field], within);
  }

  ofFunction(formula: Formula): string {
    return capitalised(labelBesideValue({ name: formula.name, label: shownLabel(formula), type: { kind: 'number' } }));
  }

  /** For referring to a step that has a line of its own. A numbered one goes by its number, as on a form. */
  briefly(label: string): string {
    const numbered = numberedPart(label);
    return numbered && this.#numbered.get(numbered) === 1 ? numbered : label;
  }
}
