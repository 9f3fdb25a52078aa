import { Blocks, type LinkedBlock } from '../../kb/blocks.ts';
import { ensuresOf, isEnsure } from '../../kb/ensures.ts';
import { caseVariablesOf, itemVariablesOf } from '../../kb/item-fields.ts';
import { type CompiledKb, type Described, type Expression, type Field, type Formula, TODAY } from '../../kb/model.ts';
import { printExpression, printFilterAndOrder, printName, printText } from '../../kb/print.ts';
import { ownNameOf } from '../../kb/text.ts';
import { FieldWriter } from '../../language/editing/write-declarations.ts';
import { groupAdjacent } from '../../util/collections.ts';
import { titled, withClauses } from './write-clauses.ts';
import { ruleStatements, type Statement, type TableToWrite } from './write-statements.ts';

/** Rules to be written out as text. Their `place` is ignored. */
export interface RulesToWrite extends Omit<CompiledKb, 'format' | 'version' | 'tables'> {
  tables: TableToWrite[];
}

/** For a generated rule, which has no sources and no place in a file. */
export const NO_SOURCE: Described = { sources: [], place: { line: 1, column: 1 } };

const assertionText = (word: string, assertion: Described, condition: Expression): string =>
  withClauses(`${word} ${printText(assertion.title ?? '')} ${printExpression(condition)}`, assertion);

function formulaText(formula: Formula, fields: FieldWriter): string {
  const { name, parameters, body, title } = formula;
  const given = parameters.map(
    (parameter) => `${printName(parameter.name)}: ${fields.type(parameter.type, parameter.name)}`,
  );
  const opening = `define ${printName(name)}(${given.join(', ')}) = ${printExpression(body)}`;
  return withClauses(opening, { ...formula, label: title });
}

/** Declares the outputs of each list's items at the top of the first block that goes through it. */
function withItemOutputs(statements: Statement[], outline: RulesToWrite, blocks: Blocks, fields: FieldWriter) {
  const all = [...statements];
  for (const [list, variables] of itemVariablesOf(outline)) {
    const isOverList = ({ itemList }: LinkedBlock) => itemList.name === list;
    const at = all.findIndex(({ block }) => block?.chain.some(isOverList));
    const block = (all[at]?.block?.chain ?? blocks.all).find(isOverList) as LinkedBlock;
    const outputs = variables.flatMap((variable) => {
      if (!variable.output) return [];
      const text = `output ${printName(block.item)}.${fields.field({ ...variable, name: ownNameOf(variable) })}`;
      return { text, names: [variable.name], block };
    });
    all.splice(at < 0 ? all.length : at, 0, ...outputs);
  }
  return all;
}

/** Lines that each keep the names of their statement. Neighbours from one block go under one `for each`. */
function linesOf(statements: readonly Statement[], depth = 0): Statement[] {
  const blockOf = ({ block }: Statement) => block?.chain[depth];
  const split = ({ text, names }: Statement) => text.split('\n').map((line) => ({ text: line, names }));
  const runs = groupAdjacent(statements, (each, before) => !!blockOf(each) && blockOf(each) === blockOf(before));
  const pieces = runs.map((run) => {
    const block = blockOf(run[0]);
    if (!block) return split(run[0]);
    const opening = `for each ${printName(block.item)} in ${printExpression(block.list)}${printFilterAndOrder(block)}`;
    const heading = { text: withClauses(opening, { ...block, label: block.title }), names: [] };
    const body = linesOf(run, depth + 1).map((line) => ({ ...line, text: line.text && `  ${line.text}` }));
    return [...split(heading), ...body];
  });
  return pieces.flatMap((lines, at) => {
    const isCompact = at === 0 || (lines.length === 1 && pieces[at - 1]?.length === 1);
    return isCompact ? lines : [{ text: '', names: [] }, ...lines];
  });
}

/** The rules as text, leaving undeclared types to be inferred. `namesAt` gives the names that a line's statement defines. */
export function writeRules(outline: RulesToWrite, declares = { inputs: true, outputs: true }) {
  const { name, title, about, asOf, inputs, functions, requirements = [], rules, tables } = outline;
  const [fields, blocks] = [new FieldWriter(), new Blocks(outline.blocks)];
  const declared = (role: string, all: Field[]) =>
    all.map((field) => ({ text: `${role} ${fields.field(field)}`, names: [field.name] }));
  const needsDeclaring = ({ name, label, ask, about, assume }: Field) =>
    name !== TODAY || label || ask || about || assume;
  const concluding = ruleStatements(rules, tables, blocks, fields);
  const parts: Statement[][] = [
    declared('input', declares.inputs ? inputs.filter(needsDeclaring) : []),
    declared('output', declares.outputs ? caseVariablesOf(outline).filter(({ output }) => output) : []),
    requirements.map((each) => ({ text: assertionText('require', each, each.condition), names: [] })),
    functions.flatMap((each) => (isEnsure(each) ? [] : { text: formulaText(each, fields), names: [each.name] })),
    declares.outputs ? withItemOutputs(concluding, outline, blocks, fields) : concluding,
    ensuresOf(outline).map((each) => ({ text: assertionText('ensure', each, each.body), names: [each.name] })),
  ];
  const heading =
    name === undefined ? [] : [withClauses(titled(`knowledge base ${printName(name)}`, title), { asOf, about })];
  const preamble = [...heading, ...fields.statements].map((text): Statement => ({ text, names: [] }));
  const lines = [preamble, ...parts]
    .filter((statements) => statements.length > 0)
    .flatMap((statements, at) => [...(at > 0 ? [{ text: '', names: [] }] : []), ...linesOf(statements)]);
  return {
    text: `${lines.map(({ text }) => text).join('\n')}\n`,
    namesAt: (line: number): string[] => lines[line - 1]?.names ?? [],
  };
}
