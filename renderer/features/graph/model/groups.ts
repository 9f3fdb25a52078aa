import { labelOf } from '../../../../src/kb/text.ts';
import { groupBy, pushTo } from '../../../../src/util/collections.ts';
import { type GraphNode, type GroupKind, type RuleGraph, valueId } from './rule-graph.ts';

export interface NodeGroup {
  id: string;
  groupKind: GroupKind;
  label: string;
  members: GroupMember[];
  /** For the group of all the rules of one conclusion: the id of that conclusion's node. */
  conclusionId?: string;
}

export type GroupMember = NodeGroup | GraphNode;

export const isGroup = (member: GroupMember): member is NodeGroup => 'members' in member;

export const nodesIn = (member: GroupMember): GraphNode[] =>
  isGroup(member) ? member.members.flatMap(nodesIn) : [member];

const MAX_ENTRIES = 16;
const CHUNK_SIZE = 10;

/** Members that must stay in one chunk, such as a conclusion and its rules, with the names that label the chunk. */
type Entry = { first: string; last: string; members: GroupMember[] };

const entry = (name: string, members: GroupMember[]): Entry => ({ first: name, last: name, members });

/** Splits a long list into groups, and those into groups again, so that none expands to more than a screen or two. */
function inChunks(entries: Entry[], groupKind: GroupKind, owner = '', heading = '', level = 1): GroupMember[] {
  if (entries.length <= MAX_ENTRIES) return entries.flatMap(({ members }) => members);
  const chunks = Array.from({ length: Math.ceil(entries.length / CHUNK_SIZE) }, (_, at) => {
    const chunk = entries.slice(at * CHUNK_SIZE, (at + 1) * CHUNK_SIZE);
    const [first, last] = [chunk[0]?.first ?? '', chunk.at(-1)?.last ?? ''];
    const members = chunk.flatMap((each) => each.members);
    const id = `chunk:${groupKind}:${level}:${at}:${owner}`;
    const label = `${heading}${first} to ${last}`;
    return { first, last, members: chunk.length > 1 ? [{ id, groupKind, label, members }] : members };
  });
  return inChunks(chunks, groupKind, owner, heading, level + 1);
}

function groupRules(variable: string, name: string, owner: string, rules: GraphNode[]): GroupMember[] {
  if (rules.length < 2) return rules;
  const id = `rules:${JSON.stringify([owner, variable])}`;
  const numbered = rules.map((rule, at) => entry(String(at + 1), [rule]));
  const members = inChunks(numbered, 'rules', id, `${name}: rules `);
  return [{ id, groupKind: 'rules', label: `Rules for ${name}`, members, conclusionId: valueId(variable) }];
}

/**
 * Arranges the nodes in nested groups: files, lists, conclusions, and the rules for one conclusion. The node in focus, and
 * the outputs if they are few, are in no group, so that collapsing never hides them.
 */
export function groupNodes({ nodes, edges }: RuleGraph, focusId?: string): GroupMember[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const outputs = nodes.filter(({ kind }) => kind === 'output');
  const inFocus = nodes.filter(({ id }) => id === focusId);
  const ungrouped = new Set(outputs.length <= MAX_ENTRIES ? [...outputs, ...inFocus] : inFocus);
  const fileOf = (node: GraphNode | undefined) => node?.place?.file ?? '';
  const hasSeveralFiles = new Set(nodes.filter(({ rules }) => rules.length > 0).map(fileOf)).size > 1;

  const concludedIn = new Map<string, string[]>();
  for (const { from, to, kind } of edges) if (kind === 'concludes') pushTo(concludedIn, to, fileOf(byId.get(from)));
  /** A variable is grouped with the file that concludes it, and with no file if several do. */
  const groupFileOf = (node: GraphNode): string => {
    const files = new Set(concludedIn.get(node.id) ?? (node.rules.length > 0 ? [fileOf(node)] : []));
    return hasSeveralFiles && files.size === 1 ? [...files].join() : '';
  };

  const inputs: Entry[] = [];
  const byFile = new Map<string, GraphNode[]>();
  for (const node of nodes.filter((each) => !ungrouped.has(each))) {
    if (node.kind === 'input') inputs.push(entry(node.label, [node]));
    else pushTo(byFile, groupFileOf(node), node);
  }
  const entriesOf = (members: GraphNode[], owner: string): Entry[] =>
    [...groupBy(members, (node) => node.name ?? node.conclusion ?? '')].map(([variable, own]) => {
      const name = byId.get(valueId(variable))?.label ?? labelOf({ name: variable });
      const rules = own.filter((node) => node.name === undefined);
      return entry(name, [
        ...groupRules(variable, name, owner, rules),
        ...own.filter((node) => node.name === variable),
      ]);
    });
  const contentsOf = (file: string): GroupMember[] => {
    const entries = [...groupBy(byFile.get(file) ?? [], ({ each }) => each?.list)].flatMap(([list, own]) => {
      if (list === undefined) return entriesOf(own, file);
      const [id, label] = [`block:${JSON.stringify([file, list])}`, own[0]?.each?.heading ?? list];
      const members = inChunks(entriesOf(own, id), 'conclusions', id);
      return entry(label, own.length > 1 ? [{ id, groupKind: 'block', label, members }] : members);
    });
    return inChunks(entries, 'conclusions', file);
  };

  const paths = [...byFile.keys()].filter(Boolean).sort();
  const files = paths.map((path) =>
    entry(path, [{ id: `file:${path}`, groupKind: 'file', label: path, members: contentsOf(path) }]),
  );
  return [...inChunks(inputs, 'inputs'), ...inChunks(files, 'files'), ...contentsOf(''), ...ungrouped];
}
