import { FilePenLine } from 'lucide-react';
import { useRef } from 'react';
import { decidesOutdated, isActive, type Review, type ReviewEntry } from '../../../src/draft/review/review.ts';
import { tallyOf } from '../../../src/draft/review/summary.ts';
import { isDeclaration } from '../../../src/language/statements.ts';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Tabs } from '../../kit/controls/Tabs.tsx';
import { CheckCount, Checks, useChecking } from './Checks.tsx';
import { isOpen } from './decisions.ts';
import { EntryCard } from './EntryCard.tsx';
import { Examples } from './Examples.tsx';
import { useScrollToSelection } from './selection.ts';
import { type DraftTab, useDraft } from './store.ts';

const failingIn = (entries: ReviewEntry[]): number =>
  entries.filter((entry) => isActive(entry) && entry.failing).length;

export function RulesSide({ review }: { review: Review }) {
  const part = useDraft((state) => state.part);
  const selection = useDraft((state) => state.selection);
  const body = useRef<HTMLDivElement>(null);
  useScrollToSelection(body, 'rules');
  useChecking(review);
  const variables = review.entries.filter(({ kind }) => isDeclaration(kind));
  const rules = review.entries.filter(({ kind }) => !isDeclaration(kind));
  const parts = {
    rules: { label: 'Rules', all: rules.length, bad: failingIn(rules), word: 'failing' },
    variables: { label: 'Variables', all: variables.length, bad: failingIn(variables), word: 'failing' },
    cases: { label: 'Example cases', all: review.cases.length, bad: tallyOf(review).disputed, word: 'in doubt' },
    checks: { label: 'Checks', all: 0, bad: 0, word: '' },
  };
  const tabs = (Object.keys(parts) as DraftTab[]).map((id) => {
    const { label, all, bad, word } = parts[id];
    const content = (
      <>
        {label}{' '}
        {id === 'checks' ? (
          <CheckCount />
        ) : (
          <span className="count" data-tone={bad > 0 ? 'bad' : 'plain'}>
            {bad > 0 ? `${bad} of ${all} ${word}` : all}
          </span>
        )}
      </>
    );
    return { id, content };
  });
  const entries = part === 'rules' ? rules : variables;
  const open = rules.filter((entry) => isOpen(entry) || decidesOutdated(entry)).length;
  return (
    <section className="pane" aria-label="Proposals">
      <div className="pane-bar">
        <Tabs
          label="Proposals"
          panel="proposals"
          tabs={tabs}
          selected={part}
          onSelect={(id) => useDraft.setState({ part: id })}
        />
        {rules.length > 0 && <span className="pane-end soft">{open > 0 ? `${open} to review` : 'All reviewed'}</span>}
      </div>
      <div
        key={part}
        ref={body}
        id="proposals"
        role="tabpanel"
        aria-label={part === 'checks' ? 'Checks of the draft' : `Drafted ${parts[part].label.toLowerCase()}`}
        className="pane-body scrolls"
      >
        {part === 'checks' ? (
          <Checks review={review} />
        ) : part === 'cases' ? (
          <Examples review={review} />
        ) : entries.length > 0 ? (
          <ul className="cards">
            {entries.map((entry) => (
              <EntryCard key={entry.id} entry={entry} isSelected={selection?.entries.includes(entry.id) ?? false} />
            ))}
          </ul>
        ) : (
          <Empty icon={FilePenLine} title={part === 'rules' ? 'Nothing is drafted yet' : 'No new variables'}>
            <p>
              {part === 'rules'
                ? 'Choose Draft with a model, or Use a chat window if you have no key. Every rule is checked against the policy, and none counts until you accept it.'
                : 'Variables that the model proposes appear here. Those that the project already has are reused.'}
            </p>
          </Empty>
        )}
      </div>
    </section>
  );
}
