/** A policy's draft is kept beside it. */
export const draftPathOf = (policyFile: string): string => `${policyFile}.draft.json`;

export const isDraftPath = (path: string): boolean => /\.(md|txt)\.draft\.json$/i.test(path);

export const isPolicyPath = (path: string): boolean => /\.(md|txt)$/i.test(path);

/** File names are limited in length, and a number may still be added to make this one unique. */
const LONGEST_STEM = 70;

export const shortenedPolicyPath = (path: string): string =>
  path.replace(/^.+(?=\.\w+$)/, (stem) => stem.slice(0, LONGEST_STEM));

/** The name under which a document's text is kept in a project. */
export function policyPathFor(documentName: string): string {
  const name = documentName.replace(/[<>:"/\\|?*\p{Cc}]/gu, '-').replace(/^[.~$\s]+/, '');
  if (isPolicyPath(name)) return name;
  const stem = name.replace(/\.\w{1,5}$/, '').slice(0, LONGEST_STEM);
  return `${stem.trim() || 'policy'}.md`;
}
