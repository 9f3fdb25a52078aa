import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { good: CircleCheck, open: TriangleAlert, bad: CircleAlert, known: Info };

export type NoteTone = keyof typeof ICONS;

export function Note({ tone, action, children }: { tone: NoteTone; action?: ReactNode; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className="note" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}
