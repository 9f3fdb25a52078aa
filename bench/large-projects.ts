/** The projects that the studio's speed is measured on. None has a problem to report. */

const range = (length: number): number[] => Array.from({ length }, (_, at) => at);

/** Named, titled and quoted rules of three conditions each, over 40 inputs, for 100 outputs. */
export function manyRules(count: number): Record<string, string> {
  const declarations = [
    ...range(20).map((at) => `input amount_${at}: number\n  label "Amount ${at}"`),
    ...range(20).map((at) => `input kind_${at}: one of "a", "b", "c", "d"\n  label "Kind ${at}"`),
    ...range(100).map((at) => `output fee_${at}: number\n  label "Fee ${at}"`),
  ];
  const sentence = (at: number) => `Case ${at} costs ${at % 97} when the amount is from ${at} up to ${at + 50}.`;
  const rules = range(count).map(
    (at) => `rule case_${at} "Case ${at}"
  when amount_${at % 20} >= ${at} and amount_${at % 20} < ${at + 50} and kind_${at % 19} = "${'abcd'[at % 4]}"
  then fee_${at % 100} = ${at % 97}
  source "policy.md" "${sentence(at)}"`,
  );
  return {
    'large.rules': `${[...declarations, ...rules].join('\n\n')}\n`,
    'policy.md': `${range(count).map(sentence).join('\n\n')}\n`,
  };
}

export function longTable(rows: number): Record<string, string> {
  const cells = (...texts: unknown[]) => `  | ${texts.map((text) => String(text).padEnd(9)).join(' | ')} |`;
  const lines = [
    'input code: whole number',
    'input region: one of "north", "south"',
    'input weight: number',
    'output cost: number',
    '',
    'table costs first match',
    cells('code', 'region', 'weight', '-> cost'),
    ...range(rows).map((at) => cells(at, at % 2 ? '"north"' : '"south"', `<= ${100 + (at % 900)}`, 2 * at)),
  ];
  return { 'large.rules': `${lines.join('\n')}\n` };
}

/** Its last column concludes a text. */
export function wideTable(rows: number, columns: number): Record<string, string> {
  const names = range(columns - 1).map((at) => `amount_${at}`);
  const lines = [
    ...names.map((name) => `input ${name}: number`),
    'output band: text',
    '',
    'table bands first match',
    `  | ${names.join(' | ')} | -> band |`,
    ...range(rows).map((row) => `  | ${names.map((_, at) => `<= ${row + at}`).join(' | ')} | "band ${row}" |`),
  ];
  return { 'large.rules': `${lines.join('\n')}\n` };
}
