import type { Doubt, Question, Step, VerificationRun } from './verification-run.ts';

/** What each question to the solver gets at first. Nearly all need far less, and the rest should not hold them up. */
const QUICK_SECONDS = 1;
const GROWTH = 3;

const isQuestion = (step: Step): step is Question => 'check' in step;

/** Decides what is asked when, and for how long, so that the time goes to the likeliest faults first. */
export class Agenda {
  readonly questions: Question[];
  /** Not yet asked, or to be asked again with more time. Those that have been asked least often come first. */
  readonly open: Set<Step>;
  readonly doubts = new Map<Step, Doubt>();
  readonly #verification: VerificationRun;
  readonly #numbers: Map<Step, number>;
  /** The most that the solver may take over one question. */
  readonly #timeout: number;
  #closed = 0;

  constructor(verification: VerificationRun, steps: Step[]) {
    this.#verification = verification;
    this.#timeout = verification.context.solver.seconds;
    this.#numbers = new Map(steps.map((step, at) => [step, at + 1]));
    this.questions = steps.filter(isQuestion);
    this.open = new Set(steps);
  }

  get #secondsLeft(): number {
    return this.#verification.context.solver.secondsLeft;
  }

  reportProgress(doing: string): void {
    this.#verification.context.reportProgress(doing, this.#closed, this.questions.length);
  }

  async ask(step: Step, seconds = this.#timeout): Promise<void> {
    const verification = this.#verification;
    const { solver } = verification.context;
    const { unanswered } = solver;
    this.reportProgress(step.doing);
    solver.seconds = seconds;
    solver.topic = this.#numbers.get(step);
    verification.doubt = undefined;
    await step.ask();
    const doubt = verification.doubt as Doubt | undefined;
    if (!doubt) this.doubts.delete(step);
    // What was proved for short lists still holds where a later attempt is cut short.
    else if (doubt.bounded !== undefined || this.doubts.get(step)?.bounded === undefined) this.doubts.set(step, doubt);
    const wantsTime = solver.unanswered > unanswered && (!!doubt || !isQuestion(step));
    this.open.delete(step);
    if (wantsTime && (seconds < this.#timeout || this.#secondsLeft <= 0)) this.open.add(step);
    else if (isQuestion(step)) this.#closed++;
  }

  /** Stops early when no more than `keep` seconds are left. */
  async #askAll(steps: readonly Step[], seconds: number, keep = 0): Promise<void> {
    for (const step of steps) {
      if (this.#secondsLeft <= keep) return;
      await this.ask(step, seconds);
    }
  }

  /** Asks until all is settled, or has had its full time, or the budget is spent. */
  async work(): Promise<void> {
    const verification = this.#verification;
    const isAboutIdleRule = (step: Step) => isQuestion(step) && step.check === 'rules';
    const faults = () => [...this.#numbers.keys()].filter((step) => this.open.has(step) && !isAboutIdleRule(step));
    let seconds = Math.min(QUICK_SECONDS, this.#timeout);
    const likely = faults().filter(({ isLikelyIn }) => isLikelyIn && verification.trials.showing(isLikelyIn));
    await this.#askAll(likely, seconds);
    for (let asked: Step[] = likely; this.#closed < this.questions.length && this.#secondsLeft > 0; asked = []) {
      // Formulas that were built before a lemma was proved do not gain from it.
      verification.encodeAfresh();
      await this.#askAll(
        faults().filter((step) => !asked.includes(step)),
        seconds,
      );
      const keep = faults().some(isQuestion) && this.#secondsLeft < Infinity ? this.#secondsLeft / 2 : 0;
      await this.#askAll([...this.open].filter(isAboutIdleRule), seconds, keep);
      const fairShare = this.#secondsLeft / (this.questions.length - this.#closed);
      seconds = Math.min(this.#timeout, Math.max(GROWTH * seconds, Math.floor(fairShare)));
    }
  }
}
