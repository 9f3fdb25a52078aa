import { ChevronDown } from 'lucide-react';
import { itemsAlong } from '../../../src/consult/facts/list-items.ts';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import { goalInWords } from '../../../src/consult/state/results.ts';
import { isFinal } from '../../../src/consult/state/status.ts';
import { findFact } from '../../../src/engine/facts/fact-paths.ts';
import { titleOf } from '../../../src/formats/exporting/facts-schema.ts';
import { withoutPositions } from '../../../src/kb/blocks.ts';
import type { Json } from '../../../src/kb/json.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { ownNameOf } from '../../../src/kb/text.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { ItemMenu } from '../../kit/controls/ItemMenu.tsx';
import { Checkbox, optionsOf, Select } from '../../kit/controls/inputs.tsx';
import { RulesButton } from '../../kit/files/FileButton.tsx';
import { saveAsCase } from '../../state/cases/store.ts';
import { saveDecisionReport } from '../../state/download.ts';
import type { StepResult } from './job.ts';
import { addKnowledgeBase, showRefusal, takeStep, tryStep } from './steps.ts';
import { type ConsultedKb, idOf, useConsult } from './store.ts';

type Goal = NonNullable<SavedConsultation['goal']>;

const MAX_ITEMS_OFFERED = 20;

/**
 * The goals to offer, keyed by their JSON: each output, each of its values as a hypothesis, and the current goal. An
 * output of items is offered for all of them, and for each that is known.
 */
function goalsOf(kb: CompiledKb, shown: StepResult | undefined): Map<string, string> {
  const paths = (shown?.facts ?? []).flatMap(({ fact }) => findFact(kb.inputs, fact) ?? []);
  const items = [...new Set(paths.flatMap((path) => itemsAlong(kb.inputs, path).map(({ fact }) => fact)))];
  const goals = kb.variables.flatMap((variable): Goal[] => {
    const { name, output, type, list } = variable;
    if (!output) return [];
    const values: Json[] = type.kind === 'boolean' ? [true, false] : type.kind === 'text' ? (type.choices ?? []) : [];
    if (list === undefined) return [undefined, ...values].map((value) => ({ variable: name, value }));
    const own = items.filter((item) => withoutPositions(item) === `${list}[]`).slice(0, MAX_ITEMS_OFFERED);
    return [name, ...own.map((item) => `${item}.${ownNameOf(variable)}`)].map((path) => ({ variable: path }));
  });
  const offered = [...goals, shown?.saved.goal ?? []]
    .flat()
    .map(({ variable, value }): [string, string] => [
      JSON.stringify({ variable, value }),
      `${value === undefined ? '' : 'Whether '}${goalInWords(kb, { variable, value })}`,
    ]);
  return new Map([['null', 'Every output'], ...offered]);
}

async function saveFacts(kb: CompiledKb): Promise<void> {
  const content = (await tryStep({ asCase: true }))?.asCase;
  if (content) saveAsCase({ kind: 'decision', kb, content });
}

async function saveReport(): Promise<void> {
  const { report, saved } = (await takeStep({ asReport: true })) ?? {};
  if (report && saved) await saveDecisionReport(`${saved.kb} decision ${saved.id}`, report);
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
  const addFiles = (files: File[]) => addKnowledgeBase(files).catch(showRefusal);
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
          {optionsOf(goalsOf(chosen.kb, shown))}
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
        <RulesButton label="Rules or an export" onPick={addFiles}>
          Add a knowledge base…
        </RulesButton>
        <Button
          label="Save report"
          disabled={!isIdle || !isFinal(shown)}
          onClick={() => saveReport().catch(showRefusal)}
        />
        <Button label="Save as case…" disabled={!canSave} onClick={() => chosen && saveFacts(chosen.kb)} />
      </div>
    </div>
  );
}
