/** Reads a caller's facts into values, and refuses those that do not fit their types. */
import { withoutPositions } from '../../kb/blocks.ts';
import { parseDay, parseInstant } from '../../kb/dates.ts';
import { FactError, type FactProblem, HornbookError } from '../../kb/errors.ts';
import { entry, isLongNumber, isObject, isRecord, writeJson } from '../../kb/json.ts';
import { MAX_LIST_LENGTH, MAX_TEXT_LENGTH, pastLimit } from '../../kb/limits.ts';
import { markOf } from '../../kb/marks.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../../kb/model.ts';
import { NUMBER_RANGE, type Num, parseNumber } from '../../kb/numbers.ts';
import { describeType, printAs } from '../../kb/print.ts';
import { closestNameHint, nearest } from '../../kb/text.ts';
import { numberFits } from '../../kb/types.ts';
import { constantOf, Failure, type RuntimeValue, Unknown, type Value } from '../../kb/values.ts';
import { uniqueBy } from '../../util/collections.ts';
import { ticked } from '../../util/wording.ts';
import { isUnknownFact, mistypedKeys, UNKNOWN_FACT } from './assumed.ts';
import {
  findFact,
  hasBadPosition,
  isInsideNone,
  NO_SUCH_POSITION,
  TOO_FAR,
  tooFarPastEnd,
  valueAt,
  withValueAt,
} from './fact-paths.ts';
import { choiceOf, fitTo } from './fit.ts';
import { MarkedRecord } from './marked-record.ts';

/** Facts as plain data, by input name or by a path such as `bags[2].weight`. */
export type Facts = Readonly<Record<string, unknown>>;

export interface FactFindings {
  problems: FactProblem[];
  warnings: FactProblem[];
  unknowns?: number;
  /** The paths of the facts that were assumed. Without this list, nothing is. */
  assumed?: string[];
}

type Reader = (given: unknown, path: string, findings: FactFindings) => RuntimeValue;

const cutShort = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

function shown(given: unknown): string {
  if (Array.isArray(given)) return 'a list';
  if (given instanceof Date) return 'a JavaScript Date';
  if (isLongNumber(given)) return cutShort(given.$decimal);
  if (typeof given === 'object' || typeof given === 'function') return isObject(given) ? 'a record' : 'an object';
  if (typeof given !== 'string') return String(given);
  return `the text ${writeJson(cutShort(given))}`;
}

function numberIn(given: unknown): Num | undefined {
  if (typeof given === 'number') return Number.isFinite(given) ? given + 0 : undefined;
  if (typeof given === 'bigint') return parseNumber(String(given));
  return isLongNumber(given) ? parseNumber(given.$decimal) : undefined;
}

function advice(type: Type, given: unknown): string {
  if (type.kind === 'date') return '; write a day of the calendar as year-month-day, like "2025-06-30"';
  if (type.kind === 'datetime') return '; write it with its time zone, like "2025-06-30T22:00:00Z"';
  if (type.kind === 'number' && isLongNumber(given) && numberIn(given) === undefined) {
    return `; ${NUMBER_RANGE}`;
  }
  const { unit } = markOf(type);
  const number = numberIn(given);
  if (unit === 'percent' && number !== undefined)
    return `, which is ${printAs(number, type)}; give a percentage as its fraction, like 0.2 for 20%`;
  if (typeof given !== 'string') return '';
  if (unit === 'percent') return '; give a percentage as its fraction and without quotes, like 0.2 for 20%';
  if (unit === 'money') return '; give just the number, without quotes or a currency sign, like 1299.99';
  const choice = type.kind === 'text' && nearest(given, type.choices ?? [], true);
  if (choice) return `; the closest is ${writeJson(choice)}`;
  const quoted = type.kind === 'number' ? parseNumber(given) !== undefined : /^(true|false)$/.test(given);
  return quoted && type.kind !== 'text' ? '; write it without quotes' : '';
}

function ignored(key: string, prefix: string, fields: readonly Field[]): FactProblem {
  const names = fields.map(({ name }) => name);
  return refusal(prefix + key, `is not an input and was ignored${closestNameHint(key, names, prefix)}`);
}

export const refusal = (fact: string, reason: string): FactProblem => ({ fact, message: `${ticked(fact)} ${reason}` });

/** The same name may arrive in another Unicode normal form. */
const normalised = (given: Facts): Facts =>
  Object.fromEntries(Object.entries(given).map(([key, value]) => [key.normalize('NFC'), value]));

