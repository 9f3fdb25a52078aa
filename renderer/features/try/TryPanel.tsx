import { ClipboardList } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { type Field, TODAY } from '../../../src/kb/model.ts';
import { LinkButton } from '../../kit/controls/Button.tsx';
import { Empty } from '../../kit/controls/Empty.tsx';
import { Form } from '../../kit/controls/Form.tsx';
import { useReasoning } from '../../state/reasoning/store.ts';
import { type Entry, typed } from '../../state/try/entries.ts';
import { FactField } from './FactField.tsx';
import { SaveAsCase } from './SaveAsCase.tsx';
import { SaveReport } from './SaveReport.tsx';
import './form.css';
import type { TextSuggestions } from '../../state/reasoning/text-suggestions.ts';
import { clearFacts, restoreFacts, setEntry, useTry } from '../../state/try/store.ts';
import { QuestionPicker } from './QuestionPicker.tsx';
import { ResultCard } from './result/ResultCard.tsx';
import { SamplePicker, SampleProblems } from './SamplePicker.tsx';
import './try.css';
import { SuggestionsContext } from './ValueControl.tsx';

const NO_SUGGESTIONS: TextSuggestions = new Map();

const Input = memo(function Input({ field }: { field: Field }) {
  const { name } = field;
  const entry = useTry(({ entries }) => entries.get(name));
  const currentDate = useTry((state) => state.currentDate);
  const set = (to: Entry) => setEntry(name, to);
  if (name !== TODAY) return <FactField field={field} path={name} entry={entry} onChange={set} />;
  // Without an entry, `today` is the current date, so an unknown date is stored as a blank entry.
  return (
    <>
      <FactField
        field={field}
        path={name}
        entry={entry ?? typed(currentDate)}
        onChange={(to) => set(to ?? typed(''))}
      />
      {entry && <LinkButton label="Use the current date" className="current-date" onClick={() => set(undefined)} />}
    </>
  );
});

/** The form of facts and its result. `offers` is shown under the result. */
export function TryPanel({ offers }: { offers: ReactNode }) {
  const kb = useReasoning(({ rules }) => rules?.kb);
  const hasFacts = useTry(({ entries }) => entries.size > 0);
  const canRestore = useTry(({ replaced }) => replaced !== undefined);
  const suggestions = useReasoning(({ rules }) => rules?.suggestions ?? NO_SUGGESTIONS);
  return (
    <SuggestionsContext value={suggestions}>
      <section className="pane try" aria-labelledby="try">
        <div className="pane-bar">
          <h2 id="try">Try</h2>
          <div className="pane-end">
            {canRestore && <LinkButton label="Bring back my facts" onClick={restoreFacts} />}
            <LinkButton label="Clear facts" disabled={!hasFacts} onClick={clearFacts} />
            <SaveAsCase />
          </div>
        </div>
        <div className="pickers">
          <SamplePicker />
          <QuestionPicker kb={kb} />
        </div>
        <ResultCard />
        <div className="under-result">
          {offers}
          <SaveReport />
        </div>
        <Form className="pane-body scrolls facts" aria-label="Facts">
          <SampleProblems />
          {kb?.inputs.length ? (
            <ul>
              {kb.inputs.map((field) => (
                <li key={field.name}>
                  <Input field={field} />
                </li>
              ))}
            </ul>
          ) : (
            <Empty icon={ClipboardList} title="No facts to fill in">
              <p>
                {kb ? 'Each input in the rules' : 'Once the rules can be read, each input'} gets a field here, such as{' '}
                <code>input age: number</code>.
              </p>
            </Empty>
          )}
        </Form>
      </section>
    </SuggestionsContext>
  );
}
