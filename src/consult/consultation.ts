import { caseFromFacts, type UnnamedCase } from '../cases/case-from-facts.ts';
import { shortened } from '../data/values/cell-text.ts';
import { readGoal } from '../data/values/goal.ts';
import { pathText } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { Decision } from '../engine/decision.ts';
import { checkGoal, type Goal } from '../engine/evaluation/goal.ts';
import { Program } from '../engine/evaluation/program.ts';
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
import { ConsultationState } from './state/consultation-state.ts';
import { type ConsultationStatus, type InterviewQuestion, isFinal, statusOf } from './state/status.ts';

export interface ConsultOptions extends Pick<ReadingOptions, 'dates' | 'decimal' | 'yearsFrom' | 'sheet'> {
  /** A consultation to go on with, as text or parsed. */
  saved?: unknown;
  /** Year-month-day. A consultation keeps the date that it began with. */
  today?: string | undefined;
  /** Without one, this is a plain interview. */
  model?: Model | undefined;
  cache?: ReplyCache | undefined;
  allAtOnce?: boolean | undefined;
  /** By the fact that each looks up. */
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

/** One case, talked through. Steps are taken in turn, and one that is refused or cancelled changes nothing. */
export class Consultation {
  readonly #dossier: ConsultationState;
  readonly #options: ConsultOptions;
  readonly #solve: Solve;
  readonly #enqueue = createQueue();
  /** How much of the log has been news already. What is noticed on opening is told with the first step. */
  #reported: number;

  /** @internal */
  constructor(topics: readonly NamedKb[], solve: Solve, options: ConsultOptions) {
    const { saved, today = currentDate(), sources = {}, actions = [], allAtOnce } = options;
    const twice = topics.find(({ id }, at) => topics.findIndex((other) => other.id === id) < at);
    if (twice) throw new HornbookError(`two knowledge bases are called ${ticked(twice.id)}; give one another name`);
    if (topics.length === 0) throw new HornbookError('there is no knowledge base to consult');
    if (!parseDay(today)) throw new HornbookError('`today` must be a day of the calendar as year-month-day');
    checkHooks(topics, sources, actions);
    const dossier = new ConsultationState(
      saved === undefined ? newConsultation(today) : readConsultation(saved),
      topics,
    );
    [this.#dossier, this.#options, this.#solve] = [dossier, options, solve];
    dossier.state.allAtOnce = allAtOnce ?? dossier.state.allAtOnce;
    const isChosen = dossier.state.kb !== undefined;
    if (!isChosen && topics[0] && !topics[1]) dossier.choose(topics[0], undefined);
    this.#reported = dossier.state.log.length;
    if (isChosen) dossier.reconcileWithRules();
  }

  get standing(): ConsultationStatus {
    return statusOf(this.#dossier);
  }

  /** @internal Whether this is the id or the title of the knowledge base that is chosen. */
  static isOf(consultation: Consultation, kb: string): boolean {
    const { topics, state } = consultation.#dossier;
    return state.kb !== undefined && findKb(topics, kb)?.id === state.kb;
  }

  /** @internal Has the text at this place of `told` read again. */
  static readAgain(consultation: Consultation, at: number): Promise<Turn> {
    return consultation.#step(async (dossier, listener) => {
      const told = dossier.state.told[at];
      if (!told) throw new HornbookError('there is no such story or document to read again');
      dossier.record('said', `Read ${told.name ?? `“${shortened(told.text, 40)}”`} again`);
      await listener.readAgain(told, consultation.standing);
    });
  }

  /** @internal The items that its steps have taken out of their lists, in that order. */
  static removedFrom = (consultation: Consultation): readonly ListItem[] => consultation.#dossier.removed;

  get #reading() {
    const { dates, decimal, yearsFrom, sheet, today: given } = this.#options;
    const { today, log } = this.#dossier.state;
    // On a later day, "yesterday" may be counted from then or from the consultation's own date.
    const isSameDay = given === today || !log[0] || new Date(log[0].at).toDateString() === new Date().toDateString();
    return { dates, decimal, yearsFrom, sheet, today: isSameDay ? today : undefined };
  }

