import type { PossibleOutcomes, Suggestion } from '../../../../src/analysis/search/suggestion.ts';
import type { JsonObject } from '../../../../src/kb/json.ts';
import { capitalised } from '../../../../src/util/wording.ts';
import { Note } from '../../../kit/controls/Note.tsx';
import { Segments } from '../../../kit/controls/Segments.tsx';
import { Inconclusive, SmallPrint } from '../../../kit/results/analysis-parts.tsx';
import { WorkStatus } from '../../../kit/results/WorkStatus.tsx';
import { THOROUGH } from '../../../state/analysis/analyse.ts';
import { isCurrentKb } from '../../../state/analysis/findings.ts';
import { useReasoning } from '../../../state/reasoning/store.ts';
import { useTry } from '../../../state/try/store.ts';
import { putInTry } from '../examples/ExampleButtons.tsx';
import { KINDS } from './SuggestLinks.tsx';
import {
  changeableFacts,
  type Suggested,
  type SuggestionKind,
  suggest,
  suggestFor,
  suggestTask,
  useSuggest,
} from './store.ts';

const SEGMENTS = (Object.keys(KINDS) as SuggestionKind[]).map((value) => ({ value, label: KINDS[value] }));

const HINTS: Record<SuggestionKind, string> = {
  facts: 'Finds the fewest further facts that would confirm the Question in Try.',
  plan: 'Finds the fewest and smallest changes that would confirm the Question in Try, and whether waiting helps.',
  range: 'Finds how the Question in Try can still come out, however the unknown facts turn out.',
};

type TryOut = (facts: JsonObject) => void;

const tryHarder = () => suggest(THOROUGH);

function Changeable() {
  const inputs = useReasoning(({ rules }) => rules?.kb.inputs) ?? [];
  const change = useSuggest((state) => state.change);
  function toggle(name: string): void {
    useSuggest.setState({ change: change.includes(name) ? change.filter((each) => each !== name) : [...change, name] });
    suggest();
  }
  return (
    <fieldset className="changeable" aria-label="Facts that may change">
      <span className="soft">May change:</span>
      {changeableFacts(inputs).map(({ path, label }) => (
        <label key={path}>
          <input type="checkbox" checked={change.includes(path)} onChange={() => toggle(path)} />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

function Head({ title, facts, tryOut }: { title: string; facts: JsonObject; tryOut: TryOut }) {
  return (
    <header>
      <h4>{title}</h4>
      <button type="button" className="link" onClick={() => tryOut(facts)}>
        Put in Try
      </button>
    </header>
  );
}

function Ways({ found, tryOut }: { found: Suggestion; tryOut: TryOut }) {
  const options = found.options.filter(({ steps }) => steps.length > 0);
  return (
    <>
      <p role="status">{found.message}</p>
      {options.length > 0 && (
        <ul className="cards" aria-label="Options">
          {options.map(({ facts, steps }, at) => (
            <li key={JSON.stringify(facts)} className="finding" data-tone="known">
              <Head title={`Option ${at + 1}`} facts={facts} tryOut={tryOut} />
              <ol className="steps">
                {steps.map(({ text }) => (
                  <li key={text}>{text}</li>
                ))}
              </ol>
            </li>
          ))}
        </ul>
      )}
      <Inconclusive lines={found.inconclusive} onTryHarder={tryHarder} />
      <SmallPrint {...found} />
    </>
  );
}

function Prospects({
  outlook: { label, lowest, highest, options },
  tryOut,
}: {
  outlook: PossibleOutcomes;
  tryOut: TryOut;
}) {
  const cards = [
    ...Object.entries({ Lowest: lowest, Highest: highest }).flatMap(([end, extreme]) =>
      extreme
        ? {
            title: `${end}: ${extreme.standing === 'beyond' ? 'no limit in sight' : extreme.words}`,
            text: extreme.message,
            facts: extreme.facts,
          }
        : [],
    ),
    ...options.map(({ words, when, facts }) => ({ title: capitalised(words), text: `${capitalised(when)}.`, facts })),
  ];
  return (
    <>
      <h3>{label}</h3>
      <ul className="cards" aria-label={label}>
        {cards.map(({ title, text, facts }) => (
          <li key={title} className="finding" data-tone="known">
            <Head title={title} facts={facts} tryOut={tryOut} />
            <p>{text}</p>
          </li>
        ))}
      </ul>
    </>
  );
}

function Found({ kb, entries, asked, given, found }: Suggested) {
  const rulesMoved = useReasoning((state) => !isCurrentKb(kb, state));
  const formMoved = useTry((state) => state.entries !== entries || state.asked !== asked);
  const tryOut: TryOut = (facts) => putInTry(kb, { ...given, ...facts });
  const all = (part: 'inconclusive' | 'notes') => [...new Set([found].flat().flatMap((each) => each[part]))];
  return (
    <div className="analysis-result" data-stale={rulesMoved}>
      {(rulesMoved || formMoved) && (
        <Note tone={rulesMoved ? 'open' : 'known'}>
          {rulesMoved ? 'Out of date: the rules have changed since.' : 'These are for what was in Try when you asked.'}
        </Note>
      )}
      {Array.isArray(found) ? (
        <>
          {found.map((outlook) => (
            <Prospects key={outlook.variable} outlook={outlook} tryOut={tryOut} />
          ))}
          <Inconclusive lines={all('inconclusive')} onTryHarder={tryHarder} />
          <SmallPrint notes={all('notes')} />
        </>
      ) : (
        <Ways found={found} tryOut={tryOut} />
      )}
    </div>
  );
}

export function Suggestions() {
  const kind = useSuggest((state) => state.kind);
  const { stage, result } = suggestTask.use();
  return (
    <div className="suggestions">
      <header>
        <Segments<SuggestionKind> label="What to look for" segments={SEGMENTS} chosen={kind} onChoose={suggestFor} />
        <button type="button" className="button" disabled={stage === 'running'} onClick={() => suggest()}>
          {stage === 'idle' ? 'Look' : 'Look again'}
        </button>
      </header>
      {kind === 'plan' && <Changeable />}
      {stage === 'idle' && <p className="soft">{HINTS[kind]}</p>}
      <WorkStatus work={suggestTask} />
      {result && <Found {...result} />}
    </div>
  );
}
