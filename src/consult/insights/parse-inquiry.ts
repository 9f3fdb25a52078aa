import type { Inquiry } from './insight.ts';

const CONNECTIONS = [
  /^how (?:is|are) (.+?) (?:connected|related|linked|tied) (?:to|with) (.+)$/,
  /^how are (.+?) and (.+) (?:connected|related|linked)$/,
  /^how (?:does|do) (.+?) (?:affect|influence|bear on|lead to|relate to|connect to) (.+)$/,
  /^what(?: is|'s) the (?:connection|link|relation(?:ship)?) between (.+?) and (.+)$/,
  /^what (?:does|do|has|have) (.+?) (?:have |got )?to do with (.+)$/,
].map((pattern) => new RegExp(pattern, 'i'));

const HOW =
  /^(how (did|do) you (get|reach|arrive|decide|know|come|work|calculate)|how (was|is) (it|that|this) (decided|worked out|calculated)|(show|give)( me)? (the|your) (proof|work|reasoning|steps)|explain( (it|that|this))?$|how$)/i;
const CAUSE =
  /^(why\b|how come\b|what (caused|made|decided|was decisive|would have (changed|flipped))|which facts? (was|were) decisive)/i;
const PATTERNS =
  /^(what|which|are there|is there|any|show)\b.*\b(keeps? happening|usually|most (common|often)|patterns?|trends?|never fires?)\b/i;
const WHAT_IF =
  /^(?:and |but )?(?:what(?: would| will)?(?: happens?| change)? if|suppose(?: that)?|supposing)\b[\s,:]*(.*)$/is;
const RANGE = /^(?:what(?: is| are|'s) the )?(best|worst)[ -](and worst[ -])?cases?$/i;
const VARIES =
  /^(.+?) (?:varies|varied|changes|changed|(?:is|was|were) different)(?: (?:from|between) (.+?) (?:to|and) (.+))?$/i;

/** The kind of question that the wording asks, if it is one of the five. */
export function parseInquiry(message: string): Inquiry | undefined {
  if (message.trim().length > 1000) return undefined;
  const text = message
    .replaceAll('’', "'")
    .trim()
    .replace(/\s*[?.!]+$/, '');
  const [, from, to] = CONNECTIONS.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  if (from && to) return { kind: 'connection', from, to };
  const [, supposed] = WHAT_IF.exec(text) ?? [];
  if (supposed === '' || RANGE.test(text)) return { kind: 'what-if' };
  if (supposed !== undefined) {
    const [, fact, low, high] = VARIES.exec(supposed) ?? [];
    if (fact) return { kind: 'what-if', vary: { fact, ...(low && { from: low, to: high }) } };
    return {
      kind: 'what-if',
      scenarios: supposed.split(/[,;]?\s+or (?:what )?if\s+/i).map((facts) => ({ name: `If ${facts}`, facts })),
    };
  }
  if (HOW.test(text)) return { kind: 'how' };
  if (PATTERNS.test(text)) return { kind: 'patterns' };
  return CAUSE.test(text) ? { kind: 'cause', words: text } : undefined;
}
