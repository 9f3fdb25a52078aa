// Reads the test files of the DMN TCK.

import { child, childrenNamed, type Element, parseXml } from '../../src/data/office/xml.ts';
import { exactNumber, type Json, type JsonObject } from '../../src/kb/json.ts';

export interface TckCase {
  name: string;
  facts: JsonObject;
  expect: JsonObject;
}

function valueIn(element: Element | undefined): Json {
  const [list, value] = [child(element, 'list'), child(element, 'value')];
  const components = childrenNamed(element, 'component');
  if (components.length > 0) return byName(components, valueIn);
  if (list) return list.attributes.nil === 'true' ? null : childrenNamed(list, 'item').map(valueIn);
  if (!value || value.attributes.nil === 'true') return null;
  const { type = '' } = value.attributes;
  if (/:(decimal|double|integer)$/.test(type)) return exactNumber(value.text.trim());
  if (type.endsWith(':boolean')) return value.text.trim() === 'true';
  // A time without a zone is imported as UTC, and a fact must say so.
  return type.endsWith(':dateTime') && /T[\d:.]+$/.test(value.text) ? `${value.text}Z` : value.text;
}

const byName = (elements: Element[], read: (element: Element) => Json): JsonObject =>
  Object.fromEntries(elements.map((element) => [element.attributes.name, read(element)]));

/** The cases that ask for decisions. The others call a decision service or a knowledge model by itself. */
export const tckCasesIn = (xml: string): TckCase[] =>
  childrenNamed(parseXml(xml), 'testCase')
    .filter(({ attributes }) => (attributes.type ?? 'decision') === 'decision')
    .map((each) => ({
      name: each.attributes.id ?? '',
      facts: byName(childrenNamed(each, 'inputNode'), valueIn),
      expect: byName(childrenNamed(each, 'resultNode'), (result) => valueIn(child(result, 'expected'))),
    }));
