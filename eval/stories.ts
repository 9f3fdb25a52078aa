// Scores the facts that a model takes from stories and the decisions that follow, beside the model's own decisions.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { readAnswer } from '../src/consult/answers/answers.ts';
import { Consultation } from '../src/consult/consultation.ts';
import { isPresenceMarker, isSameValue, splitIntoFacts } from '../src/consult/facts/fact-set.ts';
import { type NamedKb, toNamedKb } from '../src/consult/facts/named-kb.ts';
import { closedObject } from '../src/consult/prompts/ask-model.ts';
import type { Decision } from '../src/engine/decision.ts';
import { typeInWords } from '../src/engine/explain/read-back.ts';
import { findFact } from '../src/engine/facts/fact-paths.ts';
import { HornbookError } from '../src/kb/errors.ts';
import { isObject, type Json, type JsonObject, writeJson } from '../src/kb/json.ts';
import type { CompiledKb, Field, Type } from '../src/kb/model.ts';
import { labelOf } from '../src/kb/text.ts';
import { compileSources } from '../src/language/compile.ts';
import type { Model } from '../src/llm/model.ts';
import { tryParseJson } from '../src/util/try-parse-json.ts';

export interface Story {
  id: string;
  sample: string;
  text: string;
  facts: JsonObject;
}

/** By output. `open` is no answer where there is one; an answer where the story allows none is wrong. */
type Verdicts = Record<'right' | 'wrong' | 'open', number>;

export interface StoryScore {
  id: string;
  /** `rejected` never reached the engine. The other four are counted after the checks, and before anyone confirms. */
  facts: Record<'right' | 'wrong' | 'invented' | 'missed' | 'rejected', number>;
  engine: Verdicts;
  alone: Verdicts;
  misses: string[];
}

const read = (path: string): string => readFileSync(new URL(path, import.meta.url), 'utf8');

export const stories = (): Story[] => parse(read('stories.yaml'));

const OPEN = Symbol('open');
type Said = Json | typeof OPEN;

/** A flag that is not raised and a "no" are one answer to whoever asked. */
const plainly = (said: Said, type: Type): Said => (said === null && type.kind === 'boolean' ? false : said);

const saidBy = ({ values, outcomes }: Decision, name: string): Said =>
  outcomes[name]?.status === 'undetermined' ? OPEN : (values[name] ?? null);

async function answersAlone(
  { sample, text }: Story,
  outputs: readonly Field[],
  model: Model,
): Promise<(output: Field) => Said> {
  const instructions = [
    'Decide the case in the text by this policy.',
    `<policy>\n${read(`../samples/${sample}/policy.md`)}</policy>`,
    'Work it out briefly under "reasoning". Then give each of these, or "unknown" if it depends on something that the text does not settle:',
    outputs.map((output) => `- ${output.name} (${typeInWords(output.type)}): ${labelOf(output)}`).join('\n'),
  ].join('\n\n');
  const keys = ['reasoning', ...outputs.map(({ name }) => name)];
  const schema = closedObject(Object.fromEntries(keys.map((key) => [key, { type: 'string' }])));
  const turns = [{ role: 'user' as const, text: `<text>\n${text}\n</text>` }];
  const reply = await model
    .complete({ instructions, turns, format: { name: 'decision', schema }, maxTokens: 800 })
    .catch((error) => {
      if (!(error instanceof HornbookError)) throw error;
      console.error(`  ${error.message}`);
    });
  const answers = tryParseJson(reply?.text ?? '');
  return ({ name, type }) => {
    const answer = readAnswer(String((isObject(answers) && answers[name]) || ''), { type }, { decimal: 'point' });
    return 'value' in answer ? answer.value : OPEN;
  };
}

function scoreFacts(story: Story, { kb }: NamedKb, taken: { fact: string; value: Json }[], misses: string[]) {
  const stated = kb.inputs
    .flatMap(({ name, type }) => splitIntoFacts([name], type, story.facts[name]))
    .filter((each) => !isPresenceMarker(each));
  const counts = { right: 0, wrong: 0, invented: 0, missed: 0 };
  for (const fact of new Set([...stated, ...taken].map((each) => each.fact))) {
    const [wanted, got] = [stated, taken].map((all) => all.find((each) => each.fact === fact)?.value);
    const type = findFact(kb.inputs, fact)?.field.type as Type;
    const verdict =
      got === undefined
        ? 'missed'
        : wanted === undefined
          ? 'invented'
          : isSameValue(type, wanted, got)
            ? 'right'
            : 'wrong';
    counts[verdict]++;
    if (verdict !== 'right') misses.push(`${fact} ${verdict}${got === undefined ? '' : `: ${writeJson(got)}`}`);
  }
  return counts;
}

export async function scoreStory(story: Story, model: Model): Promise<StoryScore> {
  const { sample, id } = story;
  const namedKb = toNamedKb(
    compileSources([{ path: sample, text: read(`../samples/${sample}/${sample}.rules`) }]).kb as CompiledKb,
    sample,
  );
  const unsolved = () => Promise.reject(new Error('no story asks a question'));
  const { facts, decision, news } = await new Consultation([namedKb], unsolved, { model }).read(story.text);
  const misses = news.flatMap(({ kind, text }) => (kind === 'notice' ? text : []));
  const rejected = misses.filter((text) => text.startsWith('Not taken')).length;
  const counts = scoreFacts(
    story,
    namedKb,
    facts.filter((each) => !isPresenceMarker(each)),
    misses,
  );

  const outputs = namedKb.kb.variables.filter(({ output }) => output);
  const truth = namedKb.engine.decide(story.facts);
  function judged(who: string, say: (output: Field) => Said): Verdicts {
    const verdicts = { right: 0, wrong: 0, open: 0 };
    for (const output of outputs) {
      const [wanted, got] = [plainly(saidBy(truth, output.name), output.type), plainly(say(output), output.type)];
      const verdict = got === wanted ? 'right' : got === OPEN ? 'open' : 'wrong';
      verdicts[verdict]++;
      if (verdict === 'wrong') misses.push(`${who} got ${output.name} wrong: ${writeJson(got)}`);
    }
    return verdicts;
  }
  const engine = judged('the engine', ({ name }) => saidBy(decision as Decision, name));
  const alone = judged('the model alone', await answersAlone(story, outputs, model));
  return { id, facts: { ...counts, rejected }, engine, alone, misses };
}

export function storyTable(scores: readonly StoryScore[]): string {
  const total = (part: 'facts' | 'engine' | 'alone', keys: string[]) =>
    keys
      .map((key) => scores.reduce((sum, score) => sum + ((score[part] as Record<string, number>)[key] ?? 0), 0))
      .join(', ');
  const verdicts = ['right', 'wrong', 'open'];
  const cells = [
    scores.length,
    total('facts', ['right', 'wrong', 'invented', 'missed']),
    total('facts', ['rejected']),
    total('engine', verdicts),
    total('alone', verdicts),
  ];
  return [
    '| Stories | Facts right, wrong, invented, missed | Claims rejected | With the engine: outputs right, wrong, open | The model alone: right, wrong, open |',
    '|---|---|---|---|---|',
    `| ${cells.join(' | ')} |`,
  ].join('\n');
}
