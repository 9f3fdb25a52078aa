/** Each engine on a workload, written the way that is quickest for it. */
import { createRequire } from 'node:module';
import { LogicEngine } from 'json-logic-engine';
import { Engine } from 'json-rules-engine';
import { type Facts, outputsOf, sourceOf, type Test, type Workload } from './workloads.ts';

const { ZenDecisionContent, ZenEngine } = createRequire(import.meta.url)(
  process.env.HORNBOOK_BENCH_ZEN || '@gorules/zen-engine',
) as typeof import('@gorules/zen-engine');

/** What ZEN 2 adds. It is a fifth quicker on a short table than as many calls at once. */
type BatchEngine = new (options: {
  loader: { type: 'static'; content: Record<string, object> };
}) => { evaluateBatch(requests: { key: string; context: Facts }[]): Promise<{ data: { result: unknown } }[]> };

type Values = Record<string, unknown>;

export interface Contestant {
  name: string;
  /** An engine that works asynchronously is handed a whole batch. */
  decideAll(batch: Facts[]): Values[] | Promise<Values[]>;
}

function byVariable(layer: Workload['layers'][number]) {
  const variables = [...new Set(layer.map(({ variable }) => variable))];
  return variables.map((name) => [name, layer.filter(({ variable }) => variable === name)] as const);
}

/** What is timed is what ships, so this needs a build. */
export async function hornbook(workload: Workload): Promise<Contestant> {
  const built = (name: string) => import(new URL(`../dist/${name}.js`, import.meta.url).href);
  const [{ compile }, { load }] = await Promise.all([built('index'), built('runtime')]);
  const { kb, diagnostics } = compile(sourceOf(workload));
  if (!kb) throw new Error(diagnostics[0].message);
  const loaded = load(kb.export());
  return { name: 'Hornbook', decideAll: (batch) => batch.map((facts) => loaded.decide(facts).values) };
}

const LOGIC_OPERATORS = { '=': '===', '!=': '!==', '<': '<', '>=': '>=' };

/** A compiled function for each rule, which like Hornbook finds every rule that holds. */
export function jsonLogicByRule({ layers, isTable }: Workload): Contestant {
  const engine = new LogicEngine();
  const rules = layers.flat().map(({ tests, ...conclusion }) => ({
    holds: engine.build({
      and: tests.map(({ name, op, value }) => ({ [LOGIC_OPERATORS[op]]: [{ var: name }, value] })),
    }),
    ...conclusion,
  }));
  function decide(facts: Facts): Values {
    if (isTable) return { matches: rules.filter(({ holds }) => holds(facts)).map(({ value }) => value) };
    const values: Values = layers.length > 1 ? { ...facts } : {};
    for (const { holds, variable, value } of rules)
      if (holds(layers.length > 1 ? values : facts)) values[variable] = value;
    return values;
  }
  return { name: 'json-logic-engine, by rule', decideAll: (batch) => batch.map(decide) };
}

/** Many rules merged into each compiled function. Outside tables it stops at the first that holds, so it would see no conflict. */
export function jsonLogicMerged({ layers, isTable, inputs }: Workload): Contestant {
  const isChained = layers.length > 1;
  const test = ({ name, op, value }: Test) => {
    const read = { var: isChained ? `${name in inputs ? 'facts' : 'before'}.${name}` : name };
    return value === true ? read : { [LOGIC_OPERATORS[op]]: [read, value] };
  };
  const engine = new LogicEngine();
  const [rows = []] = layers;
  if (isTable) {
    // One function for all rows is the quicker up to a point, past which V8 no longer optimises it.
    const blocks = Array.from({ length: Math.ceil(rows.length / 20) }, (_, at) =>
      engine.build(rows.slice(20 * at, 20 * at + 20).map(({ tests }) => ({ and: tests.map(test) }))),
    );
    function matchesOf(facts: Facts): Values {
      const matches: number[] = [];
      blocks.forEach((block, at) => {
        const holds: boolean[] = block(facts);
        for (let row = 0; row < holds.length; row++) if (holds[row]) matches.push(20 * at + row);
      });
      return { matches };
    }
    return { name: 'json-logic-engine, merged', decideAll: (batch) => batch.map(matchesOf) };
  }
  const steps = layers.map((layer) => {
    const branches = byVariable(layer).map(([name, rules]) => [
      name,
      { if: [...rules.flatMap(({ tests, value }) => [{ and: tests.map(test) }, value]), null] },
    ]);
    return engine.build({ eachKey: Object.fromEntries(branches) }) as (data: unknown) => Values;
  });
  const [only] = steps as [(data: unknown) => Values];
  const decide = isChained ? (facts: Facts) => steps.reduce((before, step) => step({ facts, before }), {}) : only;
  return { name: 'json-logic-engine, merged', decideAll: (batch) => batch.map((facts) => decide(facts)) };
}

