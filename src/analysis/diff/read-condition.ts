/** Reads the condition of a comparison, and says what is wrong with one that does not suit both versions. */
import { Program } from '../../engine/evaluation/program.ts';
import { HornbookError } from '../../kb/errors.ts';
import { allParts } from '../../kb/expressions.ts';
import { caseVariablesOf, withItemFields } from '../../kb/item-fields.ts';
import { type Assertion, type CompiledKb, type Field, TODAY, type Type, type Variable } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { labelOf, literalPattern, ownNameOf, sameText } from '../../kb/text.ts';
import { fieldNamed } from '../../kb/types.ts';
import type { Diagnostic } from '../../language/syntax/diagnostic.ts';
import { memoize } from '../../util/cache.ts';
import { ticked } from '../../util/wording.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { compileCondition, type ReadCondition } from '../groups/compile-condition.ts';
import { type Pair, pairOf, SIDES, type Side } from './difference.ts';
import { definitionOf } from './meaning.ts';
import { inEither, sharedFields } from './shared-inputs.ts';

const EXAMPLE = 'write a test of the facts, like `loss_date < 2027-01-01`';
const INSTEAD = 'write the test with inputs instead';

/** With no input declared, the checker would take any name for one, so `today` always is. */
const inputsOfEither = (kbs: Pair<CompiledKb>): Field[] => [
  { name: TODAY, type: { kind: 'date' } },
  ...sharedFields(
    pairOf((side) => kbs[side].inputs.filter(({ name }) => name !== TODAY)),
    inEither,
  ).fields,
];

/** The wider type without the fields that only the other version declares, which this one may conclude. */
function withOwnFields(own: Type, wide: Type | undefined): Type {
  if (own.kind === 'list' && wide?.kind === 'list') return { ...wide, item: withOwnFields(own.item, wide.item) };
  if (own.kind !== 'record' || wide?.kind !== 'record') return wide ?? own;
  return { ...wide, fields: widened(own.fields, wide.fields) };
}

const widened = (own: readonly Field[], wide: readonly Field[]): Field[] =>
  own.map((field) => ({
    ...field,
    type: withOwnFields(field.type, wide.find(({ name }) => name === field.name)?.type),
  }));

/** The condition over the inputs alone, or else over the inputs and variables of one version. */
function compiledFor(text: string, kbs: Pair<CompiledKb>): (ReadCondition & { side?: Side }) | Diagnostic {
  const inputs = inputsOfEither(kbs);
  const plain = compileCondition(text, inputs);
  if ('test' in plain) return plain;
  const faults = [plain];
  for (const side of ['after', 'before'] as const) {
    const kb = kbs[side];
    const variables = caseVariablesOf(kb);
    const others = inputs.filter(({ name }) => ![...kb.inputs, ...variables].some((each) => each.name === name));
    const seen = [...widened(kb.inputs, inputs), ...others];
    let read = compileCondition(text, [...seen, ...variables]);
    // With their concluded fields, items are of another type than a variable that holds one, so those come second.
    if (!('test' in read) && kb.blocks) read = compileCondition(text, withItemFields({ ...kb, inputs: seen }));
    if ('test' in read) return { ...read, kb: { ...kb, inputs: seen }, side };
    faults.push(read);
  }
  return faults.find(({ message }) => !isUnknownName(message)) ?? (faults[1] as Diagnostic);
}

const isUnknownName = (message: string): boolean => /^no .* named/.test(message);

/** Tells whether both versions have a variable, and the rules behind it differ. A condition cannot then read it. */
export function ambiguousIn({ before, after }: Pair<Program>): (variable: string) => boolean {
  const isChanged = memoize(
    (name) =>
      before.variables.has(name) !== after.variables.has(name) ||
      (after.variables.has(name) && definitionOf(before, name).key !== definitionOf(after, name).key),
  );
  return memoize(
    (name) =>
      before.variables.has(name) && after.variables.has(name) && [...withDependencies(after, [name])].some(isChanged),
  );
}

