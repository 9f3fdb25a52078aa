import { isOperation, pathOf } from '../../kb/expressions.ts';
import type { Expression, ExpressionOf } from '../../kb/model.ts';
import { constantOf } from '../../kb/values.ts';
import { ticked } from '../../util/wording.ts';
import type { Report } from '../syntax/source-file.ts';
import type { Syntax } from '../syntax/syntax.ts';

/**
 * Refuses `then a = true and b = true`, which would make `b = true` part of the value of `a`. The conclusion is then
 * corrected, so that the same mistake causes no further message.
 */
export function refuseJoinedConclusions(syntax: Syntax, report: Report): void {
  const inputs = new Set(syntax.inputs.map(({ name }) => name.text));
  const givenFields = new Set(syntax.records.flatMap(({ fields }) => fields.map(({ name }) => name.text)));
  for (const part of syntax.blocks.length > 0 ? syntax.spans.keys() : [])
    if (part.kind === 'record') for (const { name } of part.fields) givenFields.add(name);
  const isBare = (part: Expression) => !syntax.bracketed.has(part);
  const joinedIn = (part: Expression): Expression[] =>
    isOperation(part, 'and', 'or') && isBare(part) ? part.args.flatMap(joinedIn) : [part];
  for (const { kind, conclusions } of syntax.rules.filter((rule) => rule.kind === 'rule' || rule.kind === 'default')) {
    for (const conclusion of conclusions) {
      const { value, name } = conclusion;
      if (value.kind !== 'if' && value.kind !== 'operation') continue;
      // An `else` reaches to the end of the line, and takes in whatever was joined on there.
      let lastIf: ExpressionOf<'if'> | undefined;
      for (let part: Expression = value; part.kind === 'if' && isBare(part); part = part.no) lastIf = part;
      const [first = value, ...rest] = joinedIn(lastIf?.no ?? value);
      const others = rest.flatMap((part) => {
        const [subject] = isOperation(part, '=') && isBare(part) ? part.args : [];
        const [item, field, more] = (subject && pathOf(subject, 'local')) ?? [];
        const name = subject?.kind === 'variable' ? subject.name : item && !more && field;
        if (!name) return [];
        // What is given cannot be concluded, so `ok = age > 18 and country = "US"` has only one reading.
        const couldConclude = kind === 'rule' && (item ? !givenFields.has(name) : !inputs.has(name));
        return couldConclude || constantOf(first) !== undefined ? [{ part, name }] : [];
      });
      if (!others[0]) continue;
      report.error({
        code: 'joined-conclusions',
        message: `this reads as a second conclusion, but would become part of the value of ${ticked(name.text)}`,
        help: 'separate conclusions with a comma, or put the whole value in brackets if it is one test',
        span: syntax.spanOf(others[0].part),
      });
      if (lastIf) lastIf.no = first;
      else conclusion.value = first;
      for (const other of others) syntax.unparsedNames.add(other.name);
    }
  }
}
