import { choose } from '../../kit/controls/choices.tsx';
import { useConsult } from './store.ts';

/** What would be lost on leaving the consultation in hand. A typed message stays in its box for the next one, if there is one. */
export function lossOnLeaving(forAnother = false): string | undefined {
  const { message, answers, saved, shown, unkept, isSending } = useConsult.getState();
  if (unkept !== undefined) return 'Its last steps could not be kept';
  if (!forAnother && isSending) return 'Your message is still being read';
  const isKept = saved?.told.some(({ text }) => text === message);
  if (!forAnother && message.trim() !== '' && !isKept) return 'Your message has not been sent';
  const isOpen = (fact: string) => shown?.questions.some((question) => question.fact === fact) ?? true;
  return [...answers].some(([fact, text]) => text.trim() !== '' && isOpen(fact))
    ? 'Your answers have not been sent'
    : undefined;
}

export async function mayLeaveConsultation(forAnother = false): Promise<boolean> {
  const loss = lossOnLeaving(forAnother);
  if (loss === undefined) return true;
  const choice = await choose({
    title: 'Leave the consultation?',
    message: `${loss}, and would be lost.`,
    options: [{ value: 'leave', label: 'Leave it', style: 'danger' }],
  });
  return choice === 'leave';
}
