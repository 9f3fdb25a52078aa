import { Play } from 'lucide-react';
import type { Case } from '../../../../src/cases/case.ts';
import { withoutPositions } from '../../../../src/kb/blocks.ts';
import { entry, type JsonObject } from '../../../../src/kb/json.ts';
import { type CompiledKb, TODAY } from '../../../../src/kb/model.ts';
import { Button } from '../../../kit/controls/Button.tsx';
import { saveAsCase } from '../../../state/cases/store.ts';
import { showDetail } from '../../../state/navigation.ts';
import { loadSample, setQuestion } from '../../../state/try/store.ts';

interface Example {
  kb: CompiledKb;
  facts: JsonObject;
}

/** Drops the facts that these rules have no input for. An example from a comparison also has the other version's. */
function factsFor({ inputs }: CompiledKb, facts: JsonObject): JsonObject {
  const given = inputs.map(({ name }) => [name, entry(facts, name)]).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given);
}

export function putInTry(kb: CompiledKb, facts: JsonObject): void {
  loadSample(JSON.stringify(facts), { facts: factsFor(kb, facts), problems: [] }, kb.inputs);
}

export function OpenInTry({ kb, facts, variable }: Example & { variable?: string | undefined }) {
  function open(): void {
    const isThere =
      variable !== undefined &&
      kb.variables.some(({ name }) => name === variable || name === withoutPositions(variable));
    putInTry(kb, facts);
    setQuestion(isThere ? { variable, value: undefined } : undefined);
    showDetail('explanation');
  }
  return <Button icon={Play} label="Open in Try" onClick={open} />;
}

/** What a case that is saved from an example will expect. `words` tells the user so. */
export type Expectation = Partial<Pick<Case, 'expect' | 'status'>> & { words: string };

export const NO_EXPECTATION = { words: 'It keeps these facts. Fill in what you expect in the Cases view.' };

export function SaveExample({ kb, facts: all, expectation }: Example & { expectation: Expectation }) {
  const { words, ...expected } = expectation;
  const { [TODAY]: today, ...facts } = factsFor(kb, all);
  const content = { facts, ...(typeof today === 'string' && { today }), ...expected };
  return <Button label="Save as case…" onClick={() => saveAsCase({ kind: 'example', words, content })} />;
}
