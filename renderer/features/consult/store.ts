import { create } from 'zustand';
import type { SavedConsultation } from '../../../src/consult/facts/saved-consultation.ts';
import type { Insight } from '../../../src/consult/insights/insight.ts';
import type { CompiledKb } from '../../../src/kb/model.ts';
import { useProject } from '../../state/project/store.ts';
import type { StepResult } from './job.ts';

export interface ConsultedKb {
  kb: CompiledKb;
  /** What it goes by if it declares no name. */
  name: string;
}

interface ConsultState {
  saved: SavedConsultation | undefined;
  /** Absent until `saved` has been worked out, and if it cannot be. */
  shown: StepResult | undefined;
  /** The rules that were last tried, so that nothing stays on show from earlier ones. */
  rules: CompiledKb | undefined;
  /** By their place in the log, which keeps only their summaries. */
  insights: Record<number, Insight>;
  added: ConsultedKb[];
  /** What is typed and not sent. It is kept here because an edit to the rules takes its fields off the page. */
  message: string;
  /** Likewise for the questions that are asked all at once, by fact. */
  answers: ReadonlyMap<string, string>;
  /** A message has left its box, and is not yet kept. */
  isSending: boolean;
  usesModel: boolean;
  /** What is under way. */
  doing: string | undefined;
  refusal: string | undefined;
  /** Why the last step is not on disk. */
  unkept: string | undefined;
  /** Goes up when what is on disk has changed. */
  changes: number;
}

export const useConsult = create<ConsultState>(() => ({
  saved: undefined,
  shown: undefined,
  rules: undefined,
  insights: {},
  added: [],
  message: '',
  answers: new Map(),
  isSending: false,
  usesModel: false,
  doing: undefined,
  refusal: undefined,
  unkept: undefined,
  changes: 0,
}));

export const idOf = ({ kb, name }: ConsultedKb): string => kb.name ?? name;

/** The project's own comes first. */
export const consultedWith = (own: CompiledKb, added: readonly ConsultedKb[]): ConsultedKb[] => [
  { kb: own, name: useProject.getState().project?.name ?? 'rules' },
  ...added,
];

export const projectId = (): string => useProject.getState().project?.id ?? '';
