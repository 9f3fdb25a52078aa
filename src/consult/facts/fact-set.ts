import { isWithin, pathText } from '../../data/values/names.ts';
import { valueInWords } from '../../engine/explain/phrases.ts';
import { isUnknownFact } from '../../engine/facts/assumed.ts';
import { type FactPath, findFact, valueAt, withValueAt } from '../../engine/facts/fact-paths.ts';
import { readerOf } from '../../engine/facts/facts.ts';
import { entry, isRecord, type Json, type JsonObject } from '../../kb/json.ts';
import { equal } from '../../kb/logic.ts';
import type { Field, Type } from '../../kb/model.ts';
import { constantOf, toJson } from '../../kb/values.ts';
import { uniqueBy } from '../../util/collections.ts';
import { counted } from '../../util/wording.ts';
import { withUnknowns } from './assumptions.ts';
import { isWithinItemLimit } from './fact-names.ts';
import { itemNamedIn, itemsAlong, type ListItem, positionIn } from './list-items.ts';
import type { StatedFact } from './saved-consultation.ts';

type Fact = Pick<StatedFact, 'fact' | 'value'>;

/** A stated fact that matches an input of the current rules. */
export interface ResolvedFact extends StatedFact {
  path: FactPath;
}

/** A fact that does not count, because the facts would not meet the `require` with this title. */
export interface Breach {
  fact: string;
  title: string;
  /** The label of another fact that may be the wrong one instead. */
  rival?: string | undefined;
}

export const isListOfRecords = (type: Type): boolean => type.kind === 'list' && type.item.kind === 'record';

/** A value of `{}` says only that a list item or an optional record exists. */
export const isPresenceMarker = ({ value }: Pick<Fact, 'value'>): boolean => isRecord(value);

/** Splits a value into one fact for each field. */
export function splitIntoFacts(steps: FactPath['steps'], type: Type, value: Json | undefined): Fact[] {
  const fact = pathText(steps);
  const isItem = typeof steps.at(-1) === 'number';
  if ((value === null && type.optional) || isUnknownFact(value)) return [{ fact, value: value ?? null }];
  if (value === undefined || value === null) return isItem ? [{ fact, value: {} }] : [];
  if (type.kind === 'record' && isRecord(value)) {
    const fields = type.fields.flatMap(({ name, type }) =>
      splitIntoFacts([...steps, name], type, entry(value as JsonObject, name)),
    );
    return isItem || type.optional ? [{ fact, value: {} }, ...fields] : fields;
  }
  const items = Array.isArray(value) ? value : [value];
  if (type.kind !== 'list' || !isListOfRecords(type) || items.length === 0) return [{ fact, value }];
  return items.flatMap((item, at) => splitIntoFacts([...steps, at], type.item, item));
}

const runtimeValue = (type: Type, value: Json, problems = []) => readerOf(type)(value, '', { problems, warnings: [] });

export const isSameValue = (type: Type, a: Json, b: Json): boolean =>
  (isRecord(a) && isRecord(b)) || equal(runtimeValue(type, a), runtimeValue(type, b), type) === true;

export const describeValue = ({ path, value }: Pick<ResolvedFact, 'path' | 'value'>): string =>
  isRecord(value)
    ? 'there'
    : Array.isArray(value) && value.length === 0
      ? 'none'
      : valueInWords(runtimeValue(path.field.type, value), path.field);

export const describeFact = (resolved: Pick<ResolvedFact, 'path' | 'value'> & Partial<StatedFact>): string =>
  `${resolved.path.label} is ${resolved.from === 'assumed' ? 'assumed to be ' : ''}${describeValue(resolved)}`;

/** What the rules assume at these paths, as if it had been stated. */
export const assumedStatements = (inputs: readonly Field[], paths: readonly string[]): StatedFact[] =>
  paths.flatMap((fact) => {
    const { steps, field } = findFact(inputs, fact) ?? {};
    const pieces =
      steps && field?.assume ? splitIntoFacts(steps, field.type, toJson(constantOf(field.assume) ?? null)) : [];
    return pieces.map((piece) => ({ ...piece, from: 'assumed' }));
  });

/** For `a[1].b` these are `a`, `a[1]` and `a[1].b`. */
const pathPrefixes = ({ path: { steps } }: ResolvedFact): string[] =>
  steps.map((_, at) => pathText(steps.slice(0, at + 1)));

/** Matches a consultation's statements to a knowledge base's inputs, as agreed, disputed or obsolete. */
export class FactSet {
  readonly agreed: ResolvedFact[] = [];
  /** Statements that contradict each other or break a `require`, keyed by their fact, which counts as unknown. */
  readonly disputes = new Map<string, ResolvedFact[]>();
  /** Statements that fit no input, because the rules have changed. */
  readonly obsolete: StatedFact[] = [];

  readonly breaches: readonly Breach[];

  readonly #inputs: readonly Field[];
  readonly #statements: readonly StatedFact[];
  readonly #unassumed: readonly string[];

