import { analyse } from '../../../src/analysis/thread/analyse.ts';
import { readAtRevision, revisionsOf } from '../../../src/disk/git.ts';
import { HornbookError } from '../../../src/kb/errors.ts';
import type { AnalysisReplies, AnalysisUpdate } from '../../protocol/analysis.ts';
import { internalFault } from '../http/http-error.ts';
import { Jobs } from '../http/jobs.ts';
import type { Workspace } from '../projects/workspace.ts';
import type { Handlers } from './handlers.ts';

const REVISIONS_LISTED = 50;

function refusalOf(error: Error): AnalysisUpdate['end'] {
  if (error.name === 'AbortError') return { refusal: 'It was cancelled.' };
  return { refusal: error instanceof HornbookError ? error.message : internalFault(error) };
}

export function analysisHandlers(workspace: Workspace): Handlers<keyof AnalysisReplies> {
  const jobs = new Jobs<AnalysisUpdate>('The analysis', {});
  return {
    startAnalysis: async ({ task, limits }) =>
      jobs.start((signal, publish) =>
        analyse(task, limits, {
          signal,
          onProgress: (progress) => publish((unsent) => ({ progress: { ...unsent.progress, ...progress } })),
        }).then((result) => ({ result }), refusalOf),
      ),
    pollAnalysis: ({ job }) => jobs.poll(job),
    cancelAnalysis: async ({ job }) => jobs.cancel(job),
    keepSave: async ({ project }) => workspace.project(project).keepRules('saved'),
    async listSaves({ project }) {
      const open = workspace.project(project);
      await open.keepRules('changed');
      return open.saves.list();
    },
    readSave: async ({ project, id }) => workspace.project(project).saves.read(id),
    listRevisions: async ({ project }) =>
      revisionsOf(workspace.project(project).location, REVISIONS_LISTED).catch(() => []),
    async readRevision({ project, revision }) {
      const { location, encodings } = workspace.project(project);
      return (await readAtRevision(revision, location, encodings.get)).sources;
    },
  };
}
