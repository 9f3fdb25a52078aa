import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import type { Insight } from '../../../src/consult/insights/insight.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { createProjectStore, useProject } from '../../state/project/store.ts';
import type { StepResult } from './job.ts';

export interface ConsultedKb {
  kb: CompiledKb;
  /** The name to use if the rules declare none. */
  name: string;
}

interface ConsultState {
  saved?: SavedConsultation;
  /** The result of the last step on `saved`. Absent while there is none, and if that step failed. */
  shown?: StepResult;
  /** The rules of the last step. When they change, `shown` is cleared. */
  rules?: CompiledKb;
  /** By their index in the log, which stores only their summaries. */
  insights: Record<number, Insight>;
  added: ConsultedKb[];
  /** The unsent message. It lives here because editing the rules unmounts its field. */
  message: string;
  /** The unsent answers to questions that are asked all at once, by fact. */
  answers: ReadonlyMap<string, string>;
  /** True from when a message is taken out of its field until its step has ended. */
  isSending: boolean;
  usesModel: boolean;
  /** The progress text of the running step. */
  progress?: string;
  refusal?: string;
  /** Why the last step could not be saved. */
  saveError?: string;
  /** Counts changes to the saved consultations, so that their list is reloaded. */
  changes: number;
}

export const useConsult = createProjectStore<ConsultState>({
  insights: {},
  added: [],
  message: '',
  answers: new Map(),
  isSending: false,
  usesModel: false,
  changes: 0,
});

export const idOf = ({ kb, name }: ConsultedKb): string => kb.name ?? name;

/** The knowledge bases to consult, with the project's own first. */
export const consultedWith = (own: CompiledKb, added: readonly ConsultedKb[]): ConsultedKb[] => [
  { kb: own, name: useProject.getState().project?.name ?? 'rules' },
  ...added,
];
