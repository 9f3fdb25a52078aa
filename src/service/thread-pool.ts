import { serialize } from 'node:v8';
import { errorCode } from '../disk/file-error.ts';
import { HornbookError } from '../kb/errors.ts';
import type { ChosenModel } from '../llm/connection.ts';
import { BadRequest } from './decide.ts';
import type { FromThread, ServiceJob, ThreadSetup } from './job.ts';
import type { KnowledgeBaseRegistry } from './registry.ts';
import { Thread } from './thread.ts';

/**
 * The cost of a request is not known beforehand, so each begins as `quick`. It becomes `long` after `quickMs`, and
 * `model` when it calls one. Each kind has its own quota of threads, so none waits for another.
 */
const KINDS = ['quick', 'long', 'model'] as const;
type Kind = (typeof KINDS)[number];

export const POOL_LIMITS = {
  /** How many requests of each kind run at once. A long one may need a gigabyte. */
  running: { quick: 2, long: 3, model: 16 },
  /** How many long requests may wait their turn, and how many that need a model. */
  waiting: 100,
  quickMs: 200,
  workSeconds: 120,
  idleMs: 60_000,
};

/** Too many requests are waiting. The same one may be sent again later. */
export class Busy extends HornbookError {}

interface Task {
  job: ServiceJob;
  kind: Kind;
  resolve(reply: Uint8Array<ArrayBuffer>): void;
  reject(reason: unknown): void;
  thread?: Thread | undefined;
  timer?: NodeJS.Timeout;
}

function setupOf(registry: KnowledgeBaseRegistry, model: ChosenModel | undefined): ThreadSetup {
  const kbs = registry.all.map(({ id, kb }) => {
    const bytes = serialize(kb);
    const serialised = new Uint8Array(new SharedArrayBuffer(bytes.length));
    serialised.set(bytes);
    return { id, serialised };
  });
  return { kbs, model };
}

const overLimit = (what: string) =>
  new BadRequest([{ field: 'body', message: `this request ${what}; ask for less at a time` }]);

/** Answers requests in worker threads, so that none blocks the main thread and no long request delays the quick ones. */
export class ThreadPool {
  /** Settles when the first thread has loaded the rules, or has failed to. */
  readonly started: Promise<unknown>;
  readonly #limits: typeof POOL_LIMITS;
  readonly #waiting: Record<Kind, Task[]> = { quick: [], long: [], model: [] };
  readonly #running = new Map<Thread, Task>();
  readonly #starting = new Set<Thread>();
  /** A stack: the thread that finished last is used first, because it has the model's latest replies in its cache. */
  readonly #idle: Thread[] = [];
  readonly #idleCleanup: NodeJS.Timeout;
  #setup: ThreadSetup;
  #takesNewest = false;
  #onStarted = (_error?: Error) => {};

