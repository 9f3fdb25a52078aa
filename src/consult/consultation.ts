import { caseFromFacts, type UnnamedCase } from '../cases/case-from-facts.ts';
import { shortened } from '../data/values/cell-text.ts';
import { readGoal } from '../data/values/goal.ts';
import { pathText } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { checkGoal, type Goal } from '../engine/evaluation/goal.ts';
import { Program } from '../engine/evaluation/program.ts';
import { isUnknownFact } from '../engine/facts/assumed.ts';
import { parseDay } from '../kb/dates.ts';
import { FactError, HornbookError } from '../kb/errors.ts';
import { type Json, writeJson } from '../kb/json.ts';
import type { Field } from '../kb/model.ts';
import { TODAY } from '../kb/model.ts';
import { toJson } from '../kb/values.ts';
import type { Model } from '../llm/model.ts';
import { createQueue } from '../util/queue.ts';
import { currentDate } from '../util/today.ts';
import { capitalised, ticked } from '../util/wording.ts';
import { readAnswer } from './answers/answers.ts';
import type { ParsedAnswer } from './answers/parsed-answer.ts';
import { factsNamed, requireFact } from './facts/fact-names.ts';
import type { ListItem } from './facts/list-items.ts';
import { findKb, type NamedKb, requireKb } from './facts/named-kb.ts';
import {
  type LogEntry,
  newConsultation,
  readConsultation,
  type SavedConsultation,
} from './facts/saved-consultation.ts';
import { type Action, checkHooks, type FactSource, fetchFacts, runActions } from './hooks.ts';
import { inquire } from './insights/inquire.ts';
import type { Inquiry, Insight, Solve } from './insights/insight.ts';
import { parseInquiry } from './insights/parse-inquiry.ts';
import { MessageInterpreter } from './messages/message-interpreter.ts';
import type { ReplyCache } from './prompts/ask-model.ts';
import { rewordAnswer } from './prompts/reword.ts';
import { answerInWords } from './state/answer-in-words.ts';
import { applyAnswer, applyAnswers, problemWith } from './state/apply-answers.ts';
import { ConsultationState } from './state/consultation-state.ts';
import { forgetFacts } from './state/forget-facts.ts';
import { inheritFrom } from './state/pass-on.ts';
import { summaryOf } from './state/results.ts';
import { type ConsultationStatus, type InterviewQuestion, isFinal, offeredIn, statusOf } from './state/status.ts';

export interface ConsultOptions extends Pick<ReadingOptions, 'dates' | 'decimal' | 'yearsFrom' | 'sheet'> {
  /** A consultation to resume, as text or parsed. */
  saved?: unknown;
  /** Year-month-day. A consultation keeps the date that it began with. */
  today?: string | undefined;
  /** Without one, this is a plain interview. */
  model?: Model | undefined;
  cache?: ReplyCache | undefined;
  allAtOnce?: boolean | undefined;
  /** Functions that look facts up, keyed by the name of the fact. */
  sources?: Readonly<Record<string, FactSource>> | undefined;
  actions?: readonly Action[] | undefined;
  /** Earlier consultations, for the question of what keeps happening. */
  past?: (() => Promise<SavedConsultation[]> | SavedConsultation[]) | undefined;
  signal?: AbortSignal | undefined;
}

export interface Turn extends ConsultationStatus {
  /** What this step added to the log. */
  news: LogEntry[];
  insight?: Insight;
  /** The model's words for `say`, if they were asked for. */
  reworded?: string;
}

type Extra = Pick<Turn, 'insight' | 'reworded'>;

/** A dialogue about one case. Steps run one at a time, and a step that is refused or cancelled changes nothing. */
export class Consultation {
  readonly #state: ConsultationState;
  readonly #options: ConsultOptions;
  readonly #solve: Solve;
  readonly #enqueue = createQueue();
  /** How many log entries have been returned as `news`. Notices from resuming go out with the first step. */
  #reported: number;

