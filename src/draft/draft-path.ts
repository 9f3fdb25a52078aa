/** A policy's draft is kept beside it. */
export const draftPathOf = (policyFile: string): string => `${policyFile}.draft.json`;

export const isDraftPath = (path: string): boolean => /\.(md|txt)\.draft\.json$/i.test(path);

export const isPolicyPath = (path: string): boolean => /\.(md|txt)$/i.test(path);

/** The name of a new file is limited, and may yet get a number. */
const LONGEST_STEM = 70;

export const shortenedPolicyPath = (path: string): string =>
  path.replace(/^.+(?=\.\w+$)/, (stem) => stem.slice(0, LONGEST_STEM));

/** The name under which a document's text is kept in a project. */
export function policyPathFor(documentName: string): string {
  const name = documentName.replace(/[<>:"/\\|?*\p{Cc}]/gu, '-').replace(/^[.~$\s]+/, '');
  return isPolicyPath(name)
    ? name
    : `${
        name
          .replace(/\.\w{1,5}$/, '')
          .slice(0, LONGEST_STEM)
          .trim() || 'policy'
      }.md`;
}