  constructor(registry: KnowledgeBaseRegistry, model?: ChosenModel, limits = POOL_LIMITS) {
    this.#limits = limits;
    this.#setup = setupOf(registry, model);
    this.started = new Promise((resolve, reject) => {
      this.#onStarted = (error) => (error ? reject(error) : resolve(undefined));
    });
    this.#dispatch();
    registry.onReload(() => {
      this.#setup = setupOf(registry, model);
      this.#endSpareThreads();
      this.#dispatch();
    });
    this.#idleCleanup = setInterval(() => {
      for (const thread of this.#idle.splice(0, this.#idle.length - limits.running.quick)) thread.end();
    }, limits.idleMs).unref();
  }

  /** Gives the reply as JSON in UTF-8. Rejects with a `BadRequest`, with `Busy`, or with the signal's reason. */
  run(job: ServiceJob, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const task: Task = { job, kind: 'quick', resolve, reject };
      signal.addEventListener('abort', () => this.#fail(task, signal.reason), { once: true });
      this.#waiting.quick.push(task);
      this.#dispatch();
    });
  }

  /** Ends every thread, whatever it is doing. */
  close(): void {
    clearInterval(this.#idleCleanup);
    for (const task of [...KINDS.flatMap((kind) => this.#waiting[kind].splice(0)), ...this.#running.values()])
      this.#fail(task, new Busy('the service is stopping'));
    this.#endSpareThreads();
  }

  #startThread(): void {
    const onMessage = (thread: Thread, message: FromThread | Error) =>
      message instanceof Error ? this.#onCrash(thread, message) : this.#onMessage(thread, message);
    this.#starting.add(new Thread(this.#setup, onMessage));
  }

  #endSpareThreads(): void {
    for (const thread of [...this.#idle.splice(0), ...this.#starting]) thread.end();
    this.#starting.clear();
  }

  #roomFor(kind: Kind): number {
    return this.#limits.running[kind] - [...this.#running.values()].filter((task) => task.kind === kind).length;
  }

  /** Gives waiting tasks the idle threads, and starts threads for those that still have none. */
  #dispatch(): void {
    let wanted = 0;
    for (const kind of KINDS) {
      const waiting = this.#waiting[kind];
      let due = Math.min(waiting.length, this.#roomFor(kind));
      const reserved = kind === 'quick' ? 0 : this.#roomFor('quick');
      for (; due > 0 && this.#idle.length > reserved; due--) {
        // Take from both ends in turn, so that a new request does not wait behind many that will turn out to be long.
        if (kind === 'quick') this.#takesNewest = !this.#takesNewest;
        const task = kind === 'quick' && this.#takesNewest ? waiting.pop() : waiting.shift();
        this.#begin(task as Task, this.#idle.pop() as Thread);
      }
      // Threads for quick requests are kept ready, since large rules take seconds to load.
      wanted += kind === 'quick' ? this.#roomFor(kind) : due;
    }
    while (this.#starting.size + this.#idle.length < wanted) this.#startThread();
  }

  #begin(task: Task, thread: Thread): void {
    task.thread = thread;
    this.#running.set(thread, task);
    thread.send(task.job);
    if (task.kind !== 'quick') this.#limitWork(task, thread);
    else task.timer = setTimeout(() => this.#move(task, 'long'), Math.max(this.#limits.quickMs, thread.startMs));
  }

  #limitWork(task: Task, thread: Thread): void {
    const { workSeconds, quickMs } = this.#limits;
    const most = thread.workedMs + workSeconds * 1000;
    clearTimeout(task.timer);
    task.timer = setInterval(() => {
      if (thread.workedMs > most)
        this.#fail(task, overLimit(`takes more than ${workSeconds} seconds of work, which is the limit`));
    }, quickMs);
  }

  /** If the new kind is full, the task's thread is ended and it starts again later, which gives the same answer. */
  #move(task: Task, kind: Kind): void {
    if (this.#roomFor(kind) > this.#waiting[kind].length) this.#limitWork(task, task.thread as Thread);
    else {
      this.#release(task)?.end();
      if (this.#waiting[kind].length < this.#limits.waiting) this.#waiting[kind].push(task);
      else task.reject(new Busy('too many long requests are waiting; send this one again later'));
    }
    task.kind = kind;
    this.#dispatch();
  }

  /** Detaches a task from its thread, if it has one, and returns the thread. */
  #release(task: Task): Thread | undefined {
    const { thread } = task;
    clearTimeout(task.timer);
    task.thread = undefined;
    if (thread) this.#running.delete(thread);
    return thread;
  }

  #fail(task: Task, reason: unknown): void {
    this.#release(task)?.end();
    this.#waiting[task.kind] = this.#waiting[task.kind].filter((other) => other !== task);
    task.reject(reason);
    this.#dispatch();
  }

  #onMessage(thread: Thread, message: FromThread): void {
    const task = this.#running.get(thread);
    if (message === 'wants-model') {
      if (task && task.kind !== 'model') this.#move(task, 'model');
      task?.thread?.send('may-ask-model');
      return;
    }
    if (message === 'ready') {
      this.#starting.delete(thread);
      this.#onStarted();
    } else if (task) {
      this.#release(task);
      if ('reply' in message) task.resolve(message.reply);
      else task.reject('problems' in message ? new BadRequest(message.problems) : new Error(message.fault));
    }
    thread.unref();
    if (thread.setup !== this.#setup) thread.end();
    else if (message === 'ready') this.#idle.unshift(thread);
    else this.#idle.push(thread);
    this.#dispatch();
  }

  #onCrash(thread: Thread, error: Error): void {
    const task = this.#running.get(thread);
    this.#onStarted(error);
    const isOutOfMemory = errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY';
    if (task) this.#fail(task, isOutOfMemory ? overLimit('needs more memory than the service has') : error);
    else if (this.#idle.includes(thread)) this.#idle.splice(this.#idle.indexOf(thread), 1);
    // The next thread may well fail to start too, and callers must not wait for ever.
    else if (this.#starting.delete(thread))
      for (const waiting of KINDS.flatMap((kind) => this.#waiting[kind].splice(0))) waiting.reject(error);
  }
}
