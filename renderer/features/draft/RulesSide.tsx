import { FilePenLine } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { declares } from '../../../src/draft/draft-statements.ts';
import { isActive, isOutdatedInProject, type Review, type ReviewEntry } from '../../../src/draft/review/review.ts';
import { tallyOf } from '../../../src/draft/review/summary.ts';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Tabs } from '../../kit/controls/Tabs.tsx';
import { CheckCount, Checks, useChecking } from './Checks.tsx';
import { isOpen } from './decisions.ts';
import { EntryCard } from './EntryCard.tsx';
import { Examples } from './Examples.tsx';
import { useScrollToSelection } from './selection.ts';
import { type DraftTab, useDraft } from './store.ts';

const showTab = (part: DraftTab) => useDraft.setState({ part });

const failingIn = (entries: ReviewEntry[]): number =>
  entries.filter((entry) => isActive(entry) && entry.failing).length;

const EMPTY_TABS = {
  rules: {
    title: 'Nothing is drafted yet',
    text: 'Choose Draft with a model, or Use a chat window if you have no key. Every rule is checked against the policy, and none counts until you accept it.',
  },
  variables: {
    title: 'No new variables',
    text: 'Variables that the model proposes appear here. Those that the project already has are reused.',
  },
};

const badge = (all: number, bad: number, fault: string) => (
  <span className="count" data-tone={bad > 0 ? 'bad' : 'plain'}>
    {bad > 0 ? `${bad} of ${all} ${fault}` : all}
  </span>
);

function Entries({ entries, tab }: { entries: ReviewEntry[]; tab: keyof typeof EMPTY_TABS }) {
  const selection = useDraft((state) => state.selection);
  if (entries.length === 0) return <Empty icon={FilePenLine} {...EMPTY_TABS[tab]} />;
  return (
    <ul className="cards">
      {entries.map((entry) => (
        <EntryCard key={entry.id} entry={entry} isSelected={selection?.entries.includes(entry.id) ?? false} />
      ))}
    </ul>
  );
}

export function RulesSide({ review }: { review: Review }) {
  const tab = useDraft((state) => state.part);
  const body = useRef<HTMLDivElement>(null);
  useScrollToSelection(body, 'rules');
  useChecking(review);
  const variables = review.entries.filter(({ kind }) => declares(kind));
  const rules = review.entries.filter(({ kind }) => !declares(kind));
  const tabs: { id: DraftTab; content: ReactNode }[] = [
    { id: 'rules', content: <>Rules {badge(rules.length, failingIn(rules), 'failing')}</> },
    { id: 'variables', content: <>Variables {badge(variables.length, failingIn(variables), 'failing')}</> },
    { id: 'cases', content: <>Example cases {badge(review.cases.length, tallyOf(review).disputed, 'in doubt')}</> },
    { id: 'checks', content: ['Checks ', <CheckCount key="count" />] },
  ];
  const label = tab === 'checks' ? 'Checks of the draft' : `Drafted ${tab === 'cases' ? 'example cases' : tab}`;
  const open = rules.filter((entry) => isOpen(entry) || isOutdatedInProject(entry)).length;
  return (
    <section className="pane" aria-label="Proposals">
      <div className="pane-bar">
        <Tabs label="Proposals" panel="proposals" tabs={tabs} selected={tab} onSelect={showTab} />
        {rules.length > 0 && <span className="pane-end soft">{open > 0 ? `${open} to review` : 'All reviewed'}</span>}
      </div>
      <div key={tab} ref={body} id="proposals" role="tabpanel" aria-label={label} className="pane-body scrolls">
        {tab === 'rules' && <Entries tab={tab} entries={rules} />}
        {tab === 'variables' && <Entries tab={tab} entries={variables} />}
        {tab === 'cases' && <Examples review={review} />}
        {tab === 'checks' && <Checks review={review} />}
      </div>
    </section>
  );
}