/** Gives undefined for a value of the wrong type. */
function valueReader(type: Type): (given: unknown, path: string, findings: FactFindings) => Value | undefined {
  switch (type.kind) {
    case 'boolean':
      return (given) => (typeof given === 'boolean' ? given : undefined);
    case 'number': {
      const fits = numberFits(type);
      return (given) => {
        const value = numberIn(given);
        return value !== undefined && fits(value) ? value : undefined;
      };
    }
    case 'text': {
      const choice = choiceOf(type);
      return (given) => (typeof given === 'string' ? choice(given) : undefined);
    }
    case 'date':
    case 'datetime': {
      const parse = type.kind === 'date' ? parseDay : parseInstant;
      return (given) => (typeof given === 'string' ? parse(given) : undefined);
    }
    case 'list': {
      const readItem = readerOf(type.item);
      return (given, path, findings) =>
        Array.from(Array.isArray(given) ? given : [given], (item, at) =>
          readItem(item, `${path}[${at + 1}]`, findings),
        );
    }
    case 'record': {
      const readers = new Map(type.fields.map((field) => [field.name, readerOfField(field)]));
      const mayAssume = type.fields.some(({ assume }) => assume);
      return (given, path, findings) => {
        if (!isRecord(given)) return undefined;
        const isSound = Object.keys(given).every((key) => readers.has(key));
        const fields = isSound ? given : normalised(given);
        for (const key of isSound ? [] : Object.keys(fields)) {
          if (!readers.has(key)) findings.warnings.push(ignored(key, `${path}.`, type.fields));
        }
        const record = mayAssume ? new MarkedRecord() : new Map<string, RuntimeValue>();
        let assumed: Map<string, string> | undefined;
        readers.forEach((read, name) => {
          const own = `${path}.${name}`;
          record.set(name, read(entry(fields, name), own, findings));
          if (mayAssume && findings.assumed?.at(-1) === own) assumed = (assumed ?? new Map()).set(name, own);
        });
        if (record instanceof MarkedRecord) record.assumed = assumed;
        return record;
      };
    }
    case 'open':
      return () => undefined;
  }
}

function limitPassedBy(given: unknown, path: string): string | undefined {
  if (typeof given === 'string' && given.length > MAX_TEXT_LENGTH)
    return pastLimit(ticked(path), MAX_TEXT_LENGTH, 'characters');
  return Array.isArray(given) && given.length > MAX_LIST_LENGTH
    ? pastLimit(ticked(path), MAX_LIST_LENGTH, 'items')
    : undefined;
}

export function readerOf(type: Type): Reader {
  const read = valueReader(type);
  return (given, path, findings) => {
    if (given === null && type.optional) return null;
    if (isUnknownFact(given)) {
      // Nothing inside a record that is unknown may be assumed either, but some of it may have been given by path.
      const { $unknown: _, ...known } = given as Facts;
      if (type.kind === 'record' && (!type.optional || Object.keys(known).length > 0)) {
        const others = Object.fromEntries(type.fields.map(({ name }) => [name, UNKNOWN_FACT]));
        return read({ ...others, ...known }, path, findings) ?? null;
      }
    } else if (given !== undefined && given !== null) {
      const excess = limitPassedBy(given, path);
      const value = excess === undefined ? read(given, path, findings) : undefined;
      if (value !== undefined) return value;
      const message =
        excess ?? `${ticked(path)} must be ${describeType(type)}, not ${shown(given)}${advice(type, given)}`;
      findings.problems.push({ fact: path, message });
    } else if (type.kind === 'record' && !type.optional) {
      // The record is sure to exist, so only the fields that matter are asked for.
      return read({}, path, findings) ?? null;
    }
    findings.unknowns = (findings.unknowns ?? 0) + 1;
    if (findings.unknowns > MAX_LIST_LENGTH)
      throw new FactError([
        { fact: path, message: `at ${ticked(path)}, ${pastLimit('the case', MAX_LIST_LENGTH, 'unknown facts')}` },
      ]);
    return new Unknown(new Set([path]));
  };
}

function readerOfField({ name, type, assume }: Field): Reader {
  const read = readerOf(type);
  if (!assume) return read;
  const value = fitTo(type, name, (message) => new Failure({ message }))(constantOf(assume) as Value);
  return (given, path, findings) => {
    const isGiven = given !== undefined && (given !== null || type.optional);
    if (isGiven || !findings.assumed) return read(given, path, findings);
    findings.assumed.push(path);
    return value;
  };
}

export function requireFacts(facts: unknown): asserts facts is Facts {
  if (isObject(facts)) return;
  const found = facts === null ? 'null' : shown(facts);
  throw new HornbookError(`facts must be names with values, like {"age": 30}, not ${found}`);
}

