import { child, childrenNamed, type Element } from '../../data/office/xml.ts';
import type { Field, Type } from '../../kb/model.ts';
import { cached } from '../../util/cache.ts';
import { orError } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import { asName, type Loss, NotCarried } from '../importing/imported.ts';
import { limitedTo } from './allowed-values.ts';
import { nameOf, textIn } from './elements.ts';
import type { Feel } from './feel.ts';
import { excerpt } from './feel-syntax.ts';
import { listType } from './feel-values.ts';

/** A type as the model declares it. `allowed` holds tests in FEEL, all of which a value must pass. */
export type DeclaredType = { name: string; allowed: string[] } & (
  | { kind: 'any' }
  | { kind: 'plain'; type: Type }
  | { kind: 'list'; item: DeclaredType }
  // Read only when asked for, since a record may contain itself.
  | { kind: 'record'; isNamed: boolean; fields(): [name: string, type: DeclaredType][] }
  | { kind: 'function'; result: string | undefined }
  // A type of FEEL's that rules lack, such as `time`.
  | { kind: 'foreign' }
  // A name that neither FEEL nor this file defines.
  | { kind: 'unknown' }
);

export const ANY: DeclaredType = { kind: 'any', name: 'Any', allowed: [] };

const PLAIN: [RegExp, Type][] = [
  [/^string$/i, { kind: 'text' }],
  [/^(number|double|decimal|float)$/i, { kind: 'number' }],
  [/^(integer|long|int)$/i, { kind: 'number', whole: true }],
  [/^boolean$/i, { kind: 'boolean' }],
  [/^date$/i, { kind: 'date' }],
  [/^(date and time|dateTime)$/i, { kind: 'datetime' }],
];

function builtIn(name: string): DeclaredType {
  const [, type] = PLAIN.find(([pattern]) => pattern.test(name)) ?? [];
  const common = { name, allowed: [] };
  if (type) return { ...common, kind: 'plain', type };
  if (/^(|any|<undefined>)$/i.test(name)) return ANY;
  if (/^list$/i.test(name)) return { ...common, kind: 'list', item: ANY };
  if (/^context$/i.test(name)) return { ...common, kind: 'record', isNamed: false, fields: () => [] };
  return { ...common, kind: /^(time|range|function)$|duration$/i.test(name) ? 'foreign' : 'unknown' };
}

export const withAllowed = (declared: DeclaredType, allowed: string): DeclaredType =>
  allowed ? { ...declared, allowed: [...declared.allowed, allowed] } : declared;

/** The model's own types. */
export class ItemDefinitions {
  /** The names of the components that could not be carried over. */
  readonly lostFields = new Set<string>();
  readonly #elements: Map<string, Element>;
  readonly #declared = new Map<Element, DeclaredType>();
  readonly #types = new Map<DeclaredType, Type | undefined>();
  readonly #open = new Set<DeclaredType>();
  readonly #feel: Feel;
  readonly #losses: Loss[];

  constructor(definitions: Element, feel: Feel, losses: Loss[]) {
    this.#elements = new Map(childrenNamed(definitions, 'itemDefinition').map((element) => [nameOf(element), element]));
    this.#feel = feel;
    this.#losses = losses;
  }

  named(reference: string | undefined): DeclaredType {
    const name = asName(reference ?? '');
    const bare = name.replace(/^[^:]*:/, '');
    const element = this.#elements.get(name) ?? this.#elements.get(bare);
    return element ? this.#read(element, bare) : builtIn(bare);
  }

  declaredBy(element: Element | undefined): DeclaredType {
    return this.named(element?.attributes.typeRef);
  }

  #read(element: Element, name: string): DeclaredType {
    const known = this.#declared.get(element);
    if (known) return known;
    // A placeholder, which ends the recursion if the type is defined as itself.
    this.#declared.set(element, { kind: 'unknown', name, allowed: [] });
    const [components, signature] = [childrenNamed(element, 'itemComponent'), child(element, 'functionItem')];
    let declared = this.named(child(element, 'typeRef')?.text ?? element.attributes.typeRef);
    if (signature) declared = { kind: 'function', name, allowed: [], result: signature.attributes.outputTypeRef };
    if (components.length > 0) {
      const fields = () =>
        components.map((each): [string, DeclaredType] => [nameOf(each), this.#read(each, `${name}.${nameOf(each)}`)]);
      declared = { kind: 'record', name, allowed: [], isNamed: element.name === 'itemDefinition', fields };
    }
    const limited = (type: DeclaredType, tag: string) =>
      textIn(child(element, tag)) ? { ...withAllowed(type, textIn(child(element, tag))), name } : type;
    declared = limited(declared, 'allowedValues');
    if (element.attributes.isCollection === 'true') declared = { kind: 'list', name, allowed: [], item: declared };
    declared = limited(declared, 'typeConstraint');
    this.#declared.set(element, declared);
    return declared;
  }

  /** The type in the rules for a declared type. Undefined for one that allows anything, such as `Any`. */
  typeOf(declared: DeclaredType): Type | undefined {
    return cached(this.#types, declared, () => {
      if (this.#open.has(declared)) throw new NotCarried(`the type ${ticked(declared.name)} contains itself`);
      this.#open.add(declared);
      try {
        return this.#limited(this.#unlimited(declared), declared);
      } finally {
        this.#open.delete(declared);
      }
    });
  }

  #unlimited(declared: DeclaredType): Type | undefined {
    switch (declared.kind) {
      case 'any':
        return undefined;
      case 'plain':
        return declared.type;
      case 'list': {
        const item = this.typeOf(declared.item);
        return item && listType(item);
      }
      case 'record': {
        const { name, isNamed } = declared;
        const components = declared.fields();
        const fields = components.flatMap(([field, type]) => this.#field(field, type, name));
        if (components.length === 0) return undefined;
        if (fields.length === 0) throw new NotCarried(`no component of ${ticked(name)} can be carried over`);
        return { kind: 'record', ...(isNamed && { name }), fields };
      }
      default:
        throw new NotCarried(`rules have no type like ${ticked(declared.name)}`);
    }
  }

  #limited(unlimited: Type | undefined, { name, allowed }: DeclaredType): Type | undefined {
    return allowed.reduce((type, tests) => {
      const limited = type && limitedTo(type, tests, this.#feel);
      if (!limited)
        this.#losses.push({
          element: `allowed values of ${ticked(name)}`,
          reason: `a type cannot say ${excerpt(tests)}, so other values are accepted too`,
        });
      return limited ?? type;
    }, unlimited);
  }

  #field(name: string, declared: DeclaredType, owner: string): Field[] {
    const type = orError(NotCarried, () => this.typeOf(declared)) ?? new NotCarried('it has no type');
    if (!(type instanceof NotCarried)) return [{ name, type }];
    this.lostFields.add(name);
    this.#losses.push({ element: `item component ${ticked(`${owner}.${name}`)}`, reason: type.message });
    return [];
  }
}
