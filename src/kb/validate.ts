/**
 * Validates an export against the published JSON Schema. General validators need `eval` or copy everything, which for a
 * long table takes more time and memory than the rest of loading. This one knows only the keywords that our schema uses.
 */
import published from '../../schemas/kb-v2.schema.json' with { type: 'json' };
import { isObject } from './json.ts';
import { MAX_NESTING } from './limits.ts';
import type { CompiledKb } from './model.ts';

interface Schema {
  $ref?: string;
  /** Objects that are told apart by their `kind`. */
  oneOf?: Schema[];
  /** A text, and then a list. */
  anyOf?: Schema[];
  type?: string;
  const?: unknown;
  enum?: unknown[];
  minLength?: number;
  pattern?: string;
  minimum?: number;
  properties?: Record<string, Schema | undefined>;
  required?: string[];
  items?: Schema | boolean;
  prefixItems?: Schema[];
}

export class SchemaMismatch extends Error {
  readonly path: (string | number)[] = [];
}

/**
 * Gives the value with its keys in the schema's order. It is the same object if they already are, unless `copies` is
 * set.
 */
type Validator = (value: unknown, depth: number, copies: boolean) => unknown;

/** An expression takes up to three levels of JSON for each of its own. */
const DEEPEST = 3 * MAX_NESTING + 10;

const MAX_KEYS_NAMED = 5;
const INVALID = 'missing or not valid';
export const TOO_DEEP = 'nested too deeply';

function refuse(reason: string, ...path: string[]): never {
  const mismatch = new SchemaMismatch(reason);
  mismatch.path.push(...path);
  throw mismatch;
}

function within(step: string | number, error: unknown): unknown {
  if (error instanceof SchemaMismatch) error.path.unshift(step);
  return error;
}

function listOf({ prefixItems, items }: Schema): Validator {
  const fixed = prefixItems?.map(validatorFor);
  const each = fixed ? undefined : validatorFor(items as Schema);
  return (value, depth, copies) => {
    if (!Array.isArray(value) || (fixed && value.length !== fixed.length)) refuse(INVALID);
    let list = copies ? [...value] : value;
    let at = 0;
    try {
      for (; at < value.length; at++) {
        const validate = (fixed ? fixed[at] : each) as Validator;
        const item = validate(value[at], depth + 1, copies);
        if (item === value[at]) continue;
        if (list === value) list = [...value];
        list[at] = item;
      }
    } catch (error) {
      throw within(at, error);
    }
    return list;
  };
}

/** Inside a `for…in` loop V8 optimises this call away, which it does not do for `Object.hasOwn`. */
const { hasOwnProperty: isOwn } = Object.prototype;

function objectOf({ properties = {}, required = [] }: Schema): Validator {
  const names = Object.keys(properties);
  const parts = names.map((name) => validatorFor(properties[name] as Schema));
  const isRequired = names.map((name) => required.includes(name));
  const pastRequired = isRequired.lastIndexOf(true) + 1;

  function isInOrder(value: object): boolean {
    let at = 0;
    for (const key in value) {
      while (at < names.length && names[at] !== key && !isRequired[at]) at++;
      if (at === names.length || names[at++] !== key || !isOwn.call(value, key)) return false;
    }
    return at >= pastRequired;
  }

  function copied(value: Record<string, unknown>, depth: number, copies: boolean): object {
    const keys = Object.keys(value);
    const object: Record<string, unknown> = {};
    for (const [at, name] of names.entries()) {
      try {
        if (isRequired[at] || keys.includes(name)) object[name] = (parts[at] as Validator)(value[name], depth, copies);
      } catch (error) {
        throw within(name, error);
      }
    }
    const unexpected = keys.filter((key) => !names.includes(key));
    return unexpected.length > 0 ? refuse('not expected', ...unexpected.slice(0, MAX_KEYS_NAMED)) : object;
  }

  return (value, depth, copies) => {
    if (typeof value !== 'object' || value === null || (value.constructor !== Object && !isObject(value)))
      refuse(INVALID);
    if (depth > DEEPEST) refuse(TOO_DEEP);
    const given = value as Record<string, unknown>;
    if (!isInOrder(given)) return copied(given, depth + 1, copies);
    let object = copies ? { ...given } : given;
    let at = 0;
    try {
      for (const key in given) {
        while (at < names.length && names[at] !== key) at++;
        const before = given[key];
        const part = (parts[at] as Validator)(before, depth + 1, copies);
        if (part === before) continue;
        if (object === given) object = { ...given };
        object[key] = part;
      }
    } catch (error) {
      throw within(names[at] as string, error);
    }
    return object;
  };
}

function oneOf(options: Schema[]): Validator {
  const byKind = new Map(
    options.flatMap((option) => {
      const [validate, kind] = [validatorFor(option), option.properties?.kind];
      return (kind?.enum ?? [kind?.const]).map((name) => [name, validate]);
    }),
  );
  return (value, depth, copies) => {
    if (typeof value !== 'object' || value === null) refuse(INVALID);
    return (byKind.get((value as { kind?: unknown }).kind) ?? refuse(INVALID, 'kind'))(value, depth, copies);
  };
}

function scalar({ type, const: only, enum: choices, minLength = 0, pattern, minimum = 0 }: Schema): Validator {
  if (only !== undefined) return (value) => (value === only ? value : refuse(INVALID));
  if (choices) return (value) => (choices.includes(value) ? value : refuse(INVALID));
  if (type === 'integer')
    return (value) => (Number.isSafeInteger(value) && (value as number) >= minimum ? value : refuse(INVALID));
  if (type !== 'string') return (value) => (typeof value === type ? value : refuse(INVALID));
  const form = pattern === undefined ? undefined : new RegExp(pattern);
  return (value) =>
    typeof value === 'string' && value.length >= minLength && (!form || form.test(value)) ? value : refuse(INVALID);
}

const definitions = new Map<string, Validator>();

function validatorFor(schema: Schema): Validator {
  if (schema.$ref) {
    const name = schema.$ref.slice('#/$defs/'.length);
    let defined: Validator | undefined;
    return (value, depth, copies) => {
      defined ??= definitions.get(name) as Validator;
      return defined(value, depth, copies);
    };
  }
  if (schema.oneOf) return oneOf(schema.oneOf);
  if (schema.anyOf) {
    const [text, list] = schema.anyOf.map(validatorFor) as [Validator, Validator];
    return (value, depth, copies) => (Array.isArray(value) ? list : text)(value, depth, copies);
  }
  return schema.type === 'object' ? objectOf(schema) : schema.type === 'array' ? listOf(schema) : scalar(schema);
}

for (const [name, schema] of Object.entries(published.$defs)) definitions.set(name, validatorFor(schema as Schema));
const whole = validatorFor(published as Schema);

/** Throws a `SchemaMismatch`. With `copies`, the result shares nothing with `content`. */
export const validated = (content: object, copies = false): CompiledKb => whole(content, 0, copies) as CompiledKb;
