import { Program } from '../../engine/evaluation/program.ts';
import { RequirementError } from '../../engine/evaluation/requirements.ts';
import { withoutAssumptions } from '../../engine/facts/assumed.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { HornbookError } from '../../kb/errors.ts';
import { entry, type JsonObject } from '../../kb/json.ts';
import { type Assertion, type CompiledKb, type Field, TODAY } from '../../kb/model.ts';
import { printExpression, printName } from '../../kb/print.ts';
import { fieldNamed } from '../../kb/types.ts';
import { compileSources } from '../../language/compile.ts';
import { FieldWriter, isWritable } from '../../language/editing/write-declarations.ts';
import { type Diagnostic, isError } from '../../language/syntax/diagnostic.ts';
import { unlessThrown } from '../../util/catching.ts';
import { ticked } from '../../util/wording.ts';
import { type Pair, SIDES } from './difference.ts';
import { sharedFields } from './shared-inputs.ts';

const FILE = 'condition.rules';
const OPENING = 'require "The condition" ';
const EXAMPLE = 'write a test of the facts, like `loss_date < 2027-01-01`';

function declarationsOf({ before, after }: Pair<CompiledKb>): string {
  const writer = new FieldWriter();
  const { fields } = sharedFields({
    before: withoutAssumptions(before).inputs,
    after: withoutAssumptions(after).inputs,
  });
  // With no input declared, the checker would take any name for one.
  const all: Field[] = [{ name: TODAY, type: { kind: 'date' } }, ...fields.filter(({ name }) => name !== TODAY)];
  const inputs = all.filter(({ type }) => isWritable(type)).map((field) => `input ${writer.field(field)}`);
  return [...writer.statements, ...inputs, ''].join('\n');
}

function faultInWords({ message, help, column, endColumn }: Diagnostic, line: string, kbs: Pair<CompiledKb>): string {
  const marked = line.slice(column - 1, endColumn - 1).replaceAll('`', '');
  const isAmong = (part: 'inputs' | 'variables' | 'functions') =>
    /^no .* named/.test(message) && SIDES.some((side) => kbs[side][part].some(({ name }) => name === marked));
  if (isAmong('variables') || isAmong('functions'))
    return `${ticked(marked)} is part of the rules, which may differ between the versions; test only inputs`;
  if (isAmong('inputs')) return `no value of ${ticked(marked)} suits both versions`;
  const list =
    /^no .* named/.test(message) &&
    kbs.after.inputs.find(({ type }) => type.kind === 'list' && fieldNamed(type.item, marked));
  if (list)
    return `${ticked(marked)} is a field of each item; test it like \`all(item.${printName(marked)} … for item in ${printName(list.name)})\``;
  // Advice on how to write a statement is of no use here.
  const advice = help && !/`(require|input|define) /.test(help) ? `; ${help}` : '';
  return /`require`/.test(message)
    ? `it is not complete; ${EXAMPLE}`
    : message.replace('input or variable', 'input') + advice;
}

/** A test of the facts, which narrows a comparison to the cases that pass it. It is held as a `require`. */
export class Condition {
  /** As the formatter would write it. */
  readonly text: string;
  /** It has only the inputs that the condition reads. */
  readonly program: Program;
  readonly warnings: string[];

  /** Throws a `HornbookError` unless the text is a condition over the inputs of the versions. */
  constructor(written: string, kbs: Pair<CompiledKb>) {
    if (written.trim() === '') throw new HornbookError(`the condition is empty; ${EXAMPLE}`);
    const line = OPENING + written.trim().replace(/\s*[\r\n]\s*/g, ' ');
    const { kb, diagnostics } = compileSources([
      { path: 'inputs.rules', text: declarationsOf(kbs) },
      { path: FILE, text: `${line}\n` },
    ]);
    if (!kb) {
      const fault = faultInWords(diagnostics.find(isError) as Diagnostic, line, kbs);
      throw new HornbookError(`the condition ${ticked(written.trim())} cannot be used: ${fault}`);
    }
    const [{ condition }] = kb.requirements as [Assertion];
    const read = new Program(kb).dependencies.readBy([condition]);
    this.text = printExpression(condition);
    this.program = new Program({ ...kb, inputs: kb.inputs.filter(({ name }) => read.has(name)) });
    this.warnings = diagnostics.flatMap(({ file, message, help }) =>
      file === FILE && !/`require`/.test(message) ? `In the condition, ${message}${help ? `; ${help}` : ''}.` : [],
    );
  }

  /** Undefined while it waits for facts. One that fails is not met. */
  isMetBy(facts: JsonObject): boolean | undefined {
    const values = this.program.kb.inputs.map(({ name, type }) => valueOfFact(type, entry(facts, name)));
    const open = unlessThrown(RequirementError, () => this.program.checkRequirements(values).open);
    return open === undefined ? false : open.length === 0 || undefined;
  }
}
