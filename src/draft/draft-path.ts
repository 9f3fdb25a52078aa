/** A policy's draft is kept beside it. */
export const draftPathOf = (policyFile: string): string => `${policyFile}.draft.json`;

export const isDraftPath = (path: string): boolean => /\.(md|txt)\.draft\.json$/i.test(path);

export const isPolicyPath = (path: string): boolean => /\.(md|txt)$/i.test(path);

/** The name under which a document's text is kept in a project. */
export function policyPathFor(documentName: string): string {
  const name = documentName.replace(/[<>:"/\\|?*\p{Cc}]/gu, '-').replace(/^[.~$\s]+/, '');
  return isPolicyPath(name)
    ? name
    : `${
        name
          .replace(/\.\w{1,5}$/, '')
          .slice(0, 70)
          .trim() || 'policy'
      }.md`;
}
