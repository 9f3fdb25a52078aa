import { pathText } from '../../data/values/names.ts';
import { HornbookError } from '../../kb/errors.ts';
import { ticked } from '../../util/wording.ts';
import { type AnswerOptions, parseNamedFacts, readAnswer } from '../answers/answers.ts';
import type { SavedConsultation } from '../facts/saved-consultation.ts';
import { weighFacts } from '../facts/weigh-facts.ts';
import type { MessageInterpreter } from '../messages/message-interpreter.ts';
import type { ConsultationState } from '../state/consultation-state.ts';
import { rejectionInWords } from '../texts/text-reader.ts';
import { explainCause } from './cause.ts';
import { explainConnection } from './connection.ts';
import type { Inquiry, Insight, Scenario, Solve } from './insight.ts';
import { findPatterns, type SampleCase, samplesIn } from './patterns.ts';
import { explainSteps } from './proof.ts';
import { whatIf } from './what-if.ts';

interface InquiryContext {
  solve: Solve;
  past: (() => Promise<SavedConsultation[]> | SavedConsultation[]) | undefined;
  interpreter: MessageInterpreter;
  answerOptions: AnswerOptions;
  signal: AbortSignal | undefined;
}

async function pastSamples({ namedKb, saved }: ConsultationState, { past }: InquiryContext): Promise<SampleCase[]> {
  const others = ((await past?.()) ?? []).filter(({ id }) => id !== saved.id);
  return [...others, saved].flatMap((each) => {
    // Unconfirmed facts are not counted, and nothing is assumed in their place.
    const sure = each.statements.filter(({ unconfirmed }) => !unconfirmed);
    if (each.kb !== namedKb.id || sure.length === 0) return [];
    const unsure = each.statements.flatMap(({ fact, unconfirmed }) => (unconfirmed ? fact : []));
    const factSet = weighFacts(namedKb, { ...each, statements: sure, skipped: [...each.skipped, ...unsure] });
    return { facts: factSet.factsToDecide(), today: each.today };
  });
}

/** Turns a scenario in free text into facts, using the model. The table of scenarios shows what it found. */
async function resolveScenario(
  scenario: Scenario,
  { namedKb }: ConsultationState,
  { interpreter, answerOptions }: InquiryContext,
): Promise<Scenario> {
  if (typeof scenario.facts !== 'string') return scenario;
  const named = parseNamedFacts(scenario.facts, namedKb.kb.inputs);
  if (named?.every(({ path, written }) => !('problem' in readAnswer(written, path.field, answerOptions))))
    return scenario;
  const checked = await interpreter.texts.check(scenario.facts);
  // With only some of its changes, the scenario would not be the one that its name says.
  const rejected = checked.find((each) => each.is === 'rejected');
  if (rejected) throw new HornbookError(`in ${ticked(scenario.name)}, I cannot take ${rejectionInWords(rejected)}`);
  const stated = checked.filter((each) => each.is === 'stated');
  return stated.length > 0
    ? { ...scenario, facts: Object.fromEntries(stated.map(({ path, value }) => [pathText(path.steps), value])) }
    : scenario;
}

export async function inquire(state: ConsultationState, inquiry: Inquiry, context: InquiryContext): Promise<Insight> {
  const { solve, answerOptions, signal } = context;
  switch (inquiry.kind) {
    case 'how':
      return explainSteps(state);
    case 'connection':
      return explainConnection(state.namedKbs, inquiry.from, inquiry.to);
    case 'cause':
      return explainCause(state, inquiry, solve);
    case 'what-if': {
      const scenarios = [];
      for (const scenario of inquiry.scenarios ?? []) scenarios.push(await resolveScenario(scenario, state, context));
      return whatIf(state, { ...inquiry, scenarios }, solve, answerOptions);
    }
    case 'patterns': {
      const { namedKb, saved } = state;
      const { file, groupBy } = inquiry;
      const rows = file
        ? samplesIn(file, namedKb, { ...answerOptions, groupBy, signal })
        : inquiry.rows?.map((facts) => ({ facts }));
      if (rows) return findPatterns(namedKb, rows, groupBy === undefined ? 'row' : 'case', saved.today);
      return findPatterns(namedKb, await pastSamples(state, context), 'consultation', saved.today);
    }
    default:
      throw new HornbookError('a question is of the kind how, connection, what-if, cause or patterns');
  }
}
