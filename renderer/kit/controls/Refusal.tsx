import { Note } from './Note.tsx';

/** Why something was not done, if there is a reason. */
export function Refusal({ reason }: { reason: string | false | undefined }) {
  return reason ? <Note tone="bad" text={reason} /> : null;
}
