import { Program } from '../../engine/evaluation/program.ts';
import { Run } from '../../engine/evaluation/run.ts';
import { withoutAssumptions } from '../../engine/facts/assumed.ts';
import { valueOfFact } from '../../engine/facts/facts.ts';
import { definition } from '../../kb/build-expressions.ts';
import { entry, type JsonObject } from '../../kb/json.ts';
import type { Assertion, CompiledKb } from '../../kb/model.ts';
import { printExpression } from '../../kb/print.ts';
import { withDependencies } from '../encoding/dependents.ts';
import { type Pair, pairOf } from './difference.ts';
import { readCondition } from './read-condition.ts';
import { ownFacts } from './seen-inputs.ts';

/** No name in the rules can be this. */
const NAME = 'the\ncondition';

/** A test of the facts, which narrows a comparison to the cases that pass it. */
export class Condition {
  /** As the formatter would write it. */
  readonly text: string;
  /** Those that it reads, directly or through variables. */
  readonly inputs: string[];
  readonly warnings: string[];
  readonly test: Assertion;
  /** The rules that it reads, and itself as one more variable. */
  readonly program: Program;

  /** Throws a `HornbookError` unless the text is a condition that means the same to both versions. */
  constructor(written: string, kbs: Pair<CompiledKb>) {
    const { kb, test, warnings } = readCondition(
      written,
      pairOf((side) => withoutAssumptions(kbs[side])),
    );
    this.test = test;
    this.program = new Program({
      ...kb,
      requirements: undefined,
      variables: [...kb.variables, { name: NAME, type: { kind: 'boolean' }, output: true }],
      rules: [...kb.rules, definition(NAME, NAME, test.condition, { sources: [], place: test.place })],
    });
    this.text = printExpression(test.condition);
    this.inputs = [...withDependencies(this.program, [NAME])].filter((name) => !this.program.variables.has(name));
    this.warnings = warnings;
  }

  /** Undefined while it waits for facts. One that fails is not met. */
  isMetBy(facts: JsonObject): boolean | undefined {
    const { inputs } = this.program.kb;
    const read = ownFacts(
      inputs.filter(({ name }) => this.inputs.includes(name)),
      facts,
    );
    const values = inputs.map(({ name, type }) => valueOfFact(type, entry(read, name)));
    const { status, value } = new Run(this.program, values, NAME).settlementOf(NAME);
    return status === 'undetermined' ? undefined : value === true;
  }
}
