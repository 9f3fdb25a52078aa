import { Play } from 'lucide-react';
import type { Case } from '../../../../src/cases/case.ts';
import { entry, type JsonObject } from '../../../../src/kb/json.ts';
import { type CompiledKb, TODAY } from '../../../../src/kb/model.ts';
import { saveAsCase } from '../../../state/cases/store.ts';
import { showDetail } from '../../../state/navigation.ts';
import { loadSample, setQuestion } from '../../../state/try/store.ts';

/** An example may also hold the inputs of another version. */
const factsFor = ({ inputs }: CompiledKb, facts: JsonObject): JsonObject =>
  Object.fromEntries(
    inputs.flatMap(({ name }) => (entry(facts, name) === undefined ? [] : [[name, entry(facts, name)]])),
  ) as JsonObject;

export function putInTry(kb: CompiledKb, facts: JsonObject): void {
  loadSample(JSON.stringify(facts), { facts: factsFor(kb, facts), problems: [] }, kb.inputs);
}

export function OpenInTry({
  kb,
  facts,
  variable,
}: {
  kb: CompiledKb;
  facts: JsonObject;
  variable?: string | undefined;
}) {
  function open(): void {
    putInTry(kb, facts);
    setQuestion(
      kb.variables.some(({ name }) => name === variable)
        ? { variable: variable as string, value: undefined }
        : undefined,
    );
    showDetail('explanation');
  }
  return (
    <button type="button" className="button" onClick={open}>
      <Play />
      Open in Try
    </button>
  );
}

export interface Expectation extends Partial<Pick<Case, 'expect' | 'status'>> {
  words: string;
}

export function SaveExample({
  kb,
  facts: all,
  expectation: { words, ...expected },
}: {
  kb: CompiledKb;
  facts: JsonObject;
  expectation: Expectation;
}) {
  const { [TODAY]: today, ...facts } = factsFor(kb, all);
  const content = { facts, ...(typeof today === 'string' && { today }), ...expected };
  return (
    <button type="button" className="button" onClick={() => saveAsCase({ kind: 'example', words, content })}>
      Save as case…
    </button>
  );
}
