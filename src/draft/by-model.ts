import type { Model, Usage } from '../llm/model.ts';
import { ModelError } from '../llm/model-error.ts';
import { asRanges } from './briefing.ts';
import { type DraftStore, type Taken, takeReply } from './draft-store.ts';
import { requestFor } from './prompts.ts';
import { readStructuredReply } from './read-reply.ts';
import {
  budgetFor,
  type DraftRequest,
  faultsOf,
  nextSection,
  repairOf,
  type SizeBudget,
  sizeOfAll,
} from './requests.ts';

export const REPAIRS = 2;

export interface DraftingOptions {
  signal?: AbortSignal | undefined;
  /** For each section. */
  repairs?: number | undefined;
  /** False leaves the example cases waiting. */
  cases?: boolean;
  /** Hears, in words, of each request as it is sent. */
  onStep?(doing: string, kind: DraftRequest['kind']): void;
  onText?(piece: string): void;
  onNote?(note: string): void;
}

function inWords(ask: DraftRequest, total: number): string {
  if (ask.kind === 'repair')
    return `Repairing ${ask.faults.length === 1 ? 'a problem' : `${ask.faults.length} problems`}`;
  const clauses = `${ask.clauses.length === 1 ? 'clause' : 'clauses'} ${asRanges(ask.clauses)} of ${total}`;
  return ask.kind === 'rules' ? `Drafting ${clauses}` : `Writing example cases for ${clauses}`;
}

class Run {
  readonly #desk: DraftStore;
  readonly #model: Model;
  readonly #options: DraftingOptions;
  /** Faults on which the repairs have been spent. */
  readonly #givenUp = new Set<string>();
  #room: SizeBudget;

  constructor(desk: DraftStore, model: Model, options: DraftingOptions) {
    this.#desk = desk;
    this.#model = model;
    this.#options = options;
    this.#room = budgetFor(model.contextTokens);
  }

  /** Asks about the next clauses that wait, or gives false if none do. */
  async section(kind: 'rules' | 'cases'): Promise<boolean> {
    const { draft } = this.#desk.read();
    const clauses = nextSection(draft, draft.waiting[kind], this.#room.section);
    if (clauses.length === 0) return false;
    try {
      await this.#ask({ kind, clauses });
    } catch (error) {
      const isTooMuch = error instanceof ModelError && (error.fault === 'truncated' || error.fault === 'too-long');
      const size = sizeOfAll(draft, clauses);
      // A model that overruns on a few lines is going round in circles, and less would not help it.
      if (!isTooMuch || clauses.length === 1 || size < 1500) throw error;
      const { policy, rules } = this.#room;
      const share = error.fault === 'too-long' ? 0.5 : 1;
      this.#room = { section: size / 2, policy: policy * share, rules: rules * share };
      this.#options.onNote?.('That was too much for the model at once, so it is asked about fewer clauses.');
      return this.section(kind);
    }
    return true;
  }

  async repair(): Promise<void> {
    let setback: string[] | undefined;
    for (let round = 0; ; round++) {
      const drafting = this.#desk.read();
      const faults = faultsOf(await this.#desk.check(drafting)).filter(({ id }) => !this.#givenUp.has(id));
      // A warning may be a false alarm, so warnings alone are worth one look only.
      const isWorthIt = round < (this.#options.repairs ?? REPAIRS) && (round === 0 || faults[0]?.isError);
      const ask = isWorthIt && repairOf(drafting.draft, faults, this.#room);
      if (!ask) return void faults.map(({ id }) => this.#givenUp.add(id));
      ({ setback } = await this.#ask({ ...ask, ...(setback && { setback }) }));
    }
  }

  async #ask(ask: DraftRequest): Promise<Taken> {
    const { signal, onStep, onText, onNote } = this.#options;
    const drafting = this.#desk.read();
    onStep?.(inWords(ask, drafting.draft.policy.clauses.length), ask.kind);
    const request = requestFor(drafting, ask, this.#room, this.#model.contextTokens);
    const { text, usage } = await this.#model.complete(request, { signal, onText }).catch(async (error) => {
      if (error instanceof ModelError && error.partial?.usage) await this.#count(error.partial.usage);
      throw error;
    });
    await this.#count(usage);
    const reply = readStructuredReply(text, ask.kind === 'cases' ? 'cases' : 'rules');
    const taken = (await takeReply(this.#desk, drafting.draft, ask, reply, this.#model.name)) ?? {
      notes: ['The policy or your answers changed while the model was writing, so it is asked again.'],
    };
    for (const note of taken.notes) onNote?.(note);
    return taken;
  }

  #count({ input, cached, output }: Usage): Promise<void> {
    const { draft } = this.#desk.read();
    const { usage } = draft;
    return this.#desk.write({
      ...draft,
      usage: { input: usage.input + input, cached: usage.cached + cached, output: usage.output + output },
    });
  }
}

/** Does what waits, storing the draft after every reply. So a failure loses only the reply in flight, and a rerun resumes. */
export async function draftWithModel(desk: DraftStore, model: Model, options: DraftingOptions = {}): Promise<void> {
  const run = new Run(desk, model, options);
  await run.section('rules');
  do await run.repair();
  while (await run.section('rules'));
  if (options.cases === false) return;
  // Cases can be written only in the terms of declared variables, and judged only by a draft that compiles.
  if (!(await desk.check(desk.read())).kb?.variables.length) return;
  while (await run.section('cases')) {
    // An answer or a change to the policy may have come meanwhile.
    while (await run.section('rules')) await run.repair();
  }
}
