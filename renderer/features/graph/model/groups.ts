import { labelOf } from '../../../../src/kb/text.ts';
import { pushTo } from '../../../../src/util/graph.ts';
import { type GraphNode, type GroupKind, type RuleGraph, valueId } from './rule-graph.ts';

export interface NodeGroup {
  id: string;
  groupKind: GroupKind;
  label: string;
  members: GroupMember[];
  /** For all the rules of one conclusion: the id of that conclusion's part. */
  conclusionId?: string;
}

export type GroupMember = NodeGroup | GraphNode;

export const isGroup = (member: GroupMember): member is NodeGroup => 'members' in member;

export const nodesIn = (member: GroupMember): GraphNode[] =>
  isGroup(member) ? member.members.flatMap(nodesIn) : [member];

/** A longer list is cut into runs, and those into runs again, so that no group opens on more than a screenful or two. */
const LONGEST_LIST = 16;
const RUN = 10;

/** What must stay together in a run, such as a conclusion and its rules. */
interface Entry {
  first: string;
  last: string;
  members: GroupMember[];
}

const entry = (name: string, members: GroupMember[]): Entry => ({ first: name, last: name, members });

function inRuns(list: Entry[], holds: GroupKind, owner: string, heading = ''): GroupMember[] {
  let entries = list;
  for (let level = 1; entries.length > LONGEST_LIST; level++) {
    const shorter = entries;
    entries = Array.from({ length: Math.ceil(shorter.length / RUN) }, (_, at) => {
      const run = shorter.slice(at * RUN, (at + 1) * RUN);
      const [first, last] = [run[0]?.first ?? '', run.at(-1)?.last ?? ''];
      const members = run.flatMap((each) => each.members);
      const id = `run:${holds}:${level}:${at}:${owner}`;
      const label = `${heading}${first} to ${last}`;
      return { first, last, members: run.length > 1 ? [{ id, groupKind: holds, label, members }] : members };
    });
  }
  return entries.flatMap(({ members }) => members);
}

function rulesFor(variable: string, name: string, file: string, rules: GraphNode[]): GroupMember[] {
  if (rules.length < 2) return rules;
  const id = `rules:${JSON.stringify([file, variable])}`;
  const numbered = rules.map((rule, at) => entry(String(at + 1), [rule]));
  const members = inRuns(numbered, 'rules', id, `${name}: rules `);
  return [{ id, groupKind: 'rules', label: `Rules for ${name}`, members, conclusionId: valueId(variable) }];
}

/**
 * Every part exactly once, in nested groups: files, conclusions, and the rules for one conclusion.
 * The outputs, while they are few, and the part in focus stay outside, so that collapsing never hides them.
 */
export function groupNodes({ nodes, edges }: RuleGraph, inFocus?: string): GroupMember[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const outputs = nodes.filter(({ kind }) => kind === 'output');
  const apart = new Set([
    ...(outputs.length <= LONGEST_LIST ? outputs : []),
    ...nodes.filter(({ id }) => id === inFocus),
  ]);
  const fileOf = (node: GraphNode | undefined) => node?.place?.file ?? '';
  const hasFiles = new Set(nodes.filter(({ rules }) => rules.length > 0).map(fileOf)).size > 1;

  const concludedIn = new Map<string, string[]>();
  for (const { from, to, kind } of edges) if (kind === 'concludes') pushTo(concludedIn, to, fileOf(byId.get(from)));
  /** A variable belongs where it is concluded rather than declared, and to no file if several conclude it. */
  const homeOf = (node: GraphNode): string => {
    const files = new Set(concludedIn.get(node.id) ?? (node.rules.length > 0 ? [fileOf(node)] : []));
    return hasFiles && files.size === 1 ? [...files].join() : '';
  };

  const files = new Map<string, Map<string, GraphNode[]>>();
  for (const node of nodes) {
    if (node.kind === 'input' || apart.has(node)) continue;
    const conclusions = files.get(homeOf(node)) ?? new Map();
    files.set(homeOf(node), conclusions);
    pushTo(conclusions, node.name ?? node.conclusion ?? '', node);
  }
  const contentsOf = (file: string): GroupMember[] => {
    const entries = [...(files.get(file) ?? [])].map(([variable, parts]) => {
      const name = byId.get(valueId(variable))?.label ?? labelOf({ name: variable });
      const rules = parts.filter((part) => part.name === undefined);
      return entry(name, [
        ...rulesFor(variable, name, file, rules),
        ...parts.filter((part) => part.name !== undefined),
      ]);
    });
    return inRuns(entries, 'conclusions', file);
  };

  const inputs = nodes.filter((node) => node.kind === 'input' && !apart.has(node));
  const named = [...files.keys()].filter(Boolean).sort();
  const inputEntries = inputs.map((input) => entry(input.label, [input]));
  const fileEntries = named.map((file) =>
    entry(file, [{ id: `file:${file}`, groupKind: 'file', label: file, members: contentsOf(file) }]),
  );
  return [...inRuns(inputEntries, 'inputs', ''), ...inRuns(fileEntries, 'files', ''), ...contentsOf(''), ...apart];
}
