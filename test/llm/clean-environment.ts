/** The environment for a child process, with no key or address that could lead a test to a real model. */
export const withoutModelSettings = () =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(ANTHROPIC|OPENAI)_/i.test(name)));
