import { FactError, HornbookError } from '../kb/errors.ts';
import { exactNumber, isObject, type JsonObject, parseJson } from '../kb/json.ts';
import { MAX_TYPE_NESTING } from '../kb/limits.ts';
import { type Field, TODAY } from '../kb/model.ts';
import { openStored } from '../kb/stored.ts';
import { closestNameHint } from '../kb/text.ts';
import { ticked } from '../util/wording.ts';
import type { Decision } from './decision.ts';
import type { Goal } from './evaluation/goal.ts';
import type { ResultMessage, State } from './evaluation/result.ts';
import { findFact, TOO_FAR, tooFarPastEnd, unknownItems, valueAt, withValueAt } from './facts/fact-paths.ts';
import { type Facts, refusal, requireFacts } from './facts/facts.ts';

/** What a process needs of its `KnowledgeBase`. */
interface ProcessRules {
  readonly name: string | undefined;
  readonly inputs: Field[];
  decide(facts: Facts, options: { goal: Goal | undefined }): Decision;
}

export interface SavedProcess {
  format: 'hornbook-process';
  version: 1;
  knowledgeBase?: string;
  goal?: Goal;
  facts: JsonObject;
  /** Items of lists that are unknown. JSON has only `null` for them, which may mean none. */
  unknown?: string[];
  state: State;
  message: ResultMessage;
}

/** A copy that shares nothing with the caller's objects and survives `JSON.stringify`. */
const plainCopy = <T>(data: T): T =>
  JSON.parse(JSON.stringify(data, (_, value) => (typeof value === 'bigint' ? exactNumber(String(value)) : value)));

/** A field must be found again by its path, whichever Unicode normal form its name came in. */
function withNormalKeys(data: unknown, depth = 0): unknown {
  if (depth > MAX_TYPE_NESTING) return data;
  if (Array.isArray(data)) return data.map((item) => withNormalKeys(item, depth + 1));
  if (!isObject(data)) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key.normalize('NFC'), withNormalKeys(value, depth + 1)]),
  );
}

/**
 * Facts gathered over time for one question. It stores no conclusion: each run works from the
 * facts alone and any change to them drops the last decision, so nothing stale can be read.
 */
export class Process {
  readonly #kb: ProcessRules;
  readonly #inputs: Field[];
  readonly #goal: Goal | undefined;
  #facts: Facts = {};
  #decision: Decision | undefined;
  #running = false;

  /** @internal */
  constructor(kb: ProcessRules, goal: Goal | undefined, facts: Facts, today?: string) {
    this.#kb = kb;
    this.#inputs = kb.inputs;
    this.#goal = goal;
    // The facts come all at once, since a `require` may refuse what is assumed without them.
    if (today !== undefined) this.#facts = { [TODAY]: today };
    this.set(facts);
    this.#goal = goal && plainCopy(goal);
  }

  /** @internal */
  static resume(kb: ProcessRules, saved: unknown): Process {
    const {
      knowledgeBase,
      goal,
      facts,
      unknown = [],
      state,
    } = openStored(saved, 'hornbook-process', 1, 'saved process', parseJson);
    if (!isObject(facts) || !Array.isArray(unknown) || unknown.some((path) => typeof path !== 'string')) {
      throw new HornbookError('this saved process is damaged: its facts cannot be read');
    }
    if (typeof knowledgeBase === 'string' && kb.name !== undefined && knowledgeBase !== kb.name) {
      throw new HornbookError(
        `this process belongs to the knowledge base ${ticked(knowledgeBase)}, not ${ticked(kb.name)}`,
      );
    }
    const process = new Process(kb, goal as Goal | undefined, facts);
    for (const path of unknown) process.#drop(path);
    if (state !== 'INITIALIZED') process.run();
    return process;
  }

  get state(): State {
    return this.#running ? 'STARTED' : (this.#decision?.state ?? 'INITIALIZED');
  }

  get message(): ResultMessage {
    return this.#decision?.message ?? 'NONE';
  }

  /** The result of the last run, until a fact changes. */
  get decision(): Decision | undefined {
    return this.#decision;
  }

  get facts(): Facts {
    return structuredClone(this.#facts);
  }

  #stepsTo(key: string): (string | number)[] {
    return findFact(this.#inputs, key.normalize('NFC'))?.steps ?? [key];
  }

  /** Adds or replaces facts, by name or by path. If any is refused, nothing changes. */
  set(facts: Facts): this {
    requireFacts(facts);
    const writes = Object.entries(facts).flatMap(([key, value]) =>
      value === undefined ? [] : { key, steps: this.#stepsTo(key), value: withNormalKeys(value) },
    );
    const tooFar = tooFarPastEnd(this.#facts, writes);
    if (tooFar) throw new FactError([refusal(tooFar.key, TOO_FAR)]);
    const copies = new Set();
    let changed: unknown = this.#facts;
    for (const { steps, value } of writes) changed = withValueAt(changed, steps, value, copies);
    this.#kb.decide(changed as Facts, { goal: this.#goal });
    this.#facts = structuredClone(changed as Facts);
    return this.reset();
  }

  #drop(fact: string): void {
    const steps = this.#stepsTo(fact);
    if (valueAt(this.#facts, steps) !== undefined) this.#facts = withValueAt(this.#facts, steps, undefined) as Facts;
  }

  /** Makes facts unknown again, by name or by path. A misspelt name is refused, since the fact would stay in force. */
  forget(...facts: string[]): this {
    const stray = facts.find(
      (fact) => fact !== TODAY && !Object.hasOwn(this.#facts, fact) && !findFact(this.#inputs, fact.normalize('NFC')),
    );
    if (stray !== undefined) {
      const names = this.#inputs.map(({ name }) => name);
      throw new FactError([refusal(stray, `is not an input${closestNameHint(stray, names)}`)]);
    }
    const kept = this.#facts;
    try {
      for (const fact of facts) this.#drop(fact);
      // What is assumed in their place may break a `require`, and such a process could not be resumed.
      this.#kb.decide(this.#facts, { goal: this.#goal });
    } catch (error) {
      this.#facts = kept;
      throw error;
    }
    return this.reset();
  }

  /** Reasons as far as the facts allow, then finishes or stops. */
  run(): Decision {
    this.#running = true;
    try {
      this.#decision = this.#kb.decide(this.#facts, { goal: this.#goal });
      return this.#decision;
    } finally {
      this.#running = false;
    }
  }

  /** Drops the conclusions and keeps the facts. */
  reset(): this {
    this.#decision = undefined;
    return this;
  }

  /** Drops the facts too, `today` among them. */
  clear(): this {
    this.#facts = {};
    return this.reset();
  }

  toJSON(): SavedProcess {
    const unknown = unknownItems(this.#facts, '');
    return plainCopy({
      format: 'hornbook-process',
      version: 1,
      knowledgeBase: this.#kb.name,
      goal: this.#goal,
      facts: this.#facts as JsonObject,
      unknown: unknown.length > 0 ? unknown : undefined,
      state: this.state,
      message: this.message,
    });
  }
}