  #listener(): MessageInterpreter {
    const { model, cache, signal } = this.#options;
    const dossier = this.#dossier;
    const own: ReplyCache = {
      get: (key) => dossier.state.replies[key] ?? cache?.get(key),
      set(key, reply) {
        // A reply that came with the state may be anyone's work, and is not passed on to others.
        if (dossier.state.replies[key] !== reply) cache?.set(key, reply);
        dossier.state.replies[key] = reply;
      },
    };
    const record = (what: string) => dossier.record('model', what);
    return new MessageInterpreter(dossier, this.#reading, model && { model, cache: own, signal, record });
  }

  async #moveOn(): Promise<ConsultationStatus> {
    const dossier = this.#dossier;
    const { sources, actions = [] } = this.#options;
    let standing = this.standing;
    if (sources && standing.stage === 'ask') {
      await fetchFacts(dossier, sources);
      standing = this.standing;
    }
    if (standing.decision) dossier.recordOnce('decided', summaryOf(standing.decision));
    dossier.recordOnce('reply', standing.say);
    if (isFinal(standing)) await runActions(dossier, actions);
    return standing;
  }

  #step(
    work: (dossier: ConsultationState, listener: MessageInterpreter) => Promise<Extra | undefined> | undefined,
  ): Promise<Turn> {
    const dossier = this.#dossier;
    return this.#enqueue(async () => {
      const before = structuredClone(dossier.state);
      let extra: Extra | undefined;
      try {
        extra = await work(dossier, this.#listener());
      } catch (error) {
        dossier.state = before;
        throw error;
      }
      const standing = await this.#moveOn();
      const news = structuredClone(dossier.state.log.slice(this.#reported));
      this.#reported = dossier.state.log.length;
      return { ...standing, news, ...extra };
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
    return this.#step(async (dossier, listener) => {
      const standing = { ...this.standing, ...(asked && { questions: [asked] }) };
      const inquiry = MessageInterpreter.isOffered(text, standing) ? undefined : parseInquiry(text);
      dossier.record('said', text);
      // "Why was I refused? I earn 1,500." is a story until there is something to ask about.
      const isEarly = dossier.state.statements.length === 0 && (inquiry?.kind === 'cause' || inquiry?.kind === 'how');
      const isStory =
        (isEarly && this.#options.model) || (standing.stage === 'choose' && inquiry?.kind !== 'connection');
      if (!inquiry || isStory) return void (await listener.interpret(text, standing));
      return this.#inquire(inquiry, listener).catch((error) => {
        if (!(error instanceof HornbookError) || this.#options.signal?.aborted) throw error;
        return void dossier.record('notice', `${capitalised(error.message)}.`);
      });
    });
  }

  /** Takes the facts from a document, which is never read as a question. */
  read(text: string, name = 'the document'): Promise<Turn> {
    return this.#step(async (dossier, listener) => {
      dossier.record('document', name);
      await listener.read({ text, name });
    });
  }

  #parse(given: Json, field: Field): ParsedAnswer {
    if (given === null && !field.type.optional) return { unknown: true };
    return typeof given === 'string' ? readAnswer(given, field, this.#reading) : { value: given };
  }

  /** Gives or changes facts, by name or path. A text is read as if it were typed; anything else is the value itself. */
  answer(answers: Readonly<Record<string, Json>>): Promise<Turn> {
    return this.#step((dossier) => {
      const read = Object.entries(answers).map(([fact, given]) => {
        const path = requireFact(dossier.inputs, fact, factsNamed);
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
      if (said.length > 0) dossier.record('said', said.join('\n'));
      for (const { fact, path, answer } of read) {
        const problem = dossier.problemWith(path, answer);
        if (problem) throw new FactError([{ fact, message: `${path.label} ${problem}` }]);
        dossier.applyAnswer(path, answer);
      }
    });
  }

  /** Makes facts unknown, so that they are asked for again if they matter. An item such as `bills[2]` is taken out of its list. */
  forget(...facts: string[]): Promise<Turn> {
    return this.#step((dossier) => {
      dossier.forget(...facts.map((fact) => requireFact(dossier.inputs, fact, factsNamed)));
    });
  }

  /** The user stands by the facts that were taken from a text. */
  confirm(): Promise<Turn> {
    return this.#step((dossier) => void dossier.confirm());
  }

  /** Sets the knowledge base and the goal. Without a goal, every output is settled. */
  choose({ kb, goal }: { kb?: string | undefined; goal?: Goal | undefined }): Promise<Turn> {
    return this.#step(async (dossier, listener) => {
      const topic = kb === undefined ? dossier.topic : requireKb(dossier.topics, kb);
      const typed = typeof goal === 'string' ? readGoal(goal, topic.kb.variables, this.#reading) : goal;
      const checked = typed === undefined ? undefined : checkGoal(new Program(topic.kb), typed);
      const value = checked?.value !== undefined && { value: toJson(checked.value) };
      await listener.choose(topic, checked && { variable: checked.variable, ...value });
    });
  }

  async #inquire(inquiry: Inquiry, listener: MessageInterpreter): Promise<Extra> {
    const { past, signal } = this.#options;
    const context = { solve: this.#solve, past, signal, listener, reading: this.#reading };
    const insight = await inquire(this.#dossier, inquiry, context);
    this.#dossier.record('insight', `${insight.title}\n${insight.summary}`);
    return { insight };
  }

  inquire(inquiry: Inquiry): Promise<Turn> {
    return this.#step((_, listener) => this.#inquire(inquiry, listener));
  }

  /** Has the model put the answer into other words. Show `say` beside them. */
  reword(): Promise<Turn> {
    return this.#step(async (dossier, listener) => {
      const { stage, say } = this.standing;
      if (!isFinal({ stage })) throw new HornbookError('there is no answer to reword yet');
      if (!this.#options.model) throw new HornbookError('rewording needs a model');
      const reply = await listener.texts.withModel(async (asking) => ({ words: await rewordAnswer(say, asking) }));
      if (!reply) return undefined;
      if (!reply.words)
        return void dossier.record(
          'notice',
          'The model’s wording held a figure that the answer does not, and was dropped.',
        );
      dossier.record('reworded', reply.words);
      return { reworded: reply.words };
    });
  }

  /** A consultation of another knowledge base, which starts from those of these facts and conclusions that it has inputs for. */
  passOn(kb: string): Consultation {
    const from = this.#dossier;
    const { stage } = this.standing;
    if (!isFinal({ stage })) throw new HornbookError('finish this consultation before passing it on');
    const { today, allAtOnce } = from.state;
    const next = new Consultation(from.topics, this.#solve, { ...this.#options, saved: undefined, today, allAtOnce });
    next.#dossier.inheritFrom(from, requireKb(from.topics, kb));
    return next;
  }

  /** The facts, with the present result as what is expected of them, in the form of a case file. */
  toCase(name: string): Omit<UnnamedCase, 'status'> & Partial<UnnamedCase> & { name: string } {
    const { facts, expect, status, ...rest } = caseOf(this.#dossier);
    return { name, facts, expect, ...(Object.keys(status).length > 0 && { status }), ...rest };
  }

  toJSON(): SavedConsultation {
    return structuredClone(this.#dossier.state);
  }
}

const summaryOf = (decision: Decision): string => Decision.explainInPart(decision, 0).summary;

function caseOf(dossier: ConsultationState) {
  const { state, topic, book } = dossier;
  if (book.displayed.some(({ unconfirmed }) => unconfirmed))
    throw new HornbookError('confirm the facts before keeping them as a case');
  return caseFromFacts(topic.kb, { [TODAY]: state.today, ...book.facts() }, state.goal, state.today);
}