  /** @internal */
  constructor(namedKbs: readonly NamedKb[], solve: Solve, options: ConsultOptions) {
    const { saved, today = currentDate(), sources = {}, actions = [], allAtOnce } = options;
    const twice = namedKbs.find(({ id }, at) => namedKbs.findIndex((other) => other.id === id) < at);
    if (twice) throw new HornbookError(`two knowledge bases are called ${ticked(twice.id)}; give one another name`);
    if (namedKbs.length === 0) throw new HornbookError('there is no knowledge base to consult');
    if (!parseDay(today)) throw new HornbookError('`today` must be a day of the calendar as year-month-day');
    checkHooks(namedKbs, sources, actions);
    const initial = saved === undefined ? newConsultation(today) : readConsultation(saved);
    const state = new ConsultationState(initial, namedKbs);
    [this.#state, this.#options, this.#solve] = [state, options, solve];
    state.saved.allAtOnce = allAtOnce ?? state.saved.allAtOnce;
    const isChosen = state.saved.kb !== undefined;
    if (!isChosen && namedKbs[0] && !namedKbs[1]) state.choose(namedKbs[0], undefined);
    this.#reported = state.saved.log.length;
    if (isChosen) state.reconcileWithRules();
  }

  get standing(): ConsultationStatus {
    return statusOf(this.#state);
  }

  /** @internal Whether this is the id or the title of the knowledge base that is chosen. */
  static isOf(consultation: Consultation, kb: string): boolean {
    const { namedKbs, saved } = consultation.#state;
    return saved.kb !== undefined && findKb(namedKbs, kb)?.id === saved.kb;
  }

  /** @internal Reads the text at this index of `told` again. */
  static readAgain(consultation: Consultation, at: number): Promise<Turn> {
    return consultation.#step(async (state, interpreter) => {
      const userText = state.saved.told[at];
      if (!userText) throw new HornbookError('there is no such story or document to read again');
      state.record('said', `Read ${userText.name ?? `“${shortened(userText.text, 40)}”`} again`);
      await interpreter.readAgain(userText, consultation.standing);
    });
  }

  /** @internal The list items that have been removed, in order. */
  static removedFrom = (consultation: Consultation): readonly ListItem[] => consultation.#state.removed;

  /** @internal The answer as it would be if the assumptions on offer were accepted. */
  static answerSoFar = (consultation: Consultation): string => answerInWords(consultation.#state.decide());

  get #answerOptions() {
    const { dates, decimal, yearsFrom, sheet, today: given } = this.#options;
    const { today, log } = this.#state.saved;
    // On a later day, "yesterday" is ambiguous: it may refer to that day or to the consultation's own date.
    const isSameDay = given === today || !log[0] || new Date(log[0].at).toDateString() === new Date().toDateString();
    return { dates, decimal, yearsFrom, sheet, today: isSameDay ? today : undefined };
  }

  #createInterpreter(): MessageInterpreter {
    const { model, cache, signal } = this.#options;
    const state = this.#state;
    const own: ReplyCache = {
      get: (key) => state.saved.replies[key] ?? cache?.get(key),
      set(key, reply) {
        // A reply in the saved state comes from the caller and may be forged, so it stays out of the shared cache.
        if (state.saved.replies[key] !== reply) cache?.set(key, reply);
        state.saved.replies[key] = reply;
      },
    };
    const record = (what: string) => state.record('model', what);
    return new MessageInterpreter(state, this.#answerOptions, model && { model, cache: own, signal, record });
  }

