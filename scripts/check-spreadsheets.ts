// Usage: npm run check:spreadsheets. Checks the built command line against LibreOffice: it must read the .xlsx, .xls, .ods and
// CSV files that LibreOffice writes, and LibreOffice must find the right types in the files that it writes.
// SOFFICE names the program, if it is not on the PATH.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import {
  COVERED,
  date,
  EMPTY,
  formula,
  number,
  row,
  sheet,
  spreadsheet,
  text,
  typedRows,
} from './lib/flat-spreadsheet.ts';
import { root } from './lib/run.js';

const SOFFICE = process.env.SOFFICE ?? 'soffice';
const WORKBOOKS = ['xlsx', 'xls', 'ods'];
/** With the separator and the text encoding that its CSV files get. */
const LOCALES = [
  ['en-US', ',', 'utf-8'],
  ['de-DE', ';', 'utf-8'],
  ['fr-FR', '\t', 'utf-16'],
] as const;

const INPUTS = {
  region: 'text',
  name: 'text',
  postcode: 'text',
  price_eur: 'number',
  rate: 'number from 0 to 1',
  due: 'date',
  member: 'boolean',
  arrival: 'text',
  discount: 'number',
};

/** Each output repeats an input, so the decisions show what was read. */
const RULES = Object.entries(INPUTS)
  .map(([name, type]) => `input ${name}: ${type}\ndefine read_${name} = ${name}\n`)
  .join('');

const discount = (line: number) => formula(`IF([.D${line}]>1000;[.D${line}]/2;0)`);

/** It has a title, a merged cell, a hidden row, formulas and a row of totals. */
const ORDERS = [
  row([text('Orders')]),
  row(Object.keys(INPUTS).map((name) => text(name))),
  row([
    text('North', 2),
    text('Łódź 日本語 😀'),
    number(2134, 'postcode'),
    number(1200.5, 'euros'),
    number(0.255, 'percent'),
    date('2025-03-25'),
    number(1, 'boolean'),
    number(8.5 / 24, 'time'),
    discount(3),
  ]),
  row(
    [
      COVERED,
      text('two\nlines, "quoted"'),
      text('00042'),
      number(-3, 'euros'),
      number(1, 'percent'),
      date('2024-02-29'),
      number(0, 'boolean'),
      number(0.75, 'time'),
      discount(4),
    ],
    true,
  ),
  row([
    text('South'),
    text('=1+1'),
    number(90210, 'postcode'),
    number(0.1, 'euros'),
    number(0, 'percent'),
    formula('[.F3]+10', 'date'),
    formula('[.D5]>0', 'boolean'),
    number(0.5, 'time'),
    discount(5),
  ]),
  row([text('Total'), EMPTY, EMPTY, formula('SUM([.D3:.D5])', 'euros')]),
];

const ORDERS_READ: unknown[][] = [
  ['North', 'Łódź 日本語 😀', '02134', 1200.5, 0.255, '2025-03-25', true, '8:30:00', 600.25],
  ['North', 'two\nlines, "quoted"', '00042', -3, 1, '2024-02-29', false, '18:00:00', 0],
  ['South', '=1+1', '90210', 0.1, 0, '2025-04-04', true, '12:00:00', 0],
];

/** A CSV file has no merged cells, and holds a time as it is shown. */
const ORDERS_IN_CSV = [ORDERS_READ[0]?.with(7, '08:30:00'), ORDERS_READ[1]?.with(0, null), ORDERS_READ[2]];

/** Each has a value that must be refused, and words that the refusal must hold. */
const REFUSED = [
  [number(5, 'dollars'), 'the rules count it in EUR'],
  [formula('1/0'), 'the spreadsheet error #DIV/0!'],
  [formula('NA()'), 'the spreadsheet error #N/A'],
  [date('2025-03-25'), 'not the text "2025-03-25"'],
] as const;

const TEXT_FORMULAS = [formula('"a"&"b"'), formula('IF(1>0;"yes";"no")'), formula('[.A2]'), formula('LEN([.A2])')];
const TEXT_RESULTS = ['ab', 'yes', 'ab', '2'];

