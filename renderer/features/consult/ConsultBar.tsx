import { ChevronDown } from 'lucide-react';
import { factInWords } from '../../../src/analysis/examples/words.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { isFinal } from '../../../src/consult/state/status.ts';
import { titleOf } from '../../../src/formats/exporting/facts-schema.ts';
import type { Json } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { ItemMenu } from '../../kit/controls/ItemMenu.tsx';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { saveAsCase } from '../../state/cases/store.ts';
import { addKnowledgeBase, showRefusal, tryStep } from './steps.ts';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

type Goal = SavedConsultation['goal'];

/** Each output, each of its values as a hypothesis, and the goal in hand if it is neither. */
function goalsOf({ variables }: CompiledKb, current: Goal): Map<string, string> {
  const goals = variables.flatMap((variable) => {
    const { name, output, type } = variable;
    const values: Json[] = type.kind === 'boolean' ? [true, false] : type.kind === 'text' ? (type.choices ?? []) : [];
    const offered = [...(output ? [undefined, ...values] : []), ...(current?.variable === name ? [current.value] : [])];
    return offered.map((value): [string, string] => [
      JSON.stringify({ variable: name, value }),
      value === undefined ? labelOf(variable) : `Whether ${labelOf(variable)} is ${factInWords(type, value)}`,
    ]);
  });
  return new Map([['null', 'Every output'], ...goals]);
}

async function saveFacts(kb: CompiledKb): Promise<void> {
  const content = (await tryStep({ asCase: true }))?.asCase;
  if (content) saveAsCase({ kind: 'decision', kb, content });
}

export function ConsultBar({ all }: { all: ConsultedKb[] }) {
  const { shown, doing } = useConsult();
  const chosen = all.find((each) => idOf(each) === shown?.kb?.id);
  const others = all.filter((each) => each !== chosen);
  const isIdle = !!shown && !doing;
  const goal = shown?.saved.goal;
  return (
    <div className="toolbar">
      {all.length > 1 && (
        <select
          className="control"
          aria-label="Knowledge base"
          value={chosen ? idOf(chosen) : ''}
          onChange={({ target }) => tryStep({ kb: target.value })}
        >
          {!chosen && <option value="">Whichever fits</option>}
          {all.map((each) => (
            <option key={idOf(each)} value={idOf(each)}>
              {titleOf(each.kb, idOf(each))}
            </option>
          ))}
        </select>
      )}
      {chosen && (
        <select
          className="control"
          aria-label="What to settle"
          value={JSON.stringify(goal ? { variable: goal.variable, value: goal.value } : null)}
          onChange={({ target }) => tryStep({ goal: JSON.parse(target.value) })}
        >
          {[...goalsOf(chosen.kb, goal)].map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      )}
      <label className="consult-tick">
        <input
          type="checkbox"
          checked={shown?.saved.allAtOnce ?? false}
          onChange={({ target }) => tryStep({ allAtOnce: target.checked })}
        />
        Ask all at once
      </label>
      <div className="toolbar-end">
        {isIdle && isFinal(shown) && others.length > 0 && (
          <ItemMenu
            label="Pass on"
            word="Pass on"
            heading="Take these facts and conclusions to"
            icon={<ChevronDown />}
            items={() =>
              others.map((each) => ({
                label: titleOf(each.kb, idOf(each)),
                run: () => tryStep({ passOn: idOf(each) }),
              }))
            }
          />
        )}
        <FileButton
          label="Rules or an export"
          accept=".rules,.json"
          onPick={(file) => addKnowledgeBase(file).catch(showRefusal)}
        >
          Add a knowledge base…
        </FileButton>
        <button
          type="button"
          className="button"
          disabled={!isIdle || !chosen || chosen !== all[0] || shown.facts.length === 0}
          onClick={() => chosen && saveFacts(chosen.kb)}
        >
          Save as case…
        </button>
      </div>
    </div>
  );
}
