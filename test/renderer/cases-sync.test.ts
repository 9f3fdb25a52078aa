import { expect, test, vi } from 'vitest';

const { calls } = vi.hoisted(() => ({ calls: [] }));
vi.mock('../../renderer/state/cases/cases.worker.ts?worker', () => ({ default: class {} }));
vi.mock('../../renderer/kit/workers/worker-client.ts', () => ({
  WorkerClient: class {
    call = () => new Promise((_, reject) => calls.push({ reject }));
    stop() {}
  },
}));

const { useCases } = await import('../../renderer/state/cases/store.ts');
const { syncCases } = await import('../../renderer/state/cases/sync.ts');
const { useProject } = await import('../../renderer/state/project/store.ts');
const { useReasoning } = await import('../../renderer/state/reasoning/store.ts');

test('a run that fails after its project was left does not block the cases of the next', async () => {
  syncCases();
  useProject.setState({ opening: 1, files: [{ path: 'a.cases.yaml', kind: 'cases', text: '' }] });
  useReasoning.setState({ working: false });
  await vi.waitUntil(() => calls[0]);
  useProject.setState({ opening: 2, files: [] });
  calls[0].reject(new Error('out of memory'));
  await new Promise((resolve) => setTimeout(resolve));
  expect(useCases.getState().blocked).toBeUndefined();
});