  /** `unassumed` are the paths at which nothing may be assumed. */
  constructor(
    inputs: readonly Field[],
    statements: readonly StatedFact[],
    unassumed: readonly string[] = [],
    breaches: readonly Breach[] = [],
  ) {
    [this.#inputs, this.#statements, this.#unassumed, this.breaches] = [inputs, statements, [...unassumed], breaches];
    const resolved = statements.flatMap((statement): ResolvedFact | [] => {
      const path = findFact(inputs, statement.fact);
      const problems: never[] = [];
      if (path) runtimeValue(path.field.type, statement.value, problems);
      if (path && problems.length === 0 && isWithinItemLimit(path, statements.length))
        return { ...statement, fact: pathText(path.steps), path };
      this.obsolete.push(statement);
      // Keep the list item that the statement was about, so that the list keeps its length.
      const item = itemNamedIn(inputs, statement.fact);
      return item?.field.type.kind === 'record' && isWithinItemLimit(item, statements.length)
        ? { fact: pathText(item.steps), value: {}, from: statement.from, path: item }
        : [];
    });
    const firsts = new Map(resolved.toReversed().map((each) => [each.fact, each]));
    const disputed = new Set(breaches.map(({ fact }) => fact));
    for (const each of resolved)
      for (const first of pathPrefixes(each).flatMap((whole) => firsts.get(whole) ?? [])) {
        // An empty list or an absent record is also contradicted by any statement about a part of it.
        const agrees =
          first.fact === each.fact
            ? isSameValue(each.path.field.type, first.value, each.value)
            : isPresenceMarker(first);
        if (!agrees) disputed.add(first.fact);
      }
    for (const each of resolved) {
      const fact = pathPrefixes(each).find((whole) => disputed.has(whole));
      if (fact === undefined) this.agreed.push(each);
      else this.disputes.set(fact, [...(this.disputes.get(fact) ?? []), each]);
    }
  }

  withBreaches(more: readonly Breach[]): FactSet {
    return new FactSet(this.#inputs, this.#statements, this.#unassumed, [...this.breaches, ...more]);
  }

  /** With the assumptions at these paths among its statements, for rules that assume nothing themselves. */
  withAssumed(paths: readonly string[]): FactSet {
    const statements = [...this.#statements, ...assumedStatements(this.#inputs, paths)];
    return new FactSet(this.#inputs, statements, this.#unassumed, this.breaches);
  }

  /** The facts that somebody has spoken of, but that have no value that counts. */
  get unsettled(): string[] {
    return [...this.#unassumed, ...this.disputes.keys(), ...this.obsolete.map(({ fact }) => fact)];
  }

  /** The facts for the engine, which must assume nothing in place of one that is unsettled. */
  factsToDecide(): JsonObject {
    return withUnknowns(this.#inputs, this.facts(), this.unsettled);
  }

  /** The facts that count. A list keeps its length even if nothing is known of some items. */
  facts(): JsonObject {
    let facts: unknown = {};
    const disputed = [...this.disputes.keys()];
    for (const each of this.#all) {
      const { steps } = each.path;
      for (const [at, step] of steps.entries()) {
        const item = steps.slice(0, at + 1);
        const isThere = typeof step === 'number' && !disputed.some((whole) => isWithin(pathText(item), whole));
        if (isThere && valueAt(facts, item) === undefined) facts = withValueAt(facts, item, {});
      }
      const counts = !disputed.some((whole) => isWithin(each.fact, whole));
      if (counts && !(isPresenceMarker(each) && valueAt(facts, steps))) facts = withValueAt(facts, steps, each.value);
    }
    // A hole in an array would become null, so it is written as an empty record.
    return JSON.parse(
      JSON.stringify(facts, function (_, value) {
        return value === undefined && Array.isArray(this) ? {} : value;
      }),
    );
  }

  get #all(): ResolvedFact[] {
    return [...this.agreed, ...[...this.disputes.values()].flat()];
  }

  /** The length of a list, counting disputed statements too. */
  lengthOf(list: FactPath): number {
    const whole = pathText(list.steps);
    return this.#all.reduce((longest, { fact, value }) => {
      const length = fact === whole && Array.isArray(value) ? value.length : (positionIn(list, fact) ?? -1) + 1;
      return Math.max(longest, length);
    }, 0);
  }

  /** The lists that have items. */
  get lists(): FactPath[] {
    const lists = this.#all.flatMap(({ path, value }) => [
      ...itemsAlong(this.#inputs, path).map(({ list }) => list),
      ...(Array.isArray(value) && value.length > 0 ? [path] : []),
    ]);
    return uniqueBy(lists, ({ steps }) => pathText(steps));
  }

  /** The items of a list of records of which nothing is known. */
  emptyItemsOf(list: FactPath): ListItem[] {
    if (!isListOfRecords(list.field.type)) return [];
    const filled = new Set(this.#all.flatMap((each) => (isPresenceMarker(each) ? [] : positionIn(list, each.fact))));
    return Array.from({ length: this.lengthOf(list) }, (_, at) => at)
      .filter((at) => !filled.has(at))
      .flatMap((at) => itemsAlong(this.#inputs, { steps: [...list.steps, at] }).slice(-1));
  }

  /** The agreed facts to show. An item's presence marker is left out if any of its fields is known. */
  get displayed(): ResolvedFact[] {
    const wholes = new Set(this.agreed.flatMap((each) => pathPrefixes(each).slice(0, -1)));
    return this.agreed.filter((each) => !isPresenceMarker(each) || !wholes.has(each.fact));
  }
}

/** Why a fact does not count, and what to do if another is at fault, without a capital or a full stop. */
export function breachInWords({ fact, title, rival }: Breach, factSet: FactSet): string {
  const [first] = factSet.disputes.get(fact) ?? [];
  const list = factSet.lists.find(({ steps }) => pathText(steps) === fact);
  const said =
    list && isListOfRecords(list.field.type)
      ? `${list.label} has ${counted(factSet.lengthOf(list), 'item')}`
      : first && describeFact(first);
  const advice = rival ? `; if ${rival} is what is wrong, correct that, like “${rival}: …”` : '';
  return `the facts do not meet “${title}” if ${said}${advice}`;
}
