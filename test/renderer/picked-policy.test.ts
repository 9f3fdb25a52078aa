import { expect, test, vi } from 'vitest';

vi.stubGlobal('window', new EventTarget());

const { pickPolicy, useDraft } = await import('../../renderer/features/draft/store.ts');
const { useProject } = await import('../../renderer/state/project/store.ts');

test('the picked policy follows its own rename, and no earlier one from the same name', () => {
  const renamed = { path: 'terms.md', formerPath: 'policy.md' };
  useProject.setState({ files: [{ path: 'policy.md' }] });
  pickPolicy('policy.md');
  useProject.setState({ files: [renamed] });
  expect(useDraft.getState().policy).toBe('terms.md');

  useProject.setState({ files: [renamed, { path: 'policy.md' }] });
  pickPolicy('policy.md');
  useProject.setState({ files: [{ ...renamed, text: 'Adults pay.' }, { path: 'policy.md' }] });
  expect(useDraft.getState().policy).toBe('policy.md');
});

test('the picked policy follows its rename when another file once had its name', () => {
  const earlier = { path: 'terms.md', formerPath: 'policy.md' };
  useProject.setState({ files: [earlier, { path: 'policy.md' }] });
  pickPolicy('policy.md');
  useProject.setState({ files: [earlier, { path: 'fees.md', formerPath: 'policy.md' }] });
  expect(useDraft.getState().policy).toBe('fees.md');
});
