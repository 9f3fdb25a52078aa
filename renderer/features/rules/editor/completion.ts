import { completionAt } from '../../../../src/language/editing/completion.ts';
import { excerptAt } from '../../../../src/language/editing/excerpt.ts';
import type { CompletionItem } from '../../../../src/language/editing/suggestions.ts';
import { typeInBrief } from '../../../../src/language/editing/symbol-table.ts';
import { LANGUAGES, monaco } from '../../../kit/editor/monaco.ts';
import { projectNames } from './project-symbols.ts';

const { CompletionItemKind: Kind, CompletionItemInsertTextRule, CompletionTriggerKind } = monaco.languages;

const KINDS: Record<CompletionItem['kind'], monaco.languages.CompletionItemKind> = {
  keyword: Kind.Keyword,
  snippet: Kind.Snippet,
  value: Kind.EnumMember,
  name: Kind.Variable,
  field: Kind.Field,
  function: Kind.Function,
  type: Kind.Struct,
  rule: Kind.Reference,
  file: Kind.File,
};

const NEXT = { id: 'editor.action.triggerSuggest', title: 'Suggest what comes next', arguments: [{ auto: true }] };

/** Whether the user asked for the list. Monaco does not tell that apart from a list that opens while typing. */
let isAsked = false;

export function suggest(editor: monaco.editor.ICodeEditor): void {
  // Monaco ignores the request while a list that opened by itself is showing.
  editor.trigger('hornbook', 'hideSuggestWidget', {});
  isAsked = true;
  editor.trigger('hornbook', NEXT.id, {});
}

monaco.languages.registerCompletionItemProvider(LANGUAGES.rules, {
  triggerCharacters: [...' ."`[{('],
  async provideCompletionItems(model, { lineNumber, column }, { triggerKind }) {
    const excerpt = excerptAt(model, lineNumber, column);
    const wantsAll = isAsked && triggerKind === CompletionTriggerKind.Invoke;
    isAsked = false;
    const { from, to, suggestions } = await completionAt(excerpt, projectNames(), wantsAll);
    const range = new monaco.Range(lineNumber, column + from - excerpt.caret, lineNumber, column + to - excerpt.caret);
    return {
      incomplete: true,
      suggestions: suggestions.map(({ kind, label, snippet, detail, type }, at) => ({
        kind: KINDS[kind],
        label: { label, description: detail },
        detail: type ? typeInBrief(type) : detail,
        range,
        insertText: snippet ?? label,
        ...(snippet && { insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet }),
        ...(snippet?.endsWith(' ') && { command: NEXT }),
        // They are already filtered and sorted, so Monaco must find them all equally good matches.
        filterText: excerpt.text.slice(from, excerpt.caret) || label,
        sortText: String(at).padStart(3, '0'),
      })),
    };
  },
});
