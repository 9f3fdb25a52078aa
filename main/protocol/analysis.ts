/** The routes that prove things about rules, and that fetch their earlier versions. */
import { z } from 'zod';
import { MAX_BUDGET, MAX_ITEMS, MAX_SECONDS } from '../../src/analysis/limits.ts';
import type { Results, TaskKind, TaskProgress } from '../../src/analysis/thread/task.ts';
import type { Case } from '../../src/cases/case.ts';
import { isObject, type Json, type JsonObject } from '../../src/kb/json.ts';
import type { Source } from '../../src/language/syntax/diagnostic.ts';
import { keptId } from './files.ts';

const id = z.string().min(1);
/** The text of an export. It is read and checked in the analysis thread. */
const kb = z.string();
const question = {
  kb,
  goal: z.object({ variable: z.string(), value: z.unknown().optional() }),
  facts: z.custom<JsonObject>(isObject),
};

/** As the window has read them from the case files. */
const cases = z.array(
  z.custom<Case>(
    (each) => isObject(each) && [each.facts, each.expect, each.status].every(isObject) && Array.isArray(each.problems),
  ),
);

const task = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('verify'), kb, declaresOutputs: z.boolean() }),
  z.object({ kind: z.literal('diff'), before: kb, after: kb, where: z.string().optional() }),
  z.object({ kind: z.literal('suggest'), ...question, change: z.array(z.string()).optional() }),
  z.object({ kind: z.literal('possibleOutcomes'), ...question }),
  z.object({ kind: z.literal('generate'), kb, cases: cases.optional() }),
  z.object({ kind: z.literal('strength'), kb, cases, tolerance: z.custom<Json>().optional() }),
]);

const limits = z.object({
  today: z.iso.date(),
  seconds: z.number().positive().max(MAX_SECONDS).optional(),
  budget: z.number().positive().max(MAX_BUDGET).optional(),
  items: z.int().positive().max(MAX_ITEMS).optional(),
});

export const analysisRequests = {
  startAnalysis: z.object({ task, limits }),
  pollAnalysis: z.object({ job: id }),
  cancelAnalysis: z.object({ job: id }),
  keepSave: z.object({ project: id }),
  listSaves: z.object({ project: id }),
  readSave: z.object({ project: id, id: keptId }),
  listRevisions: z.object({ project: id }),
  readRevision: z.object({ project: id, revision: z.string().regex(/^[\da-f]{40,64}$/) }),
};

export interface AnalysisReplies {
  startAnalysis: { job: string };
  /** Waits a few seconds at most. A job that nobody polls is cancelled, and one that has reported its end is forgotten. */
  pollAnalysis: AnalysisUpdate;
  cancelAnalysis: null;
  /** Says that the window has saved all the files that it meant to, so that they are kept as one save. */
  keepSave: null;
  /** The latest first, and that one holds the rules that are on disk. */
  listSaves: ProjectSave[];
  readSave: Source[];
  /** The latest commits that changed the project. None if it is not kept in git. */
  listRevisions: { id: string; subject: string; date: string }[];
  /** The project's rules as they were then. */
  readRevision: Source[];
}

/** All the rules and sheets of a project as they stood at one moment. */
export interface ProjectSave {
  id: string;
  /** Milliseconds since 1970. */
  at: number;
  /** `changed` is by another program, or by making, moving or deleting a file. */
  origin: 'opened' | 'saved' | 'changed';
  /** The files that differ from the save before. */
  changed: string[];
}

export interface AnalysisUpdate {
  progress?: TaskProgress;
  end?: { result: Results[TaskKind] } | { refusal: string };
}
