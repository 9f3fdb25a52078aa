import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { Message } from './Message.tsx';

const ICONS = { good: CircleCheck, open: TriangleAlert, bad: CircleAlert, known: Info };

export type NoteTone = keyof typeof ICONS;

interface Props {
  tone: NoteTone;
  action?: ReactNode;
  /** One of many in a list, which a screen reader should not announce. */
  quiet?: boolean;
  /** Shown as a `Message`, before any children. */
  text?: string;
  children?: ReactNode;
  onDismiss?(): void;
}

export function Note({ tone, action, quiet, text, children, onDismiss }: Props) {
  const Icon = ICONS[tone];
  return (
    <div className="note" data-tone={tone} role={quiet ? undefined : tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>
        {text && <Message text={text} />}
        {children}
      </div>
      {action}
      {onDismiss && <IconButton icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
