import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import './monaco-features.ts';
import { editing, highlighting } from '../../../grammars/highlighting.ts';
import { useTheme } from '../theme/theme.ts';

export { monaco };

export const LANGUAGES = { rules: 'hornbook', policy: 'hornbook-policy', cases: 'hornbook-cases' } as const;

export const holdsRules = (model: monaco.editor.ITextModel | null): model is monaco.editor.ITextModel =>
  model?.getLanguageId() === LANGUAGES.rules;

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

for (const id of Object.values(LANGUAGES)) monaco.languages.register({ id });
monaco.languages.setMonarchTokensProvider(LANGUAGES.rules, highlighting);
monaco.languages.setLanguageConfiguration(LANGUAGES.rules, editing);
monaco.languages.setMonarchTokensProvider(LANGUAGES.policy, { tokenizer: { root: [[/^#+ .*/, 'name']] } });
monaco.languages.setMonarchTokensProvider(LANGUAGES.cases, {
  tokenizer: {
    root: [
      [/(?:^|\s)#.*/, 'comment'],
      [/"(?:[^"\\]|\\.)*"/, 'string'],
      [/\w+(?=:(?:\s|$))/, 'type'],
      [/\w+/, ''],
    ],
  },
});

type Shades = Record<string, [light: string, dark: string]>;

const TOKENS: Shades = {
  '': ['1a2423', 'e4ebe9'],
  keyword: ['0b6b68', '62c7bf'],
  name: ['1a2423', 'ffffff'],
  type: ['4d4a8f', 'b5b1f0'],
  function: ['4d4a8f', 'b5b1f0'],
  string: ['85501a', 'dfbb86'],
  number: ['1c5fa8', '8dbef5'],
  constant: ['1c5fa8', '8dbef5'],
  comment: ['616e6b', '8a9a97'],
  operator: ['55625f', 'a2b1ae'],
  delimiter: ['55625f', 'a2b1ae'],
};

const SURFACES: Shades = {
  'editor.background': ['#ffffff', '#171f1e'],
  'editor.foreground': ['#1a2423', '#e4ebe9'],
  'editor.lineHighlightBackground': ['#f5f6f4', '#1d2726'],
  'editor.selectionBackground': ['#c5e3df', '#24524e'],
  'editor.inactiveSelectionBackground': ['#e3f0ee', '#1f3f3c'],
  'editorLineNumber.foreground': ['#8b9693', '#667573'],
  'editorLineNumber.activeForeground': ['#1a2423', '#e4ebe9'],
  'editorWidget.background': ['#ffffff', '#1f2928'],
  'editorWidget.border': ['#b3bdb8', '#4a5a58'],
  'editorSuggestWidget.selectedBackground': ['#c5e3df', '#24524e'],
  'editorSuggestWidget.selectedForeground': ['#1a2423', '#ffffff'],
  'editorSuggestWidget.selectedIconForeground': ['#1a2423', '#ffffff'],
  'editorSuggestWidget.highlightForeground': ['#0b6b68', '#62c7bf'],
  'editorSuggestWidget.focusHighlightForeground': ['#0f5c5a', '#ffffff'],
  'editor.foldBackground': ['#f5f6f4', '#1d2726'],
  'editorError.foreground': ['#b0281f', '#f59a90'],
  'editorWarning.foreground': ['#b57400', '#e9bb62'],
  'scrollbar.shadow': ['#00000000', '#00000000'],
  focusBorder: ['#0f5c5a', '#62c7bf'],
};

for (const [name, base, shade] of [
  ['hornbook-light', 'vs', 0],
  ['hornbook-dark', 'vs-dark', 1],
] as const) {
  monaco.editor.defineTheme(name, {
    base,
    inherit: true,
    rules: Object.entries(TOKENS).map(([token, shades]) => ({
      token,
      foreground: shades[shade],
      fontStyle: token === 'name' ? 'bold' : token === 'comment' ? 'italic' : '',
    })),
    colors: Object.fromEntries(Object.entries(SURFACES).map(([part, shades]) => [part, shades[shade]])),
  });
}

export const editorTheme = (): string => (useTheme.getState().isDark ? 'hornbook-dark' : 'hornbook-light');

useTheme.subscribe(() => monaco.editor.setTheme(editorTheme()));

// Letters measured before the font arrived would leave the caret beside the wrong one.
document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts());
