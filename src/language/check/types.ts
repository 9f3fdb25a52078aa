/** Joining types, and inferring those of a sketch: rules whose inputs are not declared. Inference is by unification. */

import { MAX_RECORD_FIELDS, MAX_TYPE_NESTING } from '../../kb/limits.ts';
import { commonMark, markOf, numberLike } from '../../kb/marks.ts';
import type { Field, Type } from '../../kb/model.ts';
import { describeType } from '../../kb/print.ts';
import { fieldsOf, isMomentType, itemOrSelf } from '../../kb/types.ts';
import { cached } from '../../util/cache.ts';

export const BOOLEAN: Type = { kind: 'boolean' };
export const NUMBER: Type = { kind: 'number' };
export const TEXT: Type = { kind: 'text' };
const EXACT_TEXT: Type = { kind: 'text', exact: true };
export const DATE: Type = { kind: 'date' };
export const DATETIME: Type = { kind: 'datetime' };
/** Fits anywhere. It is also the type of what has an error, so that the error is reported only once. */
export const OPEN: Type = { kind: 'open' };

/** A type variable: what is known so far about the type of an input that was never declared. */
interface Guess {
  type?: Type;
  /** Taken if no use says more: `a > b` could compare dates, but numbers are far likelier. */
  likely?: { type: Type; strength: Strength };
  fields?: Field[];
  optional?: true;
}

/** How much a use says about a type. The strongest wins, so that the order of the uses does not matter. */
export const HINT = { anyWillDo: 0, usual: 1, nearlySure: 2 } as const;
type Strength = (typeof HINT)[keyof typeof HINT];

type Guessed = Type & { guess?: Guess };

export const newGuess = (): Type => ({ kind: 'open', guess: {} }) as Type;

export const guessIn = (type: Type): Guess | undefined => (type as Guessed).guess;

/** Follows a guess to the type that it has been unified with. */
export function resolved(type: Type): Type {
  let known = type;
  for (let next = guessIn(known)?.type; next; next = guessIn(known)?.type) known = next;
  // Path compression: otherwise each use would walk the whole of a long chain such as `a = b`, `b = c`.
  for (let guess = guessIn(type); guess?.type && guess.type !== known; ) {
    const next = guessIn(guess.type);
    guess.type = known;
    guess = next;
  }
  return known;
}

/** As `itemOrSelf`, where the list or its items may have been inferred. */
export const resolvedItemOrSelf = (type: Type): Type => resolved(itemOrSelf(resolved(type)));

export const optional = (type: Type): Type => (type.optional ? type : { ...type, optional: true });

export function required(type: Type): Type {
  // The name may have stood for the optional type.
  const { optional: _, alias: __, ...rest } = type;
  return type.optional ? rest : type;
}

function mentions(type: Type, guess: Guess): boolean {
  const known = resolved(type);
  const fields = known.kind === 'record' ? known.fields : (guessIn(known)?.fields ?? []);
  if (guessIn(known) === guess) return true;
  return known.kind === 'list' ? mentions(known.item, guess) : fields.some((field) => mentions(field.type, guess));
}

/** The numbers and texts that guesses have become. A later use may still show one to be money, a percentage or exact. */
const inferredTypes = new WeakSet<Type>();

/** The type without its range, choices or name, which belong to the value that a guess was compared with. */
function withoutLimits(type: Type): Type {
  if (inferredTypes.has(type)) return type;
  if (type.kind === 'number' || type.kind === 'text') {
    const bare: Type = type.kind === 'number' ? numberLike(type) : type.exact ? EXACT_TEXT : TEXT;
    const own = { ...bare };
    inferredTypes.add(own);
    return own;
  }
  if (type.kind === 'boolean' || isMomentType(type)) return { kind: type.kind };
  // `xs != []` leaves the items for a later use to decide.
  if (type.kind === 'list' && type.item === OPEN) return { kind: 'list', item: newGuess() };
  return required(type);
}

/** Records the type that a guess becomes if no use decides it. It does nothing to a type that is known. */
export function hint(type: Type, likely: Type, strength: Strength): void {
  const guess = guessIn(resolved(type));
  if (guess && strength > (guess.likely?.strength ?? -1)) guess.likely = { type: withoutLimits(likely), strength };
}

function unify(guess: Guess, type: Type): void {
  if (mentions(type, guess)) return;
  const other = guessIn(type);
  if (type.kind === 'open' && !other) return;
  // In `a = a.next` each would come to contain the other.
  if (other && guess.fields?.some((field) => mentions(field.type, other))) return;
  guess.type = withoutLimits(type);
  if (guess.likely) hint(type, guess.likely.type, guess.likely.strength);
  for (const field of guess.fields ?? []) {
    const known = resolved(type);
    const open = guessIn(known);
    const sameField = (known.kind === 'record' ? known.fields : open?.fields)?.find(({ name }) => name === field.name);
    if (sameField) join(field.type, sameField.type);
    else if (open && !mentions(field.type, open)) open.fields = [...(open.fields ?? []), field];
  }
}