export function zen({ layers, isTable, inputs }: Workload): Contestant {
  const compared = ({ op, value }: Test) => `${op === '=' ? '==' : op} ${JSON.stringify(value)}`;
  const names = Object.keys(inputs);
  const cellOf = (tests: Test[]) => tests.map((test) => compared(test).replace(/^== /, '')).join(' and ');
  const tableOf = (layer: Workload['layers'][number]) => ({
    type: 'decisionTableNode',
    content: {
      hitPolicy: 'collect',
      inputs: names.map((name) => ({ id: name, name, field: name })),
      outputs: [{ id: 'row', name: 'row', field: 'row' }],
      rules: layer.map(({ tests, value }) => ({
        _id: `${value}`,
        row: `${value}`,
        ...Object.fromEntries(names.map((name) => [name, cellOf(tests.filter((test) => test.name === name))])),
      })),
    },
  });
  const expressionsOf = (layer: Workload['layers'][number]) => ({
    type: 'expressionNode',
    content: {
      expressions: byVariable(layer).map(([key, rules]) => ({
        id: key,
        key,
        value: rules.reduceRight(
          (otherwise, { tests, value }) =>
            `(${tests.map((test) => `${test.name} ${compared(test)}`).join(' and ')}) ? ${value} : (${otherwise})`,
          'null',
        ),
      })),
    },
  });
  const parts = [
    { type: 'inputNode' },
    ...layers.map<object>(isTable ? tableOf : expressionsOf),
    { type: 'outputNode' },
  ];
  const edge = (from: number, to: number) => ({ id: `${from}-${to}`, sourceId: `${from}`, targetId: `${to}` });
  const graph = {
    nodes: parts.map((part, at) => ({ id: `${at}`, name: `${at}`, ...part })),
    edges: [...parts.slice(1).map((_, at) => edge(at, at + 1)), ...layers.slice(1).map((_, at) => edge(0, at + 2))],
  };
  const valuesOf = ({ result }: { result: unknown }) =>
    isTable ? { matches: (result as { row: number }[]).map(({ row }) => row) } : (result as Values);
  if ('evaluateBatch' in ZenEngine.prototype) {
    const engine = new (ZenEngine as unknown as BatchEngine)({ loader: { type: 'static', content: { graph } } });
    const decideAll = async (batch: Facts[]) =>
      (await engine.evaluateBatch(batch.map((context) => ({ key: 'graph', context })))).map(({ data }) =>
        valuesOf(data),
      );
    return { name: 'ZEN 2', decideAll };
  }
  const decision = new ZenEngine().createDecision(new ZenDecisionContent(graph));
  return {
    name: 'ZEN',
    decideAll: (batch) => Promise.all(batch.map((facts) => decision.evaluate(facts).then(valuesOf))),
  };
}

export function jsonRules(workload: Workload): Contestant {
  const OPERATORS = { '=': 'equal', '!=': 'notEqual', '<': 'lessThan', '>=': 'greaterThanInclusive' };
  const { layers, isTable } = workload;
  const engine = new Engine([], { allowUndefinedFacts: true });
  for (const [at, layer] of layers.entries())
    for (const { tests, variable, value } of layer)
      engine.addRule({
        priority: layers.length - at,
        conditions: { all: tests.map(({ name, op, value }) => ({ fact: name, operator: OPERATORS[op], value })) },
        event: { type: variable, params: { value } },
        ...(at < layers.length - 1 && { onSuccess: (_, almanac) => almanac.addRuntimeFact(variable, value) }),
      });
  async function decideAll(batch: Facts[]): Promise<Values[]> {
    const all: Values[] = [];
    for (const facts of batch) {
      const given = (await engine.run(facts)).events.map(({ type, params }) => [type, params?.value]);
      all.push(isTable ? { matches: given.map(([, row]) => row).sort((a, b) => a - b) } : Object.fromEntries(given));
    }
    return all;
  }
  return { name: 'json-rules-engine', decideAll };
}

/** The outputs in one spelling, whether an engine leaves out what has no value or gives null. */
export const answerIn = (workload: Workload, values: Values): string =>
  JSON.stringify(outputsOf(workload).map((name) => values[name] ?? null));
