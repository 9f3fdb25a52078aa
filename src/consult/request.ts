import { z } from 'zod';
import { isRecord, type JsonObject, writeJson } from '../kb/json.ts';
import { Consultation, type Turn } from './consultation.ts';
import type { Inquiry } from './insights/insight.ts';

/** Not `z.record`, which would drop a fact called `__proto__`. */
const facts = z.custom<JsonObject>(isRecord, 'expected names with values').meta({ type: 'object' });
const name = z.string().min(1);

const inquirySchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('how') }),
  z.strictObject({ kind: z.literal('connection'), from: name, to: name }),
  z.strictObject({
    kind: z.literal('what-if'),
    scenarios: z.array(z.strictObject({ name, facts: z.union([facts, z.string()]) })).optional(),
    vary: z.strictObject({ fact: name, from: z.number().optional(), to: z.number().optional() }).optional(),
  }),
  z.strictObject({ kind: z.literal('cause') }),
  z.strictObject({ kind: z.literal('patterns'), rows: z.array(facts).optional() }),
]);

/** The steps of a consultation as plain data. They are taken in this order. */
export const stepsSchema = z.strictObject({
  passOn: name.optional(),
  kb: name.optional(),
  /** Null goes back to settling every output. */
  goal: z
    .union([name, z.strictObject({ variable: name, value: z.any().optional() })])
    .nullable()
    .optional(),
  document: z.strictObject({ text: z.string(), name: name.optional() }).optional(),
  say: z.string().optional(),
  forget: z.array(name).optional(),
  answers: facts.optional(),
  confirm: z.boolean().optional(),
  question: inquirySchema.optional(),
  reword: z.boolean().optional(),
});

export type ConsultRequest = Omit<z.infer<typeof stepsSchema>, 'question'> & { question?: Inquiry | undefined };

/** Takes the steps of one request. `wrapError` may add the name of the step to an error. */
export async function takeSteps(
  start: Consultation,
  { passOn, kb, goal, document, say, forget, answers, confirm, question, reword }: ConsultRequest,
  wrapError = (_step: keyof ConsultRequest, error: unknown): unknown => error,
): Promise<{ consultation: Consultation; turn: Turn }> {
  let consultation = start;
  let turn: Turn | undefined;
  async function take(step: keyof ConsultRequest, work: () => Promise<Turn>): Promise<void> {
    try {
      const taken = await work();
      turn = { ...turn, ...taken, news: [...(turn?.news ?? []), ...taken.news] };
    } catch (error) {
      throw wrapError(step, error);
    }
  }

  if (passOn !== undefined)
    await take('passOn', () => {
      consultation = start.passOn(passOn);
      return consultation.next();
    });
  if (kb !== undefined && !Consultation.isOf(start, kb)) await take('kb', () => consultation.choose({ kb }));
  if (goal !== undefined) await take('goal', () => consultation.choose({ goal: goal ?? undefined }));
  if (document) await take('document', () => consultation.read(document.text, document.name));
  if (say !== undefined) await take('say', () => consultation.tell(say));
  if (forget) await take('forget', () => consultation.forget(...forget));
  if (answers) await take('answers', () => consultation.answer(answers));
  if (confirm) await take('confirm', () => consultation.confirm());
  if (question) await take('question', () => consultation.inquire(question));
  if (reword) await take('reword', () => consultation.reword());
  return { consultation, turn: turn ?? (await consultation.next()) };
}

/** A turn as JSON, with the keys of its decision at the top level. */
export function turnAsJson({ decision, ...turn }: Omit<Turn, 'news'>, extra: object = {}, indent = ''): string {
  return decision ? decision.toExactJSON({ ...turn, ...extra }, indent) : writeJson({ ...turn, ...extra }, indent);
}
