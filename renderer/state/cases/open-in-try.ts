import { checkGoal } from '../../../src/engine/evaluation/goal.ts';
import { Program } from '../../../src/engine/evaluation/program.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { toJson } from '../../../src/kb/values.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { notify } from '../../kit/controls/notices.tsx';
import { useNavigation } from '../navigation.ts';
import { entryFrom } from '../try/entries.ts';
import { subjectOf, type TryQuestion } from '../try/question.ts';
import { loadSample, setQuestion } from '../try/store.ts';
import type { CaseRow } from './store.ts';

/** Identifies the case that Try shows. It includes the facts, so that an edited case no longer matches. */
export const sampleKey = ({ path, index, content }: CaseRow): string =>
  JSON.stringify([path, index, content.facts, content.today]);

/** Puts a case's facts and date in the form, and its own question if it has one. */
export function loadCase(row: CaseRow, kb: CompiledKb): void {
  loadSample(sampleKey(row), row.content, kb.inputs);
  if (row.content.goal !== undefined) setQuestion(askedIn(row.content.goal, kb));
}

function askedIn(goal: string, kb: CompiledKb): TryQuestion | undefined {
  try {
    const { variable, path, value } = checkGoal(new Program(kb), goal);
    return { variable: path ?? variable, value: value === undefined ? undefined : entryFrom(toJson(value)) };
  } catch (error) {
    notify('goal', 'open', `The question of this case cannot be asked: ${messageOf(error)}`);
    return undefined;
  }
}

/** Given the variable that went wrong, Try asks for that alone, so the explanation and the graph show only its causes. */
export function openInTry(row: CaseRow, kb: CompiledKb, variable = row.result.differences[0]?.variable): void {
  loadCase(row, kb);
  const asked = variable === undefined ? undefined : { variable, value: undefined };
  // What went wrong may be the status of a whole list, which is no question to ask.
  if (asked && subjectOf(asked, kb.variables)) setQuestion(asked);
  else if (row.content.goal === undefined) setQuestion(undefined);
  const graphMode = row.result.differences[0] ? 'decision' : 'try';
  useNavigation.setState({ view: 'graph', graphMode, detail: 'explanation', detailOpen: true });
}
