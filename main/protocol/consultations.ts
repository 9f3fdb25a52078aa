/** The routes that store a project's consultations. */
import { z } from 'zod';
import type { SavedConsultation } from '../../src/consult/facts/saved-consultation.ts';
import type { ConsultationSummary } from '../../src/consult/history.ts';

const id = z.string().min(1);
const search = z.object({ project: id, words: z.string() });

export const consultationRequests = {
  listConsultations: search,
  readConsultations: search,
  readConsultation: z.object({ project: id, id }),
  keepConsultation: z.object({ project: id, consultation: z.unknown() }),
  deleteConsultation: z.object({ project: id, id }),
};

export interface ConsultationReplies {
  /** Those that hold all the words, the newest first, and why any file could not be read. */
  listConsultations: { found: ConsultationSummary[]; faults: string[] };
  readConsultations: SavedConsultation[];
  readConsultation: SavedConsultation;
  keepConsultation: null;
  deleteConsultation: null;
}
