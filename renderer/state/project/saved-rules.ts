import { shallow } from 'zustand/shallow';
import { isSameUse } from '../../../src/language/sheet-uses.ts';
import type { SheetFile, Source } from '../../../src/language/syntax/diagnostic.ts';
import { rulesFiles, useProject, withSheets } from './store.ts';

type State = ReturnType<typeof useProject.getState>;

/** A sheet is only ever changed by another program, so its file cannot show what it held at the last save. */
let savedSheets: SheetFile[] = [];

const savedTexts = (state: State): string[] => rulesFiles(state).map(({ savedText }) => savedText);

export const wereRulesSaved = (now: State, before: State): boolean => !shallow(savedTexts(now), savedTexts(before));

/** The rules as they were last saved or opened, with their sheets as they were then. */
export const savedRules = (): Source[] =>
  withSheets(
    { sheets: savedSheets },
    rulesFiles(useProject.getState()).flatMap(({ path, savedText, gone }) => (gone ? [] : { path, text: savedText })),
  );

export function rememberSavedSheets(): void {
  useProject.subscribe((now, before) => {
    if (now.opening !== before.opening || wereRulesSaved(now, before)) savedSheets = [];
    savedSheets = now.sheets.map(
      (sheet) => savedSheets.find((saved) => isSameUse(saved, sheet) && saved.kind !== 'fault') ?? sheet,
    );
  });
}
