/** Warns of an `as of`, a `because` or an `assume` that will not do what it seems to. */
import { readComparison } from '../../kb/comparisons.ts';
import { compareMoments, isMoment } from '../../kb/dates.ts';
import { allParts, isOperation, valuesInMessage } from '../../kb/expressions.ts';
import { equal } from '../../kb/logic.ts';
import type { Expression, Field, Rule, Table } from '../../kb/model.ts';
import { compareNumbers, isNum } from '../../kb/numbers.ts';
import { NAME_PATTERN, printExpression } from '../../kb/print.ts';
import { fieldNamed } from '../../kb/types.ts';
import { constantOf, type Value } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import { type Report, type Span, textOf } from '../syntax/source-file.ts';
import type { ParsedProject } from './assemble.ts';
import { passes } from './exhaustive.ts';
import { scopeIn } from './scopes.ts';
import type { Types } from './type-check.ts';

const PATH = `${NAME_PATTERN}(?:\\.${NAME_PATTERN})*`;
const IN_MESSAGE = new RegExp(`\\{\\{\\s*(${PATH})\\s*\\}\\}|${PATH}`, 'gu');

/** A plain word may well be meant as one, so only a field, a name with an underscore or one in double braces counts. */
function warnOfUnfilled(part: Rule | Table, quoted: Span, project: ParsedProject, types: Types, report: Report): void {
  const filled = valuesInMessage(part).map((value) => project.syntax.spanOf(value));
  const items = scopeIn(project.dependencies.blocks.of(part)).map(({ name }) => name);
  for (const { 0: written, 1: braced, index } of textOf(quoted).matchAll(IN_MESSAGE)) {
    const span = { ...quoted, from: quoted.from + index, to: quoted.from + index + written.length };
    const path = braced ?? written;
    const [name = '', field] = path.split('.');
    const type = types.variables.get(name);
    const isName = items.includes(name)
      ? /^\P{Lu}/u.test(field ?? '')
      : type && (field ? fieldNamed(type, field) : braced || name.includes('_'));
    if (!isName || filled.some(({ from, to }) => from <= span.from && span.from < to)) continue;
    const message = `${ticked(written)} will be shown as it stands, and not as its value`;
    const meant = `{${path}}`;
    report.warn({ code: 'unfilled-name', message, help: `write ${ticked(meant)}`, replacements: [meant], span });
  }
}

function orderOf(a: Value, b: Value): number | undefined {
  if (isNum(a) && isNum(b)) return compareNumbers(a, b);
  return isMoment(a) && isMoment(b) ? compareMoments(a, b) : undefined;
}

/** What a test comes to when all that is known is the value of `subject`. Undefined if that does not settle it. */
function truthWith(test: Expression, isSubject: (part: Expression) => boolean, value: Value): boolean | undefined {
  const { subject, positive, op, values, isNegated } = readComparison(test);
  const [each] = positive.kind === 'call' && positive.name === 'all' ? positive.args : [];
  let truth: boolean | undefined;
  if (isOperation(positive, 'and', 'or')) {
    const parts = positive.args.map((part) => truthWith(part, isSubject, value));
    const decisive = positive.op === 'or';
    truth = parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
  } else if (each?.kind === 'each') {
    truth = !each.where && truthWith(each.value, isSubject, value) === false ? false : undefined;
  } else if (isSubject(subject) && (op === 'in' || op === 'holds')) {
    truth = values.some((other) => equal(value, other, 'exact' in positive ? positive.exact : undefined) === true);
  } else if (isSubject(subject)) {
    // Ordering none fails, and that refuses the facts too.
    if (value === null) return false;
    const limits = values.map((limit) => orderOf(limit, value));
    truth = limits.every((limit) => limit !== undefined) ? passes(0, op, limits) : undefined;
  }
  return truth === undefined ? undefined : truth !== isNegated;
}

function warnOfRefusedAssumptions({ syntax, assembly }: ParsedProject, types: Types, report: Report): void {
  const fieldAt = (part: Expression): Field | undefined => {
    if (part.kind === 'variable') return assembly.inputs.find(({ name }) => name === part.name);
    return part.kind === 'field' ? fieldNamed(types.expressions.get(part.of), part.name) : undefined;
  };
  for (const { condition, title } of assembly.requirements)
    for (const read of allParts([condition])) {
      const { name, assume } = fieldAt(read) ?? {};
      const value = assume && constantOf(assume);
      const isSubject = (part: Expression) => printExpression(part) === printExpression(read);
      if (!assume || value === undefined || truthWith(condition, isSubject, value) !== false) continue;
      const message = `this breaks “${title}”, so facts without ${ticked(name ?? '')} are always refused`;
      const help = 'assume a value that meets the `require`, or remove the `assume` so that the fact is asked for';
      report.warn({ code: 'assumption-refused', message, help, span: syntax.spanOf(assume) });
    }
}

export function warnOfClauses(project: ParsedProject, types: Types, report: Report): void {
  const { syntax, assembly } = project;
  if (assembly.asOf && !assembly.rules.some(({ inForce }) => inForce)) {
    const help =
      'date a rule with `in force from 2027-01-01`, or a `define` with `from 2027-01-01: 1200`; otherwise remove this line';
    const message = 'nothing changes by date, so `as of` decides nothing';
    report.warn({ code: 'nothing-dated', message, help, span: syntax.spanOf(assembly.asOf) });
  }
  for (const rule of assembly.rules) {
    const quoted = rule.because && assembly.written.get(rule)?.notes.becauseAt;
    if (quoted) warnOfUnfilled(rule, quoted, project, types, report);
  }
  for (const [at, table] of assembly.tables.entries()) {
    const quoted = syntax.tables[at]?.notes.becauseAt;
    if (quoted) warnOfUnfilled(table, quoted, project, types, report);
  }
  warnOfRefusedAssumptions(project, types, report);
}
