import { ChevronDown } from 'lucide-react';
import { factInWords } from '../../../src/analysis/examples/words.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { isFinal } from '../../../src/consult/state/status.ts';
import { titleOf } from '../../../src/formats/exporting/facts-schema.ts';
import type { Json } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { labelOf } from '../../../src/kb/text.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { ItemMenu } from '../../kit/controls/ItemMenu.tsx';
import { Checkbox, optionsOf, Select } from '../../kit/controls/inputs.tsx';
import { FileButton } from '../../kit/files/FileButton.tsx';
import { saveAsCase } from '../../state/cases/store.ts';
import { addKnowledgeBase, showRefusal, tryStep } from './steps.ts';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

type Goal = SavedConsultation['goal'];

/** The goals to offer, keyed by their JSON: each output, each of its values as a hypothesis, and the current goal. */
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

export function ConsultBar({ kbs }: { kbs: ConsultedKb[] }) {
  const { shown, progress } = useConsult();
  const chosen = kbs.find((each) => idOf(each) === shown?.kb?.id);
  const others = kbs.filter((each) => each !== chosen);
  const isIdle = !!shown && !progress;
  const goal = shown?.saved.goal;
  const goalJson = JSON.stringify(goal ? { variable: goal.variable, value: goal.value } : null);
  const titled = (each: ConsultedKb) => [idOf(each), titleOf(each.kb, idOf(each))] as const;
  const passOnItems = () => others.map(titled).map(([passOn, label]) => ({ label, run: () => tryStep({ passOn }) }));
  const addFile = (file: File) => addKnowledgeBase(file).catch(showRefusal);
  // A case belongs to the project, so it can only be made with the project's own rules, which come first.
  const canSave = isIdle && !!chosen && chosen === kbs[0] && shown.facts.length > 0;
  return (
    <div className="toolbar">
      {kbs.length > 1 && (
        <Select aria-label="Knowledge base" value={chosen ? idOf(chosen) : ''} onChange={(kb) => tryStep({ kb })}>
          {!chosen && <option value="">Whichever fits</option>}
          {optionsOf(kbs.map(titled))}
        </Select>
      )}
      {chosen && (
        <Select aria-label="What to settle" value={goalJson} onChange={(json) => tryStep({ goal: JSON.parse(json) })}>
          {optionsOf(goalsOf(chosen.kb, goal))}
        </Select>
      )}
      <Checkbox
        label="Ask all at once"
        className="consult-checkbox row"
        checked={shown?.saved.allAtOnce ?? false}
        onChange={(allAtOnce) => tryStep({ allAtOnce })}
      />
      <div className="toolbar-end">
        {isIdle && isFinal(shown) && others.length > 0 && (
          <ItemMenu
            label="Pass on"
            word="Pass on"
            heading="Take these facts and conclusions to"
            icon={<ChevronDown />}
            items={passOnItems}
          />
        )}
        <FileButton label="Rules or an export" accept=".rules,.json" onPick={addFile}>
          Add a knowledge base…
        </FileButton>
        <Button label="Save as case…" disabled={!canSave} onClick={() => chosen && saveFacts(chosen.kb)} />
      </div>
    </div>
  );
}
