import type { Type } from '../../kb/model.ts';
import { printName } from '../../kb/print.ts';
import { compileSources } from '../compile.ts';
import type { Source } from '../syntax/diagnostic.ts';
import { type OutlineEntry, outlineOf } from './outline.ts';

/** The rules and tables that have a name. */
export const namedRulesIn = (sources: readonly Source[]): OutlineEntry[] =>
  sources.flatMap(outlineOf).filter(({ kind, name }) => (kind === 'rule' || kind === 'table') && name !== '');

const NAME = '(?:`([^`\\n]+)`|([^\\s#=]+))';
const RECORD = new RegExp(
  `^[ \\t]*(?:record[ \\t]+${NAME}[ \\t]*(?:#.*)?|type[ \\t]+${NAME}[ \\t]*=.*)$(?:\\n(?:[ \\t#].*)?$)*`,
  'gm',
);

/** Every record and named type by its name. A compiled knowledge base keeps only those that something uses. */
export function recordsIn(sources: readonly Source[]): Map<string, Type> {
  const written = sources.flatMap(({ text }) => [...text.matchAll(RECORD)]);
  const names = written.map(([, ...groups]) => printName(groups.find(Boolean) ?? ''));
  const text = [
    ...names.map((name) => `input ${name}: ${name}`),
    ...written.map(([record]) => record.trimStart()),
  ].join('\n');
  const { inputs } = compileSources([{ path: '', text }]).outline;
  return new Map(inputs.map(({ name, type }) => [name, type]));
}
