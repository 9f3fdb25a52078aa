import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  /** A paragraph under the title. */
  text?: string;
  children?: ReactNode;
}

/** Fills a pane or a dialog that has nothing to show. */
export function Empty({ icon: Icon, title, text, children }: Props) {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      {text && <p>{text}</p>}
      {children}
    </div>
  );
}