const IS_CONCLUDED = 'is concluded by the rules, so it cannot be given as a fact';

/** Turns a caller's facts into one value for each input. */
export class FactReader {
  readonly #kb: CompiledKb;
  readonly #readers: Map<string, Reader>;
  readonly #concluded: Set<string>;
  readonly #admit: (values: RuntimeValue[], assumed: string[]) => boolean;

  /** `admit` gets values that fit their types. It throws to refuse them, and says whether it has been able to check them fully. */
  constructor(kb: CompiledKb, admit: (values: RuntimeValue[], assumed: string[]) => boolean) {
    this.#kb = kb;
    this.#admit = admit;
    this.#concluded = new Set(kb.variables.map(({ name }) => name));
    this.#readers = new Map(kb.inputs.map((input) => [input.name, readerOfField(input)]));
  }

  #isConcluded(path: string): boolean {
    return this.#concluded.has(path) || this.#concluded.has(withoutPositions(path));
  }

  /** The facts that are given by path. Keys that are neither inputs nor paths are reported. */
  #pathsIn(facts: Facts, findings: FactFindings) {
    const { inputs } = this.#kb;
    // Shorter paths go first, so that the order of the keys cannot change what is accepted.
    return Object.entries(facts)
      .sort(([a], [b]) => a.length - b.length)
      .flatMap(([key, value]) => {
        // `today` is welcome even where no rule reads it, so one set of facts suits any knowledge base.
        if (this.#readers.has(key) || key === TODAY || value === undefined) return [];
        const found = findFact(inputs, key);
        if (this.#isConcluded(key)) findings.problems.push(refusal(key, IS_CONCLUDED));
        else if (found) return { ...found, key, value };
        else if (hasBadPosition(inputs, key)) findings.problems.push(refusal(key, NO_SUCH_POSITION));
        else findings.warnings.push(ignored(key, '', inputs));
        return [];
      });
  }

  /** Moves facts given by path into their records. */
  #gather(given: Facts, findings: FactFindings): Facts {
    let facts = normalised(given);
    const { problems } = findings;
    const paths = this.#pathsIn(facts, findings);
    const tooFar = tooFarPastEnd(facts, paths);
    if (tooFar) problems.push(refusal(tooFar.key, TOO_FAR));
    const checked = new Set<string>();
    const copies = new Set();
    for (const { key, value, steps, field } of paths) {
      if (valueAt(facts, steps) !== undefined) problems.push(refusal(key, 'is given twice'));
      else if (isInsideNone(this.#kb.inputs, facts, steps))
        problems.push(refusal(key, 'is given, but what it belongs to is none'));
      else {
        // Writing by path would replace a value of the wrong type, which must be refused instead.
        const [input] = steps as [string];
        const read = checked.has(input) ? undefined : this.#readers.get(input);
        read?.(entry(facts, input), input, { problems, warnings: [] });
        checked.add(input);
        readerOf(field.type)(value, key, { problems, warnings: [] });
        if (problems.length === 0) facts = withValueAt(facts, steps, value, copies) as Facts;
      }
    }
    return facts;
  }

  /** `isPlain` says that nothing was assumed, and that no `require` waits for facts. */
  read(
    given: unknown,
    today: string | undefined,
  ): { values: RuntimeValue[]; warnings: FactProblem[]; isPlain: boolean } {
    requireFacts(given);
    const assumed: string[] = [];
    const findings: FactFindings = { problems: [], warnings: [], assumed };
    const facts = Object.keys(given).every((key) => this.#readers.has(key)) ? given : this.#gather(given, findings);
    const values: RuntimeValue[] = [];
    for (const [name, read] of this.#readers) {
      values.push(read(name === TODAY ? (entry(facts, name) ?? today) : entry(facts, name), name, findings));
    }
    const { warnings } = findings;
    const concluded = warnings.flatMap(({ fact }) => (this.#isConcluded(fact) ? refusal(fact, IS_CONCLUDED) : []));
    const problems = [...findings.problems, ...concluded, ...mistypedKeys(warnings, assumed)];
    if (problems.length > 0) throw new FactError(uniqueBy(problems, ({ message }) => message));
    return { values, warnings, isPlain: this.#admit(values, assumed) && assumed.length === 0 };
  }
}

/** A fact as the rules see it, for a caller that has no use for what is wrong with it. */
export const valueOfFact = (type: Type, fact: unknown): RuntimeValue =>
  readerOf(type)(fact, '', { problems: [], warnings: [] });
