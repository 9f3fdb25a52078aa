import { type ComponentProps, createElement, Fragment } from 'react';
import { capitalised } from '../../../src/util/wording.ts';

/** A message as a sentence, with the names between its backticks shown as code. Nothing else in it is markup. */
export function Message({ text }: { text: string }) {
  const parts = capitalised(text).split(/`([^`]+)`/);
  return createElement(Fragment, null, ...parts.map((part, at) => (at % 2 ? createElement('code', null, part) : part)));
}

export const Paragraph = ({ text, ...rest }: ComponentProps<'p'> & { text: string }) => (
  <p {...rest}>
    <Message text={text} />
  </p>
);
