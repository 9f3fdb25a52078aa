import { offeredIn } from '../../../src/consult/state/status.ts';
import { confirmed } from '../../kit/controls/confirm.ts';
import { useConsult } from './store.ts';

/** What leaving the consultation would lose. A typed message is not lost when the user goes to another consultation. */
export function lossOnLeaving(forAnother = false): string | undefined {
  const { message, answers, saved, shown, saveError, isSending } = useConsult.getState();
  if (saveError !== undefined) return 'Its last steps could not be kept';
  if (!forAnother && isSending) return 'Your message is still being read';
  const isStored = saved?.told.some(({ text }) => text === message);
  if (!forAnother && message.trim() !== '' && !isStored) return 'Your message has not been sent';
  const asked = shown && [...shown.questions, ...offeredIn(shown)];
  const isOpen = (fact: string) => asked?.some((question) => question.fact === fact) ?? true;
  const hasAnswers = [...answers].some(([fact, text]) => text.trim() !== '' && isOpen(fact));
  return hasAnswers ? 'Your answers have not been sent' : undefined;
}

export async function mayLeaveConsultation(forAnother = false): Promise<boolean> {
  const loss = lossOnLeaving(forAnother);
  return (
    loss === undefined || confirmed('Leave the consultation?', `${loss}, and would be lost.`, 'Leave it', 'danger')
  );
}
