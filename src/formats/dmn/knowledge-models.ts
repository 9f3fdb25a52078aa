import { child, childrenNamed, type Element } from '../../data/office/xml.ts';
import { call, local } from '../../kb/build-expressions.ts';
import { isBuiltIn } from '../../kb/built-ins.ts';
import type { Formula, Type } from '../../kb/model.ts';
import { isWritable } from '../../language/editing/write-declarations.ts';
import { ticked } from '../../util/wording.ts';
import { asName, NotCarried } from '../importing/imported.ts';
import { NO_SOURCE } from '../writing/write-rules.ts';
import type { Conversions } from './conversions.ts';
import { descriptionOf, logicIn, nameOf, textIn } from './elements.ts';
import type { Arguments, FeelScope } from './feel.ts';
import { type FeelValue, NULL, someType, withoutLimits } from './feel-values.ts';
import { ANY, type DeclaredType, type ItemDefinitions } from './item-definitions.ts';

/** Knowledge models are inlined at each call, so a few that call each other could fill the memory. */
const MAX_EXPANSIONS = 5000;

/** What this needs from `Decisions`. */
interface Host {
  types: ItemDefinitions;
  conversions: Conversions;
  /** The names that a parameter must not hide. */
  taken: ReadonlySet<string>;
  functions: Formula[];
  value(logic: Element | undefined, scope: FeelScope, given?: DeclaredType): FeelValue;
  /** Runs `work`, and refuses recursion. */
  within(name: string, work: () => FeelValue): FeelValue;
}

/** Translates the calls of a model's business knowledge models. */
export class KnowledgeModels {
  readonly invoked = new Set<string>();
  readonly #elements: ReadonlyMap<string, Element>;
  readonly #host: Host;
  readonly #formulas = new Map<string, { parameters: string; type: Type | undefined }>();
  #expansions = 0;

  constructor(elements: ReadonlyMap<string, Element>, host: Host) {
    this.#elements = elements;
    this.#host = host;
  }

  /** A knowledge model that is one expression over typed parameters becomes a function. Undefined if it is not so simple. */
  #asFunction(name: string, values: ReadonlyMap<string, FeelValue>, body: Element | undefined): FeelValue | undefined {
    const parameters = [...values].map(([given, { type }]) => ({
      name: given,
      type: withoutLimits(type ?? { kind: 'open' }),
    }));
    const signature = JSON.stringify(parameters);
    // A null, or a time's offset, changes how the body is translated.
    const variesByCall = (type: Type) => type.optional === true || type.kind === 'datetime';
    const isPlain = parameters.every(
      ({ name, type }) => isWritable(type) && !someType(type, variesByCall) && !this.#host.taken.has(name),
    );
    const callsAnother = [...this.#elements.keys()].some((other) => asName(textIn(body)).includes(other));
    const isSimple = body?.name === 'literalExpression' && !callsAnother && !/\bnull\b/.test(textIn(body));
    if (!isSimple || !isPlain || isBuiltIn(name)) return undefined;
    if (!this.#formulas.has(name)) {
      const scope = new Map(parameters.map(({ name, type }) => [name, { expression: local(name), type }]));
      const { expression, type } = this.#host.value(body, scope);
      const about = descriptionOf(this.#elements.get(name));
      this.#host.functions.push({ ...NO_SOURCE, name, about, parameters, body: expression });
      this.#formulas.set(name, { parameters: signature, type });
    }
    const formula = this.#formulas.get(name);
    const args = [...values.values()].map(({ expression }) => expression);
    return formula?.parameters === signature ? { expression: call(name, ...args), type: formula.type } : undefined;
  }

  /** Undefined unless the model has a knowledge model of that name. */
  invoke(name: string, given: () => Arguments): FeelValue | undefined {
    if (!this.#elements.has(name)) return undefined;
    const { types, conversions } = this.#host;
    const logic = child(this.#elements.get(name), 'encapsulatedLogic');
    const body = logicIn(logic);
    if (!body || !/^(F(EEL)?)?$/.test(logic?.attributes.kind ?? ''))
      throw new NotCarried(`the knowledge model ${ticked(name)} has no logic in FEEL`);
    if (++this.#expansions > MAX_EXPANSIONS)
      throw new NotCarried('its knowledge models call each other too often to be written out');
    const [parameters, args] = [childrenNamed(logic, 'formalParameter'), given()];
    const names = parameters.map(nameOf);
    if (Array.isArray(args) ? args.length !== names.length : [...args.keys()].some((key) => !names.includes(key))) {
      throw new NotCarried(`it does not call ${ticked(name)} with the parameters that that has`);
    }
    const values = new Map(
      parameters.map((parameter, at): [string, FeelValue] => {
        const value = (Array.isArray(args) ? args[at] : args.get(nameOf(parameter))) ?? NULL;
        const what = `the parameter ${ticked(nameOf(parameter))} of ${ticked(name)}`;
        return [nameOf(parameter), conversions.converted(value, types.declaredBy(parameter), what)];
      }),
    );
    // Its type is that of a function, or in older models that of its result.
    const results = [logic, child(this.#elements.get(name), 'variable')].map((element) => {
      const declared = types.declaredBy(element);
      if (declared.kind === 'function') return types.named(declared.result);
      return /^function$/i.test(declared.name) ? ANY : declared;
    });
    const isTyped = parameters.every((parameter) => types.declaredBy(parameter) !== ANY);
    this.invoked.add(name);
    return this.#host.within(name, () => {
      const resultType = results.find((declared) => declared !== ANY);
      const result = (isTyped && this.#asFunction(name, values, body)) || this.#host.value(body, values, resultType);
      return results.reduce((value, declared) => conversions.converted(value, declared, ticked(name)), result);
    });
  }
}
