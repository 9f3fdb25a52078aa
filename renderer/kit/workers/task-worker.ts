import { HornbookError } from '../../../src/kb/errors.ts';

type Task = (job: never) => unknown;
type TaskReply = { result: unknown } | { refusal: string };

/** In a worker: does each of these tasks when the window asks for it by name. */
export function serveTasks<Name extends string>(tasks: Record<Name, Task>): void {
  self.onmessage = async ({ data: { task, job }, ports: [port] }: MessageEvent<{ task: Name; job: never }>) => {
    try {
      port?.postMessage({ result: await tasks[task](job) } satisfies TaskReply);
    } catch (error) {
      const refusal = error instanceof HornbookError ? error.message : `Hornbook itself failed (${error}).`;
      port?.postMessage({ refusal } satisfies TaskReply);
    }
  };
}

/** In the window: gives a function that runs a task in one lasting worker, and rejects with words fit to show. */
export function taskClient<Tasks extends Record<string, Task>>(Kind: new () => Worker) {
  let worker: Worker | undefined;
  return <Name extends keyof Tasks>(
    task: Name,
    job: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> => {
    worker ??= new Kind();
    const [asked, { port1, port2 }] = [worker, new MessageChannel()];
    return new Promise((resolve, reject) => {
      function fail(event: ErrorEvent): void {
        event.preventDefault();
        asked.terminate();
        worker = undefined;
        reject(new Error(`Hornbook itself failed (${event.message || 'its background work could not start'}).`));
      }
      asked.addEventListener('error', fail);
      port1.onmessage = ({ data }: MessageEvent<TaskReply>) => {
        asked.removeEventListener('error', fail);
        port1.close();
        if ('refusal' in data) reject(new Error(data.refusal));
        else resolve(data.result as never);
      };
      asked.postMessage({ task, job }, [port2]);
    });
  };
}
