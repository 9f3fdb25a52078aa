import { useResultFor } from '../../../kit/backend/use-reply.ts';
import { WorkerClient } from '../../../kit/workers/worker-client.ts';
import type { convertApi, ExportJob } from './convert.worker.ts';
import ConvertWorker from './convert.worker.ts?worker';

const worker = new WorkerClient<typeof convertApi>(ConvertWorker, 'convert the rules');

const exportRules = (job: ExportJob, signal: AbortSignal) => worker.callInNewWorker(signal, 'exportRules', job);
const importRules = (job: { file: File }, signal: AbortSignal) =>
  worker.callInNewWorker(signal, 'importRules', job.file);

export const useExported = (job: ExportJob | undefined) => useResultFor(job, exportRules);
export const useImported = (job: { file: File } | undefined) => useResultFor(job, importRules);
