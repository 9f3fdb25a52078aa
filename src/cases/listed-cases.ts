import type { FileItem } from '../data/rows/objects.ts';
import { cellText } from '../data/values/cell-text.ts';
import { closestHint, closestName, pathsNamed, pathText } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { type ReadRecord, readRecords } from '../data/values/records.ts';
import { entry, isObject, isRecord, type JsonObject } from '../kb/json.ts';
import { type CompiledKb, type Field, TODAY } from '../kb/model.ts';
import { nearest } from '../kb/text.ts';
import { listed, ticked } from '../util/wording.ts';
import type { Case } from './case.ts';
import { caseFields, TODAY_FIELD, TOLERANCE_FIELD } from './case-fields.ts';

const KEYS = ['name', 'about', 'facts', 'today', 'expect', 'tolerance', 'status', 'missing', 'goal', 'verdict'];
const STATUSES = ['decided', 'undetermined', 'none', 'conflict', 'failed'];
const VERDICT_FIELD: Field = { name: 'verdict', type: { kind: 'text', choices: ['confirmed', 'refuted', 'open'] } };

type Written = Record<string, unknown>;

export const notConcluded = (name: string, expected: readonly Field[]): string =>
  `${ticked(name)} cannot be expected: no rule concludes it${closestHint(expected, name)}`;

export const misspeltAmong = (keys: readonly string[], inputs: readonly Field[]): string[] =>
  keys.flatMap((key) => closestName(inputs, key, true) ?? []);

/** Whether these are cases with `facts` and `expect`, rather than rows with a key for each name. */
export function areListedCases(items: readonly FileItem[], kb: CompiledKb): boolean {
  const keys = ['facts', 'expect'].filter((key) => ![...kb.inputs, ...kb.variables].some(({ name }) => name === key));
  return items.some(({ written }) => isObject(written) && keys.some((key) => Object.hasOwn(written, key)));
}

/** A goal is `name=value`, or a map of one name to its value. */
function goalOf(goal: unknown): string | undefined {
  const [only, second] = isRecord(goal) ? Object.entries(goal) : [];
  if (only && !second) return `${only[0]}=${cellText(only[1]) || 'none'}`;
  return typeof goal === 'string' ? goal : undefined;
}

function readQuestion(written: Written, inputs: Field[], problems: string[]): Pick<Case, 'goal' | 'missing'> {
  const goal = goalOf(written.goal);
  if (written.goal !== undefined && !goal) problems.push('`goal` must be a name, or `name=value`');
  if (written.verdict !== undefined && !goal?.includes('='))
    problems.push('`verdict` needs a hypothesis, like `goal: accepted=true`');
  if (written.missing === undefined) return goal ? { goal } : {};
  const missing = [written.missing ?? []].flat().map((given) => {
    const fact = cellText(given);
    const [path, second] = pathsNamed(inputs, fact).paths;
    if (!path || second) problems.push(`${ticked(fact)} under \`missing\` is not an input${closestHint(inputs, fact)}`);
    return path ? pathText(path.steps) : fact;
  });
  return { ...(goal && { goal }), missing };
}

