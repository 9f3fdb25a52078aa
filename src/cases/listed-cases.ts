import type { FileItem } from '../data/rows/objects.ts';
import { cellText } from '../data/values/cell-text.ts';
import { closestHint, closestName, pathsNamed, pathText } from '../data/values/names.ts';
import type { ReadingOptions } from '../data/values/options.ts';
import { type ReadRecord, readRecords } from '../data/values/records.ts';
import { hasBadPosition, NO_SUCH_POSITION } from '../engine/facts/fact-paths.ts';
import { entry, isObject, isRecord, type JsonObject } from '../kb/json.ts';
import { type CompiledKb, type Field, TODAY, type Type } from '../kb/model.ts';
import { nearest } from '../kb/text.ts';
import { listed, ticked } from '../util/wording.ts';
import type { Case } from './case.ts';
import { caseFields, REFUSED_FIELD, TODAY_FIELD, TOLERANCE_FIELD, withUnreadAsUnknown } from './case-fields.ts';
import { withRefusal } from './expected-refusal.ts';
import { itemPathsOf } from './item-paths.ts';
import { flatExpectations } from './nested-expectations.ts';

const KEYS = ['name', 'about', 'facts', 'today', 'expect', 'tolerance', 'status', 'missing', 'goal', 'verdict'];
const JUDGED = ['expect', 'status', 'missing', 'verdict'];
const STATUSES = ['decided', 'undetermined', 'none', 'conflict', 'failed'];
const STATUS: Type = { kind: 'text', choices: STATUSES };
const VERDICT_FIELD: Field = { name: 'verdict', type: { kind: 'text', choices: ['confirmed', 'refuted', 'open'] } };

type Written = Record<string, unknown>;

/** Why a name that is neither a variable nor the path of a concluded field cannot be expected. */
export function notConcluded(name: string, kb: CompiledKb): string {
  const items = itemPathsOf(kb);
  const refusal = `${ticked(name)} cannot be expected`;
  if (pathsNamed(caseFields(kb).facts, name).paths.length > 0) return `${refusal}: it is an input`;
  if (hasBadPosition(items.fields, name)) return `${ticked(name)} ${NO_SUCH_POSITION}`;
  const position = /\[[1-9]\d*\](?!.*\[)/.exec(name)?.[0] ?? '[1]';
  const paths = items.variables.map((variable) =>
    variable.name.replace(/\[\](?!.*\[)/, position).replaceAll('[]', '[1]'),
  );
  return `${refusal}: no rule concludes it${closestHint(caseFields(kb, paths).expected, name)}`;
}

const concludedAsFact = (name: string): string =>
  `${ticked(name)} is concluded by the rules, so it goes under \`expect\`, not \`facts\``;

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
  options: ReadingOptions & { isHandWritten?: boolean },
): { cases: Case[]; notes: string[] } {
  const { facts: inputs, expected } = caseFields(kb);
  const itemPaths = itemPathsOf(kb);
  const keys = kb.requirements ? [...KEYS, REFUSED_FIELD.name] : KEYS;
  const all = items.map(({ written }) => (isRecord(written) ? written : {}));
  const notes = new Set<string>();
  const onNote = (note: string) => void notes.add(note);
  const partOf = (key: string) => all.map((written) => (isRecord(written[key]) ? written[key] : {}));
  // Concluded variables are offered among the facts so that one given as a fact is refused, not ignored.
  const factsOf = readRecords(partOf('facts'), [...inputs, ...expected], options, onNote);

  function readJudged(part: 'expect' | 'status'): ReadRecord[] {
    const flat = partOf(part).map((given, at) => flatExpectations(given, part, factsOf[at]?.values ?? {}, itemPaths));
    const names = [...new Set(flat.flatMap(({ written }) => Object.keys(written)))];
    const fields = caseFields(kb, names).expected;
    // A list that is unknown has one outcome for all its items.
    const lists = names.filter((name) => itemPaths.isList(name) && !fields.some((field) => field.name === name));
    const statuses = [...fields, ...lists.map((name) => ({ name }))].map(
      (field): Field => ({ ...field, type: STATUS }),
    );
    const written = flat.map((each) => each.written);
    return readRecords(written, part === 'expect' ? fields : statuses, options, onNote).map((read, at) => {
      const problems = flat[at]?.problems.map((message) => ({ column: '', value: '', message })) ?? [];
      return { ...read, problems: [...problems, ...read.problems] };
    });
  }

  const [expectOf, statusOf] = [readJudged('expect'), readJudged('status')];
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
    // Without a `require`, a `refused` beside other expectations is somebody's own remark.
    const readsRefusal = !!kb.requirements || JUDGED.every((key) => written[key] === undefined);
    const isKnown = (key: string) => KEYS.includes(key) || key === 'generated' || (readsRefusal && key === 'refused');
    for (const key of Object.keys(written).filter((other) => !isKnown(other))) {
      const content = written[key];
      const holds = (fields: Field[]) =>
        isRecord(content) && Object.keys(content).some((name) => pathsNamed(fields, name).paths.length > 0);
      const holdsItemPath = isRecord(content) && Object.keys(content).some((name) => itemPaths.named(name));
      // `then:` and `given:` are other tools' words for the same parts.
      const meant =
        written.expect === undefined && (holds(expected) || holdsItemPath)
          ? 'expect'
          : written.facts === undefined && holds(inputs) && 'facts';
      const closest = nearest(key, keys, true) ?? meant;
      if (pathsNamed([...inputs, ...expected], key).paths.length > 0 || itemPaths.named(key))
        problems.push(`${ticked(key)} must stand under \`facts\` or \`expect\`; indent it`);
      else if (closest) problems.push(`a case has no ${ticked(key)}; write ${ticked(closest)}`);
      else notes.add(`${ticked(key)} is no part of a case and was ignored`);
    }
    for (const key of ['facts', 'expect', 'status'].filter((part) => !isRecord(written[part] ?? {}))) {
      problems.push(`${ticked(key)} must hold names with values, like \`age: 30\``);
    }
    for (const name of [...expect.ignored, ...status.ignored]) problems.push(notConcluded(name, kb));
    const misplaced = Object.keys(facts.values).filter((key) => concluded.has(key));
    problems.push(...[...misplaced, ...facts.ignored.filter((key) => itemPaths.named(key))].map(concludedAsFact));
    const ignoredFactNotes = facts.ignored.map(
      (name) => `${ticked(name)} is not an input and was ignored${closestHint(inputs, name)}`,
    );
    for (const note of ignoredFactNotes) notes.add(note);
    if (Object.values(status.values).includes(null))
      problems.push(`a \`status\` must be ${listed(STATUSES.map(ticked), 'or')}`);

    const { [TODAY]: dated, ...given } = facts.values;
    const { today = dated, tolerance, verdict } = settings.values as JsonObject;
    if (dated && today !== dated) problems.push('`today` is given twice, with different dates');
    const testCase: Case = {
      name: cellText(entry(written, 'name')).trim() || `case ${at + 1}`,
      line,
      facts: withUnreadAsUnknown(given, facts.problems, inputs),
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
    return readsRefusal ? withRefusal(testCase, written.refused, kb) : testCase;
  });
  return { cases, notes: [...notes] };
}
