import { changeableFacts } from '../../../../src/analysis/search/changeable.ts';
import type { PossibleOutcomes, Suggestion } from '../../../../src/analysis/search/suggestion.ts';
import type { JsonObject } from '../../../../src/kb/json.ts';
import { capitalised } from '../../../../src/util/wording.ts';
import { Button, LinkButton } from '../../../kit/controls/Button.tsx';
import { Checkbox } from '../../../kit/controls/inputs.tsx';
import { Note } from '../../../kit/controls/Note.tsx';
import { Segments } from '../../../kit/controls/Segments.tsx';
import { Inconclusive, SmallPrint } from '../../../kit/results/analysis-parts.tsx';
import { WorkStatus } from '../../../kit/results/WorkStatus.tsx';
import { THOROUGH } from '../../../state/analysis/analyse.ts';
import { isCurrentKb } from '../../../state/analysis/findings.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { useTry } from '../../../state/try/store.ts';
import { putInTry } from '../examples/ExampleButtons.tsx';
import { SEARCH_LABELS } from './SuggestLinks.tsx';
import { type Suggested, type SuggestionKind, suggest, suggestFor, suggestTask, useSuggest } from './store.ts';

const SEGMENTS = (Object.keys(SEARCH_LABELS) as SuggestionKind[]).map((value) => ({
  value,
  label: SEARCH_LABELS[value],
}));

const HINTS: Record<SuggestionKind, string> = {
  facts: 'Finds the fewest further facts that would confirm the Question in Try.',
  plan: 'Finds the fewest and smallest changes that would confirm the Question in Try, and whether waiting helps.',
  range: 'Finds how the Question in Try can still come out, however the unknown facts turn out.',
};

function ChangeableFacts() {
  const inputs = useReasoning(({ rules }) => rules?.kb.inputs) ?? [];
  const change = useSuggest((state) => state.change);
  function toggle(name: string): void {
    useSuggest.setState({ change: change.includes(name) ? change.filter((each) => each !== name) : [...change, name] });
    suggest();
  }
  return (
    <fieldset className="row wraps" aria-label="Facts that may change">
      <span className="soft">May change:</span>
      {changeableFacts(inputs).map(({ path, label }) => (
        <Checkbox
          key={path}
          className="row"
          label={label}
          checked={change.includes(path)}
          onChange={() => toggle(path)}
        />
      ))}
    </fieldset>
  );
}

interface Card {
  title: string;
  /** The facts that lead to this outcome, beyond those that were given in Try. */
  facts: JsonObject;
  text?: string;
  steps?: { text: string }[];
}

function Cards({ label, cards, result: { kb, given } }: { label: string; cards: Card[]; result: Suggested }) {
  return (
    <ul className="cards" aria-label={label}>
      {cards.map(({ title, facts, text, steps }) => (
        <li key={title} className="finding" data-tone="known">
          <header>
            <h4>{title}</h4>
            <LinkButton label="Put in Try" onClick={() => putInTry(kb, { ...given, ...facts })} />
          </header>
          {steps ? (
            <ol className="steps">
              {steps.map((step) => (
                <li key={step.text}>{step.text}</li>
              ))}
            </ol>
          ) : (
            <p>{text}</p>
          )}
        </li>
      ))}
    </ul>
  );
}

function Options({ found: { options, message }, result }: { found: Suggestion; result: Suggested }) {
  const cards = options
    .filter(({ steps }) => steps.length > 0)
    .map(({ facts, steps }, at) => ({ title: `Option ${at + 1}`, facts, steps }));
  return (
    <>
      <p role="status">{message}</p>
      {cards.length > 0 && <Cards label="Options" cards={cards} result={result} />}
    </>
  );
}

function Outcomes({ found, result }: { found: PossibleOutcomes; result: Suggested }) {
  const { label, lowest, highest, options } = found;
  const cards: Card[] = [];
  for (const [end, extreme] of Object.entries({ Lowest: lowest, Highest: highest })) {
    if (!extreme) continue;
    const value = extreme.standing === 'beyond' ? 'no limit in sight' : extreme.words;
    cards.push({ title: `${end}: ${value}`, text: extreme.message, facts: extreme.facts });
  }
  for (const { words, when, facts } of options)
    cards.push({ title: capitalised(words), text: `${capitalised(when)}.`, facts });
  return (
    <>
      <h3>{label}</h3>
      <Cards label={label} cards={cards} result={result} />
    </>
  );
}

function Result({ result }: { result: Suggested }) {
  const { kb, entries, asked, found } = result;
  const rulesChanged = useReasoning((state) => !isCurrentKb(kb, state));
  const tryChanged = useTry((state) => state.entries !== entries || state.asked !== asked);
  // The outcomes of several variables often share their remarks.
  const remarks = (key: 'inconclusive' | 'notes') =>
    Array.isArray(found) ? [...new Set(found.flatMap((each) => each[key]))] : found[key];
  return (
    <div className="analysis-result" data-stale={rulesChanged}>
      {(rulesChanged || tryChanged) && (
        <Note tone={rulesChanged ? 'open' : 'known'}>
          {rulesChanged
            ? 'Out of date: the rules have changed since.'
            : 'These are for what was in Try when you asked.'}
        </Note>
      )}
      {Array.isArray(found) ? (
        found.map((outcomes) => <Outcomes key={outcomes.variable} found={outcomes} result={result} />)
      ) : (
        <Options found={found} result={result} />
      )}
      <Inconclusive lines={remarks('inconclusive')} onTryHarder={() => suggest(THOROUGH)} />
      <SmallPrint notes={remarks('notes')} />
    </div>
  );
}

export function Suggestions() {
  const kind = useSuggest((state) => state.kind);
  const { stage, result } = suggestTask.use();
  return (
    <div className="suggestions stack">
      <header className="row wraps">
        <Segments<SuggestionKind> label="What to look for" segments={SEGMENTS} chosen={kind} onChoose={suggestFor} />
        <Button
          label={stage === 'idle' ? 'Look' : 'Look again'}
          disabled={stage === 'running'}
          onClick={() => suggest()}
        />
      </header>
      {kind === 'plan' && <ChangeableFacts />}
      {stage === 'idle' && <p className="soft">{HINTS[kind]}</p>}
      <WorkStatus work={suggestTask} />
      {result && <Result result={result} />}
    </div>
  );
}