  async #advance(): Promise<ConsultationStatus> {
    const state = this.#state;
    const { sources, actions = [] } = this.#options;
    let status = this.standing;
    if (sources && (status.stage === 'ask' || offeredIn(status).length > 0)) {
      await fetchFacts(state, sources);
      status = this.standing;
    }
    if (status.decision) state.recordOnce('decided', summaryOf(status.decision));
    state.recordOnce('reply', status.say);
    if (isFinal(status)) await runActions(state, actions);
    return status;
  }

  #step(
    work: (state: ConsultationState, interpreter: MessageInterpreter) => Promise<Extra | undefined> | undefined,
  ): Promise<Turn> {
    const state = this.#state;
    return this.#enqueue(async () => {
      const before = structuredClone(state.saved);
      let extra: Extra | undefined;
      try {
        extra = await work(state, this.#createInterpreter());
      } catch (error) {
        state.saved = before;
        throw error;
      }
      const status = await this.#advance();
      const news = structuredClone(state.saved.log.slice(this.#reported));
      this.#reported = state.saved.log.length;
      return { ...status, news, ...extra };
    });
  }

  /** Goes as far as it can without the user: it asks the sources, and runs the actions that are due. */
  next(): Promise<Turn> {
    return this.#step(() => undefined);
  }

  /**
   * Anything that a user may say: a story, an answer, a correction, "I don't know", or one of the five questions.
   * `asked` is the question that they were shown, if not the first of this turn's.
   */
  tell(text: string, asked?: InterviewQuestion): Promise<Turn> {
    return this.#step(async (state, interpreter) => {
      const status = { ...this.standing, ...(asked && { questions: [asked] }) };
      const inquiry = MessageInterpreter.isOffered(text, status) ? undefined : parseInquiry(text);
      state.record('said', text);
      // Until some fact is known, "Why was I refused? I earn 1,500." is read as a story and not as a question.
      const isEarly = state.saved.statements.length === 0 && (inquiry?.kind === 'cause' || inquiry?.kind === 'how');
      const isStory = (isEarly && this.#options.model) || (status.stage === 'choose' && inquiry?.kind !== 'connection');
      if (!inquiry || isStory) return void (await interpreter.interpret(text, status));
      return this.#inquire(inquiry, interpreter).catch((error) => {
        if (!(error instanceof HornbookError) || this.#options.signal?.aborted) throw error;
        return void state.notify(`${capitalised(error.message)}.`);
      });
    });
  }

  /** Takes the facts from a document, which is never read as a question. */
  read(text: string, name = 'the document'): Promise<Turn> {
    return this.#step(async (state, interpreter) => {
      state.record('document', name);
      await interpreter.read({ text, name });
    });
  }

  #parse(given: Json, field: Field): ParsedAnswer {
    if ((given === null && !field.type.optional) || isUnknownFact(given)) return { unknown: true };
    return typeof given === 'string' ? readAnswer(given, field, this.#answerOptions) : { value: given };
  }

  /** Gives or changes facts, by name or path. A text is read as if it were typed; anything else is the value itself. */
  answer(answers: Readonly<Record<string, Json>>): Promise<Turn> {
    return this.#step((state) => {
      const read = Object.entries(answers).map(([fact, given]) => {
        const path = requireFact(state.inputs, fact, factsNamed);
        return { fact, path, given, answer: this.#parse(given, path.field) };
      });
      const problems = read.flatMap(({ fact, path, answer }) =>
        'problem' in answer ? { fact, message: `${path.label} ${answer.problem}` } : [],
      );
      const paths = read.map(({ path }) => pathText(path.steps));
      for (const [at, { fact, path }] of read.entries())
        if (paths.indexOf(pathText(path.steps)) < at) problems.push({ fact, message: `${path.label} is given twice` });
      if (problems.length > 0) throw new FactError(problems);
      const said = read.map(
        ({ path, given }) => `${path.label}: ${typeof given === 'string' ? given : writeJson(given)}`,
      );
      if (said.length > 0) state.record('said', said.join('\n'));
      const breach = applyAnswers(state, read, ({ fact, path, answer }) => {
        const problem = problemWith(state, path, answer);
        if (problem) throw new FactError([{ fact, message: `${path.label} ${problem}` }]);
        applyAnswer(state, path, answer);
      });
      if (breach) throw new FactError([breach]);
    });
  }

  /** Makes facts unknown, so that they are asked for again if they matter. An item such as `bills[2]` is taken out of its list. */
  forget(...facts: string[]): Promise<Turn> {
    return this.#step((state) => {
      forgetFacts(state, ...facts.map((fact) => requireFact(state.inputs, fact, factsNamed)));
    });
  }

  /** Confirms the facts that were taken from a text, or else accepts the assumptions that are on offer. */
  confirm(): Promise<Turn> {
    return this.#step(
      (state) => void (offeredIn(this.standing).length > 0 ? state.acceptAssumptions() : state.confirm()),
    );
  }

  /** Sets the knowledge base and the goal. Without a goal, every output is settled. */
  choose({ kb, goal }: { kb?: string | undefined; goal?: Goal | undefined }): Promise<Turn> {
    return this.#step(async (state, interpreter) => {
      const namedKb = kb === undefined ? state.namedKb : requireKb(state.namedKbs, kb);
      const typed = typeof goal === 'string' ? readGoal(goal, namedKb.kb.variables, this.#answerOptions) : goal;
      const checked = typed === undefined ? undefined : checkGoal(new Program(namedKb.kb), typed);
      const value = checked?.value !== undefined && { value: toJson(checked.value) };
      await interpreter.choose(namedKb, checked && { variable: checked.path ?? checked.variable, ...value });
    });
  }

  async #inquire(inquiry: Inquiry, interpreter: MessageInterpreter): Promise<Extra> {
    const { past, signal } = this.#options;
    const context = { solve: this.#solve, past, signal, interpreter, answerOptions: this.#answerOptions };
    const insight = await inquire(this.#state, inquiry, context);
    this.#state.record('insight', `${insight.title}\n${insight.summary}`);
    return { insight };
  }

  inquire(inquiry: Inquiry): Promise<Turn> {
    return this.#step((_, interpreter) => this.#inquire(inquiry, interpreter));
  }

  /** Has the model put the answer into other words. Show `say` beside them. */
  reword(): Promise<Turn> {
    return this.#step(async (state, interpreter) => {
      const { stage, say } = this.standing;
      if (!isFinal({ stage })) throw new HornbookError('there is no answer to reword yet');
      if (!this.#options.model) throw new HornbookError('rewording needs a model');
      const reply = await interpreter.texts.withModel(async (session) => ({ words: await rewordAnswer(say, session) }));
      if (!reply) return undefined;
      if (!reply.words)
        return void state.notify('The model’s wording held a figure that the answer does not, and was dropped.');
      state.record('reworded', reply.words);
      return { reworded: reply.words };
    });
  }

  /** Starts a consultation of another knowledge base, filling its inputs from this one's facts and conclusions. */
  passOn(kb: string): Consultation {
    const from = this.#state;
    const { stage } = this.standing;
    if (!isFinal({ stage })) throw new HornbookError('finish this consultation before passing it on');
    const { today, allAtOnce } = from.saved;
    const next = new Consultation(from.namedKbs, this.#solve, { ...this.#options, saved: undefined, today, allAtOnce });
    inheritFrom(next.#state, from, requireKb(from.namedKbs, kb));
    return next;
  }

  /** The facts, with the present result as what is expected of them, in the form of a case file. */
  toCase(name: string): Omit<UnnamedCase, 'status'> & Partial<UnnamedCase> & { name: string } {
    const { facts, expect, status, ...rest } = caseOf(this.#state);
    return { name, facts, expect, ...(Object.keys(status).length > 0 && { status }), ...rest };
  }

  toJSON(): SavedConsultation {
    return structuredClone(this.#state.saved);
  }
}

function caseOf(state: ConsultationState) {
  const { saved, namedKb, factSet } = state;
  if (factSet.displayed.some(({ unconfirmed }) => unconfirmed))
    throw new HornbookError('confirm the facts before keeping them as a case');
  return caseFromFacts(namedKb.kb, { [TODAY]: saved.today, ...factSet.factsToDecide() }, saved.goal, saved.today);
}