const scratch = mkdtempSync(join(tmpdir(), 'hornbook-spreadsheets-'));
let checks = 0;
let failures = 0;

function check(what: string, actual: unknown, expected: unknown): void {
  checks++;
  if (isDeepStrictEqual(actual, expected)) return;
  failures++;
  console.error(`FAIL ${what}\n  expected ${JSON.stringify(expected)}\n  got      ${JSON.stringify(actual)}`);
}

function write(name: string, content: string): string {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** Converts files with a scratch profile in that locale, and gives the paths of the results. */
function convert(files: string[], locale: string, to: string, importFilter?: string): string[] {
  const profile = join(scratch, `profile-${locale}`);
  mkdirSync(join(profile, 'user'), { recursive: true });
  writeFileSync(
    join(profile, 'user/registrymodifications.xcu'),
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
    <prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>${locale}</value></prop></item></oor:items>`,
  );
  const folder = mkdtempSync(join(scratch, `${locale}-`));
  const args = [
    `-env:UserInstallation=${pathToFileURL(profile)}`,
    '--headless',
    '--convert-to',
    to,
    '--outdir',
    folder,
  ];
  if (importFilter) args.push(`--infilter=${importFilter}`);
  const { error, stderr } = spawnSync(SOFFICE, [...args, ...files], { encoding: 'utf8', timeout: 300_000 });
  if (error)
    throw new Error(`LibreOffice could not be run (${error.message}). Install it, or set SOFFICE to its path.`);
  const results = files.map((file) => join(folder, `${parse(file).name}.${to.split(':')[0]}`));
  if (!results.every(existsSync)) throw new Error(`LibreOffice wrote no ${to} file. Is Calc installed? ${stderr}`);
  return results;
}

function hornbook(data: string, ...args: string[]) {
  const command = [join(root, 'bin/hornbook.js'), 'run', join(scratch, 'orders.rules'), '--each', data, ...args];
  return spawnSync(process.execPath, command, { encoding: 'utf8' });
}

/** For each row, the facts that were read or why it was refused. */
function rowsRead(data: string): (unknown[] | string)[] {
  const { stdout, stderr } = hornbook(data);
  if (stdout === '') return [stderr];
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return results.map(({ values, error }) => error ?? Object.keys(INPUTS).map((name) => values[`read_${name}`] ?? null));
}

const csvOptions = (separator: string, encoding: string): string =>
  `${separator.charCodeAt(0)},34,${encoding === 'utf-8' ? 76 : 65535},1`;

function checkReading(): void {
  const decoy = sheet('Old', [row([text('region'), text('name')]), row([text('wrong'), text('sheet')])], true);
  const sheets = [sheet('Orders', ORDERS), decoy, sheet('Notes', [row([text('Read me')])])];
  const orders = write('orders.fods', spreadsheet(sheets));
  const column = (heading: string, cells: readonly string[]) =>
    spreadsheet([
      sheet(
        'Rows',
        [text(heading), ...cells].map((cell) => row([cell])),
      ),
    ]);
  const sources = [
    orders,
    write('orders-1904.fods', spreadsheet(sheets, '1904-01-01')),
    write(
      'refused.fods',
      column(
        'price_eur',
        REFUSED.map(([cell]) => cell),
      ),
    ),
    write('formulas.fods', column('name', TEXT_FORMULAS)),
  ];
  // A workbook that has been saved once has results, which LibreOffice then keeps without calculating them again.
  const saved = convert([write('saved-formulas.fods', column('name', TEXT_FORMULAS))], 'en-US', 'ods');

  for (const [locale, separator, encoding] of LOCALES) {
    for (const format of WORKBOOKS) {
      const [from1900 = '', from1904 = '', refused = '', ...formulas] = convert([...sources, ...saved], locale, format);
      const what = `${locale} .${format}`;
      check(`${what}: orders`, rowsRead(from1900), ORDERS_READ);
      check(`${what}: orders with dates from 1904`, rowsRead(from1904), ORDERS_READ);
      const reasons = REFUSED.map(([, reason]) => reason);
      const given = rowsRead(refused).map((result) => reasons.find((reason) => result.includes(reason)) ?? result);
      check(`${what}: refusals`, given, reasons);
      for (const file of formulas) {
        // In an .xls file LibreOffice may save 0 in place of a text. That must be refused, and never read.
        const isLost = (result: string) => format === 'xls' && result.includes('save the workbook as .xlsx or .ods');
        const texts = rowsRead(file).map((result, at) =>
          typeof result !== 'string' ? result[1] : isLost(result) && at < 3 ? TEXT_RESULTS[at] : result,
        );
        check(`${what}: ${parse(file).name}`, texts, TEXT_RESULTS);
      }
    }
    const [csv = ''] = convert([orders], locale, `csv:Text - txt - csv (StarCalc):${csvOptions(separator, encoding)}`);
    check(`${locale} .csv: orders`, rowsRead(csv), ORDERS_IN_CSV);
  }
}

/** What LibreOffice must find in our files, both in the columns that were kept and in the outputs that repeat them. */
const TYPED = {
  name: ['string =1+1', 'string Łódź 日本語'],
  postcode: ['string 00042', 'string 02134'],
  price_eur: ['float 1200.5', 'float -0.125'],
  due: ['date 2025-03-04', 'date 2024-02-29'],
  member: ['boolean true', 'boolean false'],
};

function checkTypes(what: string, file: string, expected: Record<string, string[]>): void {
  const rows = typedRows(readFileSync(file, 'utf8')).slice(0, 2);
  for (const [name, cells] of Object.entries(expected))
    for (const heading of [name, `read_${name}`])
      check(
        `${what}: ${heading}`,
        rows.map((each) => each[heading]),
        cells,
      );
}

function checkWriting(): void {
  const commas = `${Object.keys(TYPED)}\n=1+1,00042,1200.50,2025-03-04,true\nŁódź 日本語,02134,-0.125,2024-02-29,false\n`;
  const semicolons = commas.replaceAll(',', ';').replaceAll('.', ',');
  for (const [locale, separator, content] of [
    ['en-US', ',', commas],
    ['de-DE', ';', semicolons],
  ] as const) {
    const [xlsx = '', csv = ''] = ['xlsx', 'csv'].map((format) => {
      const out = join(scratch, `decisions-${locale}.${format}`);
      const { stderr } = hornbook(write('rows.csv', content), '--out', out);
      if (!existsSync(out)) throw new Error(`Hornbook wrote no .${format} file. ${stderr}`);
      return out;
    });
    checkTypes(`${locale} opens our .xlsx`, convert([xlsx], locale, 'fods')[0] ?? '', TYPED);

    // CSV cannot mark digits as text, so the postcodes are imported as text, as a person would choose in the dialog.
    const headings = readFileSync(csv, 'utf8').split('\r\n', 1)[0]?.split(separator) ?? [];
    const asText = headings.flatMap((heading, at) => (heading.endsWith('postcode') ? `${at + 1}/2` : [])).join('/');
    const filter = `Text - txt - csv (StarCalc):${csvOptions(separator, 'utf-8')},${asText},0,false,true`;
    checkTypes(`${locale} opens our .csv`, convert([csv], locale, 'fods', filter)[0] ?? '', {
      ...TYPED,
      // The apostrophe is what keeps it from being run.
      name: ["string '=1+1", 'string Łódź 日本語'],
      // In a CSV file, LibreOffice takes only its locale's own words for booleans.
      ...(locale !== 'en-US' && { member: ['string true', 'string false'] }),
    });
  }
}

try {
  write('orders.rules', RULES);
  checkReading();
  checkWriting();
  console.log(`${checks - failures} of ${checks} checks against LibreOffice passed.`);
  process.exitCode = failures > 0 ? 1 : 0;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
