import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { isSheetName } from '../../../src/data/sheets/sheet-names.ts';
import { withKnownEncoding } from './to-utf8.ts';

interface Props<Picked> {
  /** The accessible name of the hidden file input. */
  label: string;
  accept?: string;
  className?: string;
  icon?: LucideIcon;
  children: ReactNode;
  onPick(picked: Picked): void;
}

function Picker(props: Props<[File, ...File[]]> & { multiple?: boolean }) {
  const { label, accept, multiple, className = 'button', icon: Icon, children, onPick } = props;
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
        multiple={multiple}
        aria-label={label}
        onChange={({ target }) => {
          const [first, ...others] = target.files ?? [];
          // Otherwise the same file could not be picked again after it has been mended.
          target.value = '';
          if (first) onPick([first, ...others]);
        }}
      />
    </>
  );
}

/** A text file is converted to UTF-8. */
export function FileButton({ onPick, ...props }: Props<File>) {
  async function pick([picked]: [File, ...File[]]): Promise<void> {
    const file = await withKnownEncoding(picked);
    if (file) onPick(file);
  }
  return <Picker {...props} onPick={pick} />;
}

/** Picks an export, or rules with their sheets. A sheet is left as it is, since its table names its encoding. */
export function RulesButton({ onPick, ...props }: Omit<Props<File[]>, 'accept'>) {
  async function pick(picked: File[]): Promise<void> {
    const rules: File[] = [];
    for (const each of picked.filter(({ name }) => !isSheetName(name))) {
      const file = await withKnownEncoding(each);
      if (!file) return;
      rules.push(file);
    }
    onPick([...rules, ...picked.filter(({ name }) => isSheetName(name))]);
  }
  return <Picker {...props} accept=".rules,.json,.csv,.tsv,.xlsx,.xls,.ods" multiple onPick={pick} />;
}
