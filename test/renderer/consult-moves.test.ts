import { beforeEach, expect, test, vi } from 'vitest';

vi.mock('../../renderer/features/consult/consult.worker.ts?worker', () => ({ default: class {} }));
vi.mock('../../renderer/state/connect-model.ts', () => ({}));
vi.stubGlobal('window', new EventTarget());

const { sendMessage } = await import('../../renderer/features/consult/steps.ts');
const { useConsult } = await import('../../renderer/features/consult/store.ts');
const { useProject } = await import('../../renderer/state/project/store.ts');
const { useReasoning } = await import('../../renderer/state/reasoning/store.ts');

const openAnother = () => useProject.setState(({ opening }) => ({ opening: opening + 1 }));
const findErrors = () => useReasoning.setState({ working: false, outOfDate: true });
const mayClose = () => window.dispatchEvent(new Event('beforeunload', { cancelable: true }));

beforeEach(() => {
  openAnother();
  useReasoning.setState({ working: true });
});

test.each([{ message: 'She fell.' }, { saveError: 'The disk is full.' }, { answers: new Map([['age', '40']]) }])(
  '%j holds the window open',
  (state) => {
    expect(mayClose()).toBe(true);
    useConsult.setState(state);
    expect(mayClose()).toBe(false);
  },
);

test('an answer to what is no longer asked does not', () => {
  useConsult.setState({ answers: new Map([['age', '40']]), shown: { questions: [{ fact: 'salary' }] } });
  expect(mayClose()).toBe(true);
});

test('words that do not get through come back, ahead of those typed since', async () => {
  useConsult.setState({ message: 'She fell.' });
  const sending = sendMessage();
  expect(useConsult.getState().message).toBe('');
  useConsult.setState({ message: 'On ice.' });
  findErrors();
  await sending;
  expect(useConsult.getState().message).toBe('She fell.\nOn ice.');
});

test('a message that is being read holds the window open', async () => {
  useConsult.setState({ message: 'She fell.' });
  const sending = sendMessage();
  expect(mayClose()).toBe(false);
  findErrors();
  await sending;
});

test('words do not come back in another project', async () => {
  useConsult.setState({ message: 'She fell.' });
  const sending = sendMessage();
  openAnother();
  findErrors();
  await sending;
  expect(useConsult.getState().message).toBe('');
});