function joinRecords(a: Type & { kind: 'record' }, b: Type & { kind: 'record' }): Type | undefined {
  if (a.fields === b.fields) return a;
  const fields: Field[] = [];
  const byName = [a, b].map((record) => new Map(record.fields.map(({ name, type }) => [name, type])));
  for (const name of new Set([...a.fields, ...b.fields].map((field) => field.name))) {
    const [mine, theirs] = byName.map((types) => types.get(name));
    const type = mine && theirs ? join(mine, theirs) : (mine ?? theirs);
    if (!type || !((mine && theirs) || type.optional)) return undefined;
    fields.push({ name, type });
  }
  return { kind: 'record', fields };
}

function joinKnown(a: Type, b: Type): Type | undefined {
  if (a.kind === 'open' || b.kind === 'open') {
    const [first, second] = [guessIn(a), guessIn(b)];
    if (first) unify(first, b);
    else if (second) unify(second, a);
    // A list inferred from `[]` has an item type that later uses can still decide, which `[]` itself has not.
    const inferred = (first ?? second)?.type;
    if (inferred?.kind === 'list') return inferred;
    return a.kind === 'open' && !(first && b.kind === 'open') ? b : a;
  }
  if (a.kind === 'record' && b.kind === 'record') return joinRecords(a, b);
  if (a.kind === 'list' && b.kind === 'list') {
    const item = join(a.item, b.item);
    return item && { kind: 'list', item };
  }
  if (a.kind === 'text' && b.kind === 'text' && a.choices && b.choices) {
    return { kind: 'text', choices: [...new Set([...a.choices, ...b.choices])] };
  }
  const joined = joinSingle(a, b);
  for (const side of [a, b]) if (inferredTypes.has(side)) Object.assign(side, joined);
  return joined;
}

function joinSingle(a: Type, b: Type): Type | undefined {
  if (a.kind === 'number' && b.kind === 'number') {
    const mark = commonMark(markOf(a), markOf(b));
    return mark && { kind: 'number', ...mark };
  }
  if (a.kind === 'text' && b.kind === 'text' && (a.exact || b.exact)) return EXACT_TEXT;
  return a.kind === b.kind ? ({ kind: a.kind } as Type) : undefined;
}

/** The type that covers both, or undefined when they are different kinds of thing or in different currencies. */
export function join(first: Type, second: Type): Type | undefined {
  const [a, b] = [resolved(first), resolved(second)];
  const joined = a === b ? a : joinKnown(a, b);
  return joined && (a.optional || b.optional) ? optional(joined) : joined;
}

/** The inferred type of an undeclared input, or undefined if its uses do not say enough. */
export function concludeGuess(type: Type, depth = 0): Type | undefined {
  const known = resolved(type);
  const guess = guessIn(known);
  const fields = known.kind === 'record' ? known.fields : guess?.fields;
  let found = known.kind === 'open' ? guess?.likely?.type : known;
  if (found && inferredTypes.has(found)) found = { ...found };
  if (depth > MAX_TYPE_NESTING) return undefined;
  if (known.kind === 'list') {
    const item = concludeGuess(known.item, depth + 1);
    found = item && { ...known, item };
  } else if (fields) {
    const typed = fields.map((field) => ({ ...field, type: concludeGuess(field.type, depth + 1) }));
    const name = known.kind === 'record' && known.name ? { name: known.name } : {};
    found = typed.every((field): field is Field => field.type !== undefined)
      ? { kind: 'record', ...name, fields: typed }
      : undefined;
  }
  return found && (guessIn(type)?.optional || known.optional) ? optional(found) : found;
}

const sizes = new WeakMap<Type, { fields: number; depth: number }>();

function sizeOf(type: Type): { fields: number; depth: number } {
  return cached(sizes, type, () => {
    const inner = type.kind === 'list' ? [type.item] : fieldsOf(type).map((field) => field.type);
    return inner
      .map(sizeOf)
      .reduce((sum, part) => ({ fields: sum.fields + part.fields + 1, depth: Math.max(sum.depth, part.depth + 1) }), {
        fields: 0,
        depth: 0,
      });
  });
}

export const isOversized = (type: Type): boolean =>
  sizeOf(type).fields > MAX_RECORD_FIELDS || sizeOf(type).depth > MAX_TYPE_NESTING;

export const OVERSIZED = `may hold ${MAX_RECORD_FIELDS} fields in all, up to ${MAX_TYPE_NESTING} levels deep`;

const PLURALS = {
  boolean: 'true or false',
  number: 'numbers',
  text: 'texts',
  date: 'dates',
  datetime: 'dates and times',
  list: 'lists',
  record: 'records',
};

/** The kind of thing, without its range or choices. */
export function kindInWords(type: Type): string {
  if (type.kind === 'number') return describeType(numberLike(type));
  const { unit, currency } = markOf(type.kind === 'list' ? type.item : undefined);
  if (unit) return `a list of ${unit === 'money' ? 'amounts' : 'percentages'}${currency ? ` in ${currency}` : ''}`;
  if (type.kind === 'list') return type.item.kind === 'open' ? 'a list' : `a list of ${PLURALS[type.item.kind]}`;
  if (type.kind === 'record')
    return `a record with ${type.fields.map(({ name }) => `\`${name}\``).join(', ') || 'no fields'}`;
  return describeType({ kind: type.kind } as Type);
}
