import type { KeyboardEvent, ReactNode } from 'react';

interface Props<Id> {
  label: string;
  /** The id of the element that shows the selected tab's content. */
  panel: string;
  tabs: readonly { id: Id; content: ReactNode }[];
  selected: Id | undefined;
  onSelect(id: Id): void;
}

export function Tabs<Id extends string>({ label, panel, tabs, selected, onSelect }: Props<Id>) {
  const onKeyDown = (event: KeyboardEvent<HTMLElement>, from: number) => {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const at = (to + tabs.length) % tabs.length;
    const tab = tabs[at];
    if (tab) onSelect(tab.id);
    (event.currentTarget.parentElement?.children[at] as HTMLElement | undefined)?.focus();
  };
  return (
    <div role="tablist" aria-label={label} className="tabs">
      {tabs.map(({ id, content }, at) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          aria-controls={panel}
          tabIndex={id === (selected ?? tabs[0]?.id) ? 0 : -1}
          onClick={() => onSelect(id)}
          onKeyDown={(event) => onKeyDown(event, at)}
        >
          {content}
        </button>
      ))}
    </div>
  );
}
