import { useEffect, useRef, useState } from 'react';
import { reasonOf } from '../../../kit/controls/notices.tsx';
import { useProject } from '../../../state/project/store.ts';
import type { TaskReply, Tasks } from './edits.worker.ts';
import AuthoringWorker from './edits.worker.ts?worker';

let worker: Worker | undefined;

/** Rejects with words fit to show. */
export function inBackground<Task extends keyof Tasks>(
  task: Task,
  job: Parameters<Tasks[Task]>[0],
): Promise<Awaited<ReturnType<Tasks[Task]>>> {
  worker ??= new AuthoringWorker();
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
}

/** For work that has just begun. New text made from files that have changed since would undo those changes. */
export async function whileUnchanged<Result>(work: Promise<Result>): Promise<Result> {
  const before = useProject.getState();
  const result = await work;
  const { opening, files } = useProject.getState();
  const isSame =
    opening === before.opening &&
    files.length === before.files.length &&
    files.every(({ path, text }, at) => path === before.files[at]?.path && text === before.files[at].text);
  if (!isSame) throw new Error('The project changed in the meantime, so nothing was done. Try once more.');
  return result;
}

interface Preview<Result> {
  result?: Result;
  refusal?: string;
  /** False while what is shown belongs to an earlier request. */
  isCurrent: boolean;
}

/** Follows a request as it is typed. One is worked on at a time, and those overtaken meanwhile are passed over. */
export function usePreview<Request, Result>(
  request: Request | undefined,
  work: (request: Request) => Promise<Result>,
): Preview<Result> {
  const key = JSON.stringify(request);
  const [done, setDone] = useState<{ key: string; result?: Result; refusal?: string }>();
  const isWorking = useRef(false);
  useEffect(() => {
    if (request === undefined || isWorking.current || done?.key === key) return;
    isWorking.current = true;
    void work(request)
      .then(
        (result) => ({ key, result }),
        (error) => ({ key, refusal: reasonOf(error) }),
      )
      .then((outcome) => {
        isWorking.current = false;
        setDone(outcome);
      });
  });
  return request === undefined ? { isCurrent: false } : { ...done, isCurrent: done?.key === key };
}
