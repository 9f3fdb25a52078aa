/** Compiles the condition of a comparison, as a `require` under the declarations of what it may read. */
import { Program } from '../../engine/evaluation/program.ts';
import { HornbookError } from '../../kb/errors.ts';
import { allParts } from '../../kb/expressions.ts';
import { caseVariablesOf } from '../../kb/item-fields.ts';
import { type Assertion, type CompiledKb, type Field, TODAY, type Type } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { labelOf, literalPattern, ownNameOf, sameText } from '../../kb/text.ts';
import { fieldNamed } from '../../kb/types.ts';
import { compileSources } from '../../language/compile.ts';
import { FieldWriter, isWritable } from '../../language/editing/write-declarations.ts';
import { type Diagnostic, isError } from '../../language/syntax/diagnostic.ts';
import { ticked } from '../../util/wording.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { otherSide, type Pair, pairOf, SIDES, type Side } from './difference.ts';
import { definitionOf } from './meaning.ts';
import { inEither, sharedFields } from './shared-inputs.ts';

const FILE = 'condition.rules';
const OPENING = 'require "The condition" ';
const EXAMPLE = 'write a test of the facts, like `loss_date < 2027-01-01`';
const INSTEAD = 'write the test with inputs instead';

export interface ReadCondition {
  /** The inputs, and any rules, that it needs. */
  kb: CompiledKb;
  test: Assertion;
  warnings: string[];
}

/** With no input declared, the checker would take any name for one, so `today` always is. */
const inputsOfEither = (kbs: Pair<CompiledKb>): Field[] => [
  { name: TODAY, type: { kind: 'date' } },
  ...sharedFields(
    pairOf((side) => kbs[side].inputs.filter(({ name }) => name !== TODAY)),
    inEither,
  ).fields,
];

function compiled(text: string, names: readonly Field[]): ReadCondition | Diagnostic {
  const writer = new FieldWriter();
  const inputs = names.filter(({ type }) => isWritable(type)).map((field) => `input ${writer.field(field)}`);
  const { kb, diagnostics } = compileSources([
    { path: 'inputs.rules', text: [...writer.statements, ...inputs, ''].join('\n') },
    { path: FILE, text: `${OPENING}${text}\n` },
  ]);
  if (!kb) return diagnostics.find(isError) as Diagnostic;
  const warnings = diagnostics.flatMap(({ file, message, help }) =>
    file === FILE && !/`require`/.test(message) ? `In the condition, ${message}${help ? `; ${help}` : ''}.` : [],
  );
  return { kb, test: kb.requirements?.[0] as Assertion, warnings };
}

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
  const plain = compiled(text, inputs);
  if ('test' in plain) return plain;
  const faults = [plain];
  for (const side of ['after', 'before'] as const) {
    const kb = kbs[side];
    const variables = caseVariablesOf(kb);
    const others = inputs.filter(({ name }) => ![...kb.inputs, ...variables].some((each) => each.name === name));
    const seen = [...widened(kb.inputs, inputs), ...others];
    const read = compiled(text, [...seen, ...variables]);
    if ('test' in read) return { ...read, kb: { ...kb, inputs: seen }, side };
    faults.push(read);
  }
  return faults.find(({ message }) => !isUnknownName(message)) ?? (faults[1] as Diagnostic);
}

const isUnknownName = (message: string): boolean => /^no .* named/.test(message);

/** Why a condition that reads the variables of one version would not mean the same to the other, if it would not. */
function ambiguityIn({ condition }: Assertion, side: Side, kbs: Pair<CompiledKb>): string | undefined {
  const [own, other] = [side, otherSide(side)].map((each) => new Program(kbs[each])) as [Program, Program];
  const isChanged = (name: string) =>
    own.variables.has(name) !== other.variables.has(name) ||
    (own.variables.has(name) && definitionOf(own, name).key !== definitionOf(other, name).key);
  const { unshared } = sharedFields(pairOf((each) => kbs[each].inputs));
  for (const part of allParts([condition])) {
    if (part.kind === 'variable' && unshared.includes(part.name))
      return `no value of ${ticked(part.name)} suits both versions`;
    if (part.kind === 'call' && own.dependencies.functions.has(part.name))
      return `${ticked(part.name)} is a function of the rules; ${INSTEAD}`;
    const isInBoth = part.kind === 'variable' && own.variables.has(part.name) && other.variables.has(part.name);
    if (isInBoth && [...withDependencies(own, [part.name])].some(isChanged))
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
  if (isAmong(({ variables }) => variables.some((each) => each.list && ownNameOf(each) === unknown)))
    return `${ticked(unknown)} is concluded for each item; ${INSTEAD}`;
  const list =
    isUnknownName(message) &&
    kbs.after.inputs.find(({ type }) => type.kind === 'list' && fieldNamed(type.item, unknown));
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
