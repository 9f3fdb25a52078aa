import type { Model, Usage } from '../../llm/model.ts';
import { ModelError } from '../../llm/model-error.ts';
import { clausesAsked } from '../prompts/prompt-context.ts';
import { requestFor } from '../prompts/prompts.ts';
import {
  budgetFor,
  type DraftRequest,
  faultsOf,
  nextSection,
  repairOf,
  type SizeBudget,
  sizeOfAll,
} from '../prompts/requests.ts';
import { readStructuredReply } from '../replies/read-reply.ts';
import { applyReply, type DraftStore, type ReplyOutcome } from './draft-store.ts';

export const REPAIRS = 2;

interface DraftingOptions {
  signal?: AbortSignal | undefined;
  /** How many repairs to try after each section. */
  repairs?: number | undefined;
  /** False leaves the example cases waiting. */
  cases?: boolean;
  /** Called with a description of each request as it is sent. */
  onStep?(description: string, kind: DraftRequest['kind']): void;
  onText?(piece: string): void;
  onNote?(note: string): void;
}

function describeRequest(request: DraftRequest, total: number): string {
  if (request.kind === 'repair')
    return `Repairing ${request.faults.length === 1 ? 'a problem' : `${request.faults.length} problems`}`;
  const clauses = `${clausesAsked(request)} of ${total}`;
  return request.kind === 'rules' ? `Drafting ${clauses}` : `Writing example cases for ${clauses}`;
}

class DraftingRun {
  readonly #store: DraftStore;
  readonly #model: Model;
  readonly #options: DraftingOptions;
  /** The ids of faults that the allowed number of repairs did not mend. */
  readonly #unrepaired = new Set<string>();
  #budget: SizeBudget;

  constructor(store: DraftStore, model: Model, options: DraftingOptions) {
    this.#store = store;
    this.#model = model;
    this.#options = options;
    this.#budget = budgetFor(model.contextTokens);
  }

  /** Sends a request for the next waiting clauses. Returns false if none are waiting. */
  async section(kind: 'rules' | 'cases'): Promise<boolean> {
    const { draft } = this.#store.read();
    const clauses = nextSection(draft, draft.waiting[kind], this.#budget.section);
    if (clauses.length === 0) return false;
    try {
      await this.#send({ kind, clauses });
    } catch (error) {
      const isTooMuch = error instanceof ModelError && (error.fault === 'truncated' || error.fault === 'too-long');
      const size = sizeOfAll(draft, clauses);
      // A model that runs out of tokens on a few lines is repeating itself, and a smaller request would not help.
      if (!isTooMuch || clauses.length === 1 || size < 1500) throw error;
      const { policy, rules } = this.#budget;
      const share = error.fault === 'too-long' ? 0.5 : 1;
      this.#budget = { section: size / 2, policy: policy * share, rules: rules * share };
      this.#options.onNote?.('That was too much for the model at once, so it is asked about fewer clauses.');
      return this.section(kind);
    }
    return true;
  }

  async repair(): Promise<void> {
    let discardedFaults: string[] | undefined;
    for (let round = 0; ; round++) {
      const context = this.#store.read();
      const faults = faultsOf(await this.#store.check(context)).filter(({ id }) => !this.#unrepaired.has(id));
      // A warning may be a false alarm, so warnings alone get only one repair.
      const isWorthIt = round < (this.#options.repairs ?? REPAIRS) && (round === 0 || faults[0]?.isError);
      const request = isWorthIt && repairOf(context.draft, faults, this.#budget);
      if (!request) return void faults.map(({ id }) => this.#unrepaired.add(id));
      ({ discardedFaults } = await this.#send({ ...request, ...(discardedFaults && { discardedFaults }) }));
    }
  }

  async #send(request: DraftRequest): Promise<ReplyOutcome> {
    const { signal, onStep, onText, onNote } = this.#options;
    const context = this.#store.read();
    onStep?.(describeRequest(request, context.draft.policy.clauses.length), request.kind);
    const modelRequest = requestFor(context, request, this.#budget, this.#model.contextTokens);
    const { text, usage } = await this.#model.complete(modelRequest, { signal, onText }).catch(async (error) => {
      if (error instanceof ModelError && error.partial?.usage) await this.#addUsage(error.partial.usage);
      throw error;
    });
    await this.#addUsage(usage);
    const reply = readStructuredReply(text, request.kind === 'cases' ? 'cases' : 'rules');
    const outcome = (await applyReply(this.#store, context.draft, request, reply, this.#model.name)) ?? {
      notes: ['The policy or your answers changed while the model was writing, so it is asked again.'],
    };
    for (const note of outcome.notes) onNote?.(note);
    return outcome;
  }

  #addUsage({ input, cached, output }: Usage): Promise<void> {
    const { draft } = this.#store.read();
    const { usage } = draft;
    return this.#store.write({
      ...draft,
      usage: { input: usage.input + input, cached: usage.cached + cached, output: usage.output + output },
    });
  }
}

/** Drafts all waiting clauses. The draft is saved after every reply, so a run that fails can be resumed. */
export async function draftWithModel(store: DraftStore, model: Model, options: DraftingOptions = {}): Promise<void> {
  const run = new DraftingRun(store, model, options);
  await run.section('rules');
  do await run.repair();
  while (await run.section('rules'));
  if (options.cases === false) return;
  // Example cases need declared variables, and can be run only if the draft compiles.
  if (!(await store.check(store.read())).kb?.variables.length) return;
  while (await run.section('cases')) {
    // An answer or a change to the policy may have come meanwhile.
    while (await run.section('rules')) await run.repair();
  }
}
