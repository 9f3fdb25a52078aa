import { isIgnored } from '../../../src/disk/folder.ts';

const LONGEST_NAME = 80;

/** Windows has the strictest rules, and they apply everywhere so that a project can be passed to a colleague. */
export function problemWithName(name: string, of: 'project' | 'file'): string | undefined {
  const kind = of === 'project' ? 'folder' : 'file';
  if (name === '') return `Give the ${of} a name.`;
  if (name.length > LONGEST_NAME) return `Keep the name to ${LONGEST_NAME} characters or fewer.`;
  if (/[<>:"/\\|?*\p{Cc}]/u.test(name))
    return `The name is also a ${kind} name, so it cannot hold < > : " / \\ | ? or *.`;
  if (name.startsWith('.') || name.endsWith('.')) return 'The name cannot start or end with a full stop.';
  if (isIgnored(name) || /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name)) {
    return `"${name}" has a special meaning as a ${kind} name. Choose another name.`;
  }
  return undefined;
}
