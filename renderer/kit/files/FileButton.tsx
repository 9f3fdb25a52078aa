import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { withKnownEncoding } from './to-utf8.ts';

interface Props {
  /** The accessible name of the hidden file input. */
  label: string;
  accept?: string;
  className?: string;
  icon?: LucideIcon;
  children: ReactNode;
  /** A text file has been converted to UTF-8. */
  onPick(file: File): void;
}

export function FileButton({ label, accept, className = 'button', icon: Icon, children, onPick }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={className} onClick={() => picker.current?.click()}>
        {Icon && <Icon />}
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        accept={accept}
        aria-label={label}
        onChange={async ({ target }) => {
          const picked = target.files?.[0];
          // Otherwise the same file could not be picked again after it has been mended.
          target.value = '';
          const file = picked && (await withKnownEncoding(picked));
          if (file) onPick(file);
        }}
      />
    </>
  );
}
