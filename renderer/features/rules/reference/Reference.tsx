import { SearchX } from 'lucide-react';
import { memo, useRef, useState } from 'react';
import manual from '../../../../docs/reference/language.md?raw';
import { Empty } from '../../../kit/controls/Empty.tsx';
import { TextInput } from '../../../kit/controls/inputs.tsx';
import { renderMarkdown } from './render-markdown.ts';
import './reference.css';
import { filterSections, sectionsOf, wordsOf } from './sections.ts';

/** Kept outside React, so that the search and the scroll position survive a visit to another tab. */
const last = { search: '', scrolled: 0 };

// The details are redrawn with each check of the rules, and nothing here depends on those.
export const Reference = memo(function Reference() {
  const [sections] = useState(() => sectionsOf(manual));
  const [search, setSearch] = useState(last.search);
  const page = useRef<HTMLElement | null>(null);
  const words = wordsOf(search);
  const found = filterSections(sections, words);

  function changeSearch(typed: string): void {
    Object.assign(last, { search: typed, scrolled: 0 });
    setSearch(typed);
  }

  function goToSection(at: number): void {
    const heading = page.current?.querySelectorAll('h3')[at];
    heading?.focus({ preventScroll: true });
    page.current?.scrollTo({ top: (heading?.offsetTop ?? 0) - 8 });
  }

  return (
    <div className="reference">
      <nav aria-label="Contents of the reference">
        <TextInput
          id="reference-search"
          type="search"
          aria-label="Search the reference"
          placeholder="Search"
          value={search}
          onChange={changeSearch}
        />
        <ul>
          {found.map(({ title, depth }, at) => (
            <li key={title} data-depth={depth}>
              <button type="button" className="hoverable" onClick={() => goToSection(at)}>
                {title}
              </button>
            </li>
          ))}
        </ul>
      </nav>
      <article
        ref={(element) => {
          page.current = element;
          element?.scrollTo({ top: last.scrolled });
        }}
        aria-label="Language reference"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget }) => {
          last.scrolled = currentTarget.scrollTop;
        }}
      >
        {found.map(({ title, blocks }) => (
          <section key={title} className="stack">
            <h3 tabIndex={-1}>{title}</h3>
            {renderMarkdown(blocks, words)}
          </section>
        ))}
        {found.length === 0 && (
          <Empty icon={SearchX} title="The reference does not have these words" text="Try fewer words, or others." />
        )}
      </article>
    </div>
  );
});
