import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { good: CircleCheck, open: TriangleAlert, bad: CircleAlert, known: Info };

export type NoteTone = keyof typeof ICONS;

interface Props {
  tone: NoteTone;
  action?: ReactNode;
  /** One of many in a list, which a screen reader should not announce. */
  quiet?: boolean;
  children: ReactNode;
}

export function Note({ tone, action, quiet, children }: Props) {
  const Icon = ICONS[tone];
  return (
    <div className="note" data-tone={tone} role={quiet ? undefined : tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}
