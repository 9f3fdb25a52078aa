import { child, type Element } from '../../data/office/xml.ts';
import { asName, asOneLine, NotCarried } from '../importing/imported.ts';

const BOXED =
  /^(literalExpression|decisionTable|context|invocation|list|relation|functionDefinition|conditional|filter|for|some|every)$/;

export const nameOf = (element: Element | undefined): string => asName(element?.attributes.name ?? '');

export const descriptionOf = (element: Element | undefined): string | undefined =>
  asOneLine(child(element, 'description')?.text);

/** The boxed expressions directly inside an element. DMN calls each form of decision logic a boxed expression. */
export const boxesIn = (element: Element | undefined): Element[] =>
  element?.children.filter(({ name }) => BOXED.test(name)) ?? [];

export const logicIn = (element: Element | undefined): Element | undefined => boxesIn(element)[0];

export const textIn = (element: Element | undefined): string => child(element, 'text')?.text.trim() ?? '';

/** The FEEL text of an element. `language` is the model's default expression language. */
export function feelIn(element: Element | undefined, language: string | undefined): string {
  const text = textIn(element);
  const used = element?.attributes.expressionLanguage || language;
  if (text && used && !/feel/i.test(used)) throw new NotCarried(`it is written in ${asOneLine(used)}, not in FEEL`);
  return text;
}

export function* allWithin(element: Element): Generator<Element> {
  yield element;
  for (const each of element.children) yield* allWithin(each);
}
