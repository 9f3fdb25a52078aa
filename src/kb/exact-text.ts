/** Exact text, in which letter case counts. How an accent is encoded never does. */
import type { Type } from './model.ts';
import { fold } from './text.ts';
import { fieldNamed, fieldsOf } from './types.ts';

export const isExact = (type: Type | undefined): boolean => type?.kind === 'text' && type.exact === true;

/** Whether the type is exact text, or has some among its items or fields. */
export const holdsExactText = (type: Type | undefined): boolean =>
  type?.kind === 'list'
    ? holdsExactText(type.item)
    : isExact(type) || fieldsOf(type).some((field) => holdsExactText(field.type));

export const itemTypeOf = (type: Type | undefined): Type | undefined => (type?.kind === 'list' ? type.item : undefined);

export const fieldTypeOf = (type: Type | undefined, name: string): Type | undefined => fieldNamed(type, name)?.type;

/** The form in which a text is compared. */
export const comparableText = (text: string, exact: boolean | undefined): string =>
  exact ? text.normalize('NFC') : fold(text);
