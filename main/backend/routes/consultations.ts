import { ConsultationStore } from '../../../src/consult/consultation-store.ts';
import { readConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { mentions, summariseConsultation } from '../../../src/consult/history.ts';
import { createQueue } from '../../../src/util/queue.ts';
import type { ConsultationReplies } from '../../protocol/consultations.ts';
import type { Workspace } from '../projects/workspace.ts';
import type { Handlers } from './handlers.ts';

export function consultationHandlers(workspace: Workspace): Handlers<keyof ConsultationReplies> {
  const enqueue = createQueue();
  const withStore = <T>(project: string, work: (store: ConsultationStore) => Promise<T>) =>
    enqueue(async () => work(new ConsultationStore((await workspace.resume(project)).folder)));

  async function search({ project, words }: { project: string; words: string }) {
    const { found, faults } = await withStore(project, (store) => store.all());
    return { found: found.filter((saved) => mentions(saved, words)), faults };
  }

  return {
    listConsultations: (request) =>
      search(request).then(({ found, faults }) => ({ found: found.map(summariseConsultation), faults })),
    readConsultations: async (request) => (await search(request)).found,
    readConsultation: ({ project, id }) => withStore(project, (store) => store.read(id)),
    keepConsultation: ({ project, consultation }) =>
      withStore(project, (store) => store.save(readConsultation(consultation))),
    deleteConsultation: ({ project, id }) => withStore(project, (store) => store.delete(id)),
  };
}
