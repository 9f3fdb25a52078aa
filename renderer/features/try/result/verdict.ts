import type { VariableExplanation } from '../../../../src/engine/explain/explanation.ts';
import type { StatusName, Tone } from '../../../kit/controls/Status.tsx';
import type { Decided } from '../../../state/try/answer.ts';

interface Verdict {
  title: string;
  tone: Tone;
  icon: StatusName;
}

export function askedExplanations({ reported, explanation }: Decided): VariableExplanation[] {
  const names = new Set(reported);
  return explanation.variables.filter(({ name }) => names.has(name));
}

export function verdictOf(answer: Decided): Verdict {
  const { message, isHypothesis } = answer;
  if (answer.lacksItem) return { title: 'No such item', tone: 'open', icon: 'open' };
  if (message === 'ERROR') {
    const conflicts = askedExplanations(answer).some(({ status }) => status === 'conflict');
    return { title: conflicts ? 'The rules conflict' : 'Cannot be worked out', tone: 'bad', icon: 'failed' };
  }
  if (message === 'MISSING_VALUES') return { title: 'Still needed', tone: 'open', icon: 'open' };
  // A plain decision is not green: "decided" may well mean "refused".
  if (message === 'PASSED') {
    return isHypothesis
      ? { title: 'Confirmed', tone: 'good', icon: 'met' }
      : { title: 'Decided', tone: 'known', icon: 'decided' };
  }
  return isHypothesis
    ? { title: 'Refuted', tone: 'ruled-out', icon: 'not-met' }
    : { title: 'No value', tone: 'plain', icon: 'none' };
}