/** Reads a list of `{ name, facts, expect }`. A mistake affects only the case that it is in. */
export function listedCases(
  items: readonly FileItem[],
  kb: CompiledKb,
  options: ReadingOptions,
): { cases: Case[]; notes: string[] } {
  const { facts: inputs, expected } = caseFields(kb);
  const statuses = expected.map((field): Field => ({ ...field, type: { kind: 'text', choices: STATUSES } }));
  const all = items.map(({ written }) => (isRecord(written) ? written : {}));
  const notes = new Set<string>();
  const onNote = (note: string) => void notes.add(note);
  const readPart = (key: string, fields: Field[]) =>
    readRecords(
      all.map((written) => (isRecord(written[key]) ? written[key] : {})),
      fields,
      options,
      onNote,
    );
  // Concluded variables are offered among the facts so that one given as a fact is refused, not ignored.
  const [factsOf, expectOf, statusOf] = [
    readPart('facts', [...inputs, ...expected]),
    readPart('expect', expected),
    readPart('status', statuses),
  ];
  const settingsOf = readRecords(
    all.map(({ today, tolerance, verdict }) => ({ today, tolerance, verdict })),
    [TODAY_FIELD, TOLERANCE_FIELD, VERDICT_FIELD],
    options,
    onNote,
  );
  const concluded = new Set(expected.map(({ name }) => name));

  const cases = items.map(({ line, written: whole, fault }, at): Case => {
    const written = all[at] ?? {};
    const parts = [factsOf, expectOf, statusOf, settingsOf].map((part) => part[at]);
    const [facts, expect, status, settings] = parts as [ReadRecord, ReadRecord, ReadRecord, ReadRecord];
    const problems = [facts, expect, status, settings].flatMap((part) => part.problems.map(({ message }) => message));
    if (fault || !isRecord(whole)) problems.push(fault ?? 'a case must have a `name`, `facts` and `expect`');
    for (const key of Object.keys(written).filter((other) => !KEYS.includes(other) && other !== 'generated')) {
      const content = written[key];
      const holds = (fields: Field[]) =>
        isRecord(content) && Object.keys(content).some((name) => pathsNamed(fields, name).paths.length > 0);
      // `then:` and `given:` are other tools' words for the same parts.
      const meant =
        written.expect === undefined && holds(expected)
          ? 'expect'
          : written.facts === undefined && holds(inputs) && 'facts';
      const closest = nearest(key, KEYS, true) ?? meant;
      if (pathsNamed([...inputs, ...expected], key).paths.length > 0)
        problems.push(`${ticked(key)} must stand under \`facts\` or \`expect\`; indent it`);
      else if (closest) problems.push(`a case has no ${ticked(key)}; write ${ticked(closest)}`);
      else notes.add(`${ticked(key)} is no part of a case and was ignored`);
    }
    for (const key of ['facts', 'expect', 'status'].filter((part) => !isRecord(written[part] ?? {}))) {
      problems.push(`${ticked(key)} must hold names with values, like \`age: 30\``);
    }
    for (const name of [...expect.ignored, ...status.ignored]) {
      const isInput = pathsNamed(inputs, name).paths.length > 0;
      problems.push(isInput ? `${ticked(name)} cannot be expected: it is an input` : notConcluded(name, expected));
    }
    for (const name of Object.keys(facts.values).filter((key) => concluded.has(key))) {
      problems.push(`${ticked(name)} is concluded by the rules, so it goes under \`expect\`, not \`facts\``);
    }
    const ignoredFactNotes = facts.ignored.map(
      (name) => `${ticked(name)} is not an input and was ignored${closestHint(inputs, name)}`,
    );
    for (const note of ignoredFactNotes) notes.add(note);
    if (Object.values(status.values).includes(null))
      problems.push(`a \`status\` must be ${listed(STATUSES.map(ticked), 'or')}`);

    const { [TODAY]: dated, ...given } = facts.values;
    const { today = dated, tolerance, verdict } = settings.values as JsonObject;
    if (dated && today !== dated) problems.push('`today` is given twice, with different dates');
    return {
      name: cellText(entry(written, 'name')).trim() || `case ${at + 1}`,
      line,
      facts: given,
      ...(typeof today === 'string' && { today }),
      ...(tolerance !== undefined && tolerance !== null && { tolerance }),
      expect: expect.values,
      status: status.values as Case['status'],
      ...readQuestion(written, inputs, problems),
      ...(typeof verdict === 'string' && { verdict: verdict as Case['verdict'] }),
      ...(/^(true|yes)$/i.test(cellText(written.generated)) && { generated: true }),
      ...(ignoredFactNotes.length > 0 && { ignoredFactNotes, misspelt: misspeltAmong(facts.ignored, inputs) }),
      problems,
    };
  });
  return { cases, notes: [...notes] };
}
