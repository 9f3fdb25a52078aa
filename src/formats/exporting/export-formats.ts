export const EXPORT_FORMATS = {
  hornbook: { label: 'Hornbook', about: 'JSON for the decision service and the runtime library', ending: '.json' },
  html: {
    label: 'Rulebook',
    about: 'a page to print, with each rule in plain English beside its source',
    ending: ' rulebook.html',
  },
  schema: { label: 'JSON Schema', about: 'the facts that callers give', ending: '.schema.json' },
  tool: {
    label: 'Tool for a chatbot',
    about: 'function definitions for Anthropic and OpenAI models',
    ending: '.tool.json',
  },
  brr: { label: 'BRR for Python', about: 'plain rules for business-rules-reasoning', ending: '.brr.json' },
  'brr-csharp': { label: 'BRR for C#', about: 'the same for its C# runtime', ending: '.brr-csharp.json' },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;

export interface Exported {
  text: string;
  /** What whoever uses the file should know. */
  notes: string[];
}
