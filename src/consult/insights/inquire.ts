import { pathText } from '../../data/values/names.ts';
import { HornbookError } from '../../kb/errors.ts';
import { ticked } from '../../util/wording.ts';
import { type AnswerOptions, parseNamedFacts, readAnswer } from '../answers/answers.ts';
import { FactSet } from '../facts/fact-set.ts';
import type { SavedConsultation } from '../facts/saved-consultation.ts';
import type { MessageInterpreter } from '../messages/message-interpreter.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { rejectionInWords } from '../texts/text-reader.ts';
import { explainCause } from './cause.ts';
import { explainConnection } from './connection.ts';
import type { Inquiry, Insight, Scenario, Solve } from './insight.ts';
import { findPatterns, type SampleCase, samplesIn } from './patterns.ts';
import { explainSteps } from './proof.ts';
import { whatIf } from './what-if.ts';

export interface InquiryContext {
  solve: Solve;
  past: (() => Promise<SavedConsultation[]> | SavedConsultation[]) | undefined;
  listener: MessageInterpreter;
  reading: AnswerOptions;
  signal: AbortSignal | undefined;
}

async function pastSamples({ topic, state }: ConsultationState, { past }: InquiryContext): Promise<SampleCase[]> {
  const others = ((await past?.()) ?? []).filter(({ id }) => id !== state.id);
  return [...others, state].flatMap(({ kb, statements, today }) => {
    // Only what a person stood by is counted.
    const sure = statements.filter(({ unconfirmed }) => !unconfirmed);
    return kb === topic.id && sure.length > 0 ? { facts: new FactSet(topic.kb.inputs, sure).facts(), today } : [];
  });
}

/** A model may find the facts in words that name none. The table of scenarios shows what it found. */
async function spelledOut(
  scenario: Scenario,
  { topic }: ConsultationState,
  { listener, reading }: InquiryContext,
): Promise<Scenario> {
  if (typeof scenario.facts !== 'string') return scenario;
  const named = parseNamedFacts(scenario.facts, topic.kb.inputs);
  if (named?.every(({ path, written }) => !('problem' in readAnswer(written, path.field, reading)))) return scenario;
  const checked = await listener.texts.check(scenario.facts);
  // With only some of its changes, the scenario would not be the one that its name says.
  const rejected = checked.find((each) => each.is === 'rejected');
  if (rejected) throw new HornbookError(`in ${ticked(scenario.name)}, I cannot take ${rejectionInWords(rejected)}`);
  const stated = checked.filter((each) => each.is === 'stated');
  return stated.length > 0
    ? { ...scenario, facts: Object.fromEntries(stated.map(({ path, value }) => [pathText(path.steps), value])) }
    : scenario;
}

export async function inquire(dossier: ConsultationState, inquiry: Inquiry, means: InquiryContext): Promise<Insight> {
  const { solve, reading, signal } = means;
  switch (inquiry.kind) {
    case 'how':
      return explainSteps(dossier);
    case 'connection':
      return explainConnection(dossier.topics, inquiry.from, inquiry.to);
    case 'cause':
      return explainCause(dossier, solve);
    case 'what-if': {
      const scenarios = [];
      for (const scenario of inquiry.scenarios ?? []) scenarios.push(await spelledOut(scenario, dossier, means));
      return whatIf(dossier, { ...inquiry, scenarios }, solve, reading);
    }
    case 'patterns': {
      const { topic, state } = dossier;
      const rows = inquiry.file
        ? samplesIn(inquiry.file, topic, { ...reading, signal })
        : inquiry.rows?.map((facts) => ({ facts }));
      return findPatterns(
        topic,
        rows ?? (await pastSamples(dossier, means)),
        rows ? 'row' : 'consultation',
        state.today,
      );
    }
    default:
      throw new HornbookError('a question is of the kind how, connection, what-if, cause or patterns');
  }
}
