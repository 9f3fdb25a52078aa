import type { LogEntry, UserText } from '../facts/saved-consultation.ts';

/** Why a text gave no facts. It is stored in any case, and can be read again. */
type UnreadReason = 'failed' | 'empty' | 'no model';

const OPENINGS = {
  failed: 'Not read to the end',
  message: 'I found no facts in that',
  document: 'No facts were found in',
};

export function unreadNotice({ name }: UserText, why: UnreadReason, howToChange: string): string {
  const again = `say “read ${name ?? 'it'} again”`;
  if (why === 'failed') return `${OPENINGS.failed}: ${name ?? 'your message'}. It is kept, so you can ${again}.`;
  if (name !== undefined)
    return `${OPENINGS.document} ${name}. ${why === 'empty' ? `To have the model try once more, ${again}.` : 'Without a model, only lines like “Label: value” are read.'}`;
  return why === 'empty'
    ? `${OPENINGS.message}. To have the model try once more, ${again}. ${howToChange}`
    : `${OPENINGS.message}, since a story takes a model to read. ${howToChange}`;
}

const opensWith = (news: readonly LogEntry[], ...openings: string[]): boolean =>
  news.some(({ kind, text }) => kind === 'notice' && openings.some((each) => text.startsWith(each)));

export const hasUnreadNotice = (news: readonly LogEntry[]): boolean => opensWith(news, ...Object.values(OPENINGS));

export const hasFailedReadingNotice = (news: readonly LogEntry[]): boolean => opensWith(news, OPENINGS.failed);

const AGAIN = /^(?:please )?(?:(?:read|try)(?: (.+?))? again|re-?read(?: (.+))?|retry)(?:,? please)?$/i;

/** The texts that words such as "read it again" mean. Undefined if they ask for no such thing. */
export function textsToReadAgainIn(words: string, texts: readonly UserText[]): UserText[] | undefined {
  const [asks, before, after] = AGAIN.exec(words) ?? [];
  const which = (before ?? after ?? 'it').toLowerCase();
  if (!asks) return undefined;
  if (/^(all|it all|everything)$/.test(which)) return [...texts];
  const named = texts.findLast(({ name }) => name?.toLowerCase() === which);
  if (named) return [named];
  if (/^(the|my) (story|message)$/.test(which)) return texts.filter(({ name }) => name === undefined).slice(-1);
  if (/^(the|my) (document|file)$/.test(which)) return texts.filter(({ name }) => name !== undefined).slice(-1);
  return /^(it|that|this|the text)$/.test(which) ? texts.slice(-1) : undefined;
}
