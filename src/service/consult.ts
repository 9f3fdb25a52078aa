import { z } from 'zod';
import { analyse } from '../analysis/thread/analyse.ts';
import { Consultation } from '../consult/consultation.ts';
import type { ReplyCache } from '../consult/prompts/ask-model.ts';
import { stepsSchema, takeSteps, turnAsJson } from '../consult/request.ts';
import type { Model } from '../llm/model.ts';
import { ticked } from '../util/wording.ts';
import { asBadRequest, atField, BadRequest, type RequestProblem } from './decide.ts';
import type { ServedKnowledgeBase } from './registry.ts';

export const consultRequest = stepsSchema.extend({
  consultation: z.record(z.string(), z.any()).nullish().describe('From the last reply; leave it out to begin'),
  today: z.iso.date().optional(),
  allAtOnce: z.boolean().optional(),
});

const REPLIES_KEPT = 500;

function recentReplies(): ReplyCache {
  const replies = new Map<string, string>();
  return {
    get: (key) => replies.get(key),
    set(key, reply) {
      replies.set(key, reply);
      const [oldest = ''] = replies.keys();
      if (replies.size > REPLIES_KEPT) replies.delete(oldest);
    },
  };
}

function problemsOf(issue: z.core.$ZodIssue): RequestProblem[] {
  const at = (...steps: PropertyKey[]) => z.core.toDotPath([...issue.path, ...steps]) || 'body';
  if (issue.code !== 'unrecognized_keys') return [{ field: at(), message: `${ticked(at())}: ${issue.message}` }];
  return issue.keys.map((key) => ({ field: at(key), message: `a request has no ${ticked(at(key))}` }));
}

/** Takes one request's steps, and gives the turn with the state for the next request. Rejects with a `BadRequest`. */
export function createConsultHandler(model: Model | undefined) {
  const cache = recentReplies();
  return async (kbs: readonly ServedKnowledgeBase[], body: unknown): Promise<string> => {
    const { data, error } = consultRequest.safeParse(body);
    if (error) throw new BadRequest(error.issues.flatMap(problemsOf));
    const { consultation: saved, today, allAtOnce, ...steps } = data;
    const options = { saved: saved ?? undefined, today, allAtOnce, model, cache };
    const start = atField('consultation', () => new Consultation(kbs, analyse, options));
    const { consultation, turn } = await takeSteps(start, steps, asBadRequest);
    return turnAsJson(turn, { consultation: consultation.toJSON() });
  };
}
