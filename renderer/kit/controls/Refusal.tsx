import { Message } from './Message.tsx';
import { Note } from './Note.tsx';

/** Why something was not done, if there is a reason. */
export function Refusal({ reason }: { reason: string | false | undefined }) {
  if (!reason) return null;
  return (
    <Note tone="bad">
      <Message text={reason} />
    </Note>
  );
}
