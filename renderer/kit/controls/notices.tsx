import { create } from 'zustand';
import { messageOf } from '../../../src/util/catching.ts';
import { Note, type NoteTone } from './Note.tsx';

interface Notice {
  /** A newer notice on the same topic replaces the older. */
  topic: string;
  tone: NoteTone;
  text: string;
}

const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

const keepOnly = (keep: (notice: Notice) => boolean) =>
  useNotices.setState(({ notices }) => ({ notices: notices.filter(keep) }));

export const dismiss = (topic: string): void => keepOnly((notice) => notice.topic !== topic);

export const dismissAll = (): void => keepOnly(() => false);

/** Shows a notice. An error stays until it is dismissed, and any other goes after eight seconds. */
export function notify(topic: string, tone: NoteTone, text: string): void {
  const notice = { topic, tone, text };
  dismiss(topic);
  useNotices.setState(({ notices }) => ({ notices: [...notices, notice] }));
  if (tone !== 'bad') setTimeout(() => keepOnly((other) => other !== notice), 8000);
}

export function Notices() {
  const { notices } = useNotices();
  return (
    <div className="notices">
      {notices.map(({ topic, tone, text }) => (
        <Note key={topic} tone={tone} text={text} onDismiss={() => dismiss(topic)} />
      ))}
    </div>
  );
}

/** Runs an action that has no dialog of its own, and shows its failure as a notice. */
export async function attempt(run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    notify('action', 'bad', messageOf(error));
  }
}
