/** Each output's status and value, without the rule names and places that a decision also holds. */
export const verdicts = ({ outcomes, values }) =>
  Object.fromEntries(
    Object.entries(outcomes).map(([name, { status }]) => [
      name,
      status === 'decided' ? { status, value: values[name] } : { status },
    ]),
  );
