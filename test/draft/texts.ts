// Texts that the tests of drafting share. The replies here are written for the tests, and stand for no model.
export const POLICY = `# Pool fees

We want everyone to swim.

Children under 12 swim free.

Everyone else pays 8.

Large groups may get a discount.
`;

export const VARIABLES = [
  'input age: whole number from 0\n  label "Age"\n  ask "How old is the swimmer?"',
  'output fee: number\n  label "Fee"',
];

export const rule = (name, when, then, quote) =>
  `rule ${name}\n  when ${when}\n  then ${then}\n  source "policy.md" "${quote}"`;

export const CHILD = rule('child', 'age < 12', 'fee = 0', 'Children under 12 swim free.');
export const ADULT = 'default fee = 8\n  source "policy.md" "Everyone else pays 8."';
export const QUESTION = 'From how many people is a group large?';
export const ACCOUNTS = ['1 none: states the aim', '2 rules: child', '3 rules: fee', `4 ambiguous: ${QUESTION}`];

export const chat = ({ variables = [], cases = [], rules = [], remove = [], clauses = [] }) =>
  Object.entries({ variables, cases: cases.map((each) => JSON.stringify(each)), rules, remove, clauses, end: [] })
    .flatMap(([name, lines]) => [`=== ${name.toUpperCase()} ===`, ...lines])
    .join('\n');

export const firstReply = (change = {}) =>
  chat({ variables: VARIABLES, rules: [CHILD, ADULT], clauses: ACCOUNTS, ...change });

export const structured = ({ variables = [], rules = [], remove = [], clauses = [] }) =>
  JSON.stringify({
    variables,
    rules,
    remove,
    clauses: clauses.map((line) => {
      const [, clause, says, note] = /^(\d+) (\w+): (.*)$/.exec(line);
      return { clause: Number(clause), says, note };
    }),
  });

export const STRUCTURED_CASES = JSON.stringify({
  cases: [
    { name: 'Eleven', clauses: [2], facts: [{ name: 'age', value: '11' }], expect: [{ name: 'fee', value: '0' }] },
    { name: 'Twelve', clauses: [3], facts: [{ name: 'age', value: '12' }], expect: [{ name: 'fee', value: '0' }] },
  ],
});