/** Why a condition that reads the variables of one version would not mean the same to the other, if it would not. */
function ambiguityIn({ condition }: Assertion, side: Side, kbs: Pair<CompiledKb>): string | undefined {
  const programs = pairOf((each) => new Program(kbs[each]));
  const [own, isAmbiguous] = [programs[side], ambiguousIn(programs)];
  const { unshared } = sharedFields(pairOf((each) => kbs[each].inputs));
  for (const part of allParts([condition])) {
    if (part.kind === 'variable' && unshared.includes(part.name))
      return `no value of ${ticked(part.name)} suits both versions`;
    if (part.kind === 'call' && own.dependencies.functions.has(part.name))
      return `${ticked(part.name)} is a function of the rules; ${INSTEAD}`;
    if (part.kind !== 'variable' && part.kind !== 'field') continue;
    const isRead = (each: Variable) => !each.list === (part.kind === 'variable') && ownNameOf(each) === part.name;
    if (own.kb.variables.some((each) => isRead(each) && isAmbiguous(each.name)))
      return `the rules behind ${ticked(part.name)} differ between the versions; ${INSTEAD}`;
  }
  return undefined;
}

/** The text with the name of each input or variable in the place of its label, which may stand in backticks. */
function withNames(text: string, kbs: Pair<CompiledKb>): string {
  const fields = SIDES.flatMap((side) => [...kbs[side].inputs, ...caseVariablesOf(kbs[side])]);
  const labels = fields.map(labelOf).sort((a, b) => b.length - a.length);
  const pattern = `"[^"]*"|\`?(?<![\\p{L}\\p{N}_.])(${labels.map(literalPattern).join('|')})(?![\\p{L}\\p{N}_])\`?`;
  return text.replace(new RegExp(pattern, 'giu'), (whole, label?: string) => {
    const field = label && fields.find((each) => sameText(labelOf(each), label));
    return field ? printName(field.name) : whole;
  });
}

function faultInWords({ message, help }: Diagnostic, text: string, kbs: Pair<CompiledKb>): string {
  const unknown = /(?:named|no field) `+(.+?)`/.exec(message)?.[1] ?? '';
  const named = withNames(text, kbs);
  if (named !== text && 'test' in compiledFor(named, kbs))
    return `it needs names rather than labels; write ${named.includes('`') ? named : ticked(named)}`;
  const isAmong = (test: (kb: CompiledKb) => boolean) => SIDES.some((side) => test(kbs[side]));
  if (isAmong(({ functions }) => functions.some(({ name }) => name === unknown)))
    return `${ticked(unknown)} is a function of the rules; ${INSTEAD}`;
  const list =
    isUnknownName(message) &&
    withItemFields(kbs.after).find(({ type }) => type.kind === 'list' && fieldNamed(type.item, unknown));
  if (list)
    return `${ticked(unknown)} is a field of each item; test it like \`all(item.${printName(unknown)} … for item in ${printName(list.name)})\``;
  // Advice on how to write a statement is of no use here.
  const advice = help && !/`(require|input|define) /.test(help) ? `; ${help}` : '';
  return /`require`/.test(message) ? `it is not complete; ${EXAMPLE}` : message + advice;
}

/** Throws a `HornbookError` that says what to write instead. */
export function readCondition(written: string, kbs: Pair<CompiledKb>): ReadCondition {
  const text = written.trim().replace(/\s*[\r\n]\s*/g, ' ');
  if (text === '') throw new HornbookError(`the condition is empty; ${EXAMPLE}`);
  const read = compiledFor(text, kbs);
  const fault = 'test' in read ? read.side && ambiguityIn(read.test, read.side, kbs) : faultInWords(read, text, kbs);
  if (fault || !('test' in read))
    throw new HornbookError(`the condition ${ticked(written.trim())} cannot be used: ${fault}`);
  return read;
}
