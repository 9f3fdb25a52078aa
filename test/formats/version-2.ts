/** Rules with the constructs of version 2 in their less usual forms. */
export const ORDERS = `knowledge base orders "Orders <2>"
  as of order_day

type Size = one of "small", "large"
type Rate = percent from 0% to 50%
type Codes = list of exact text

record Part
  code: exact text
  size: Size
    assume "small"
  price: money in EUR from 0 to 1000
  \`gift wrap\`: boolean
    assume false

record Box
  parts: list of Part
  weight: number

record Order
  day: date
  boxes: list of Box

input order: Order
input discount: Rate
  assume 10%
input vat: one of 7%, 19%
input banned: Codes
  assume ["x1", "X2"]
input size: optional Size

output total: money in EUR
output notes: list of text

require "An order has a box" count(order.boxes) > 0
  source "policy.md" "No empty orders."
  about "Even a sample."

define order_day = order.day

define is_large(size: optional Size) = size = "large"

define fee = 2
  label "Fee"
  source "policy.md" "Two euros."
  from 2026-01-01: 3
    source "policy.md" "Three euros."
  from 2027-01-01: 4

define cap
  source "policy.md" "There is a cap."
  from 2025-01-01: 100
  from 2026-06-01: 150

define slots = [{number: n} for n in numbers(1, 2)]

for each box in order.boxes where box.weight > 0 and box.weight < 50 order by box.weight descending
  label "Boxes that are sent"
  source "policy.md" "Each box is priced."
  output box.rank: whole number
  output box.cost: money in EUR
  define box.rank = position(box)
  true -> add fee to box.cost

  for each part in box.parts where part.code not in banned
    output part.\`net price\`: money in EUR
      label "Net"
    default part.\`net price\` = min(part.price, cap)
      because "At most {cap}."
    part.\`gift wrap\` -> part.\`net price\` = part.price + 1
      in force from 2026-01-01 to 2026-12-31
      because 'Wrapped {{as "asked"}}: {if is_large(part.size) then "big" else “small”}\\n{ {a: part.code}.a }}}'
    table totals
      in force to 2029-12-31
      because "Part {position(part)}"
      | part.size | -> add box.cost                  | -> add notes |
      | "small"   | part.\`net price\` * (1 - discount) | -            |
      | "large"   | part.\`net price\`                 | "large"      |

  define box.extra
    from 2025-01-01: 1

for each box in order.boxes where box.weight >= 50
  source -> box.heavy = true
  define box.rank = 0

for each slot in slots
  output slot.name: text

for each slot in slots
  define slot.name = upper(join([text(slot.number), "a"], "-"))

define source = is_large(size)
define total = round(sum([box.cost for box in order.boxes order by box.weight]) * (1 + vat), 2)

ensure "Nothing is free" total >= 0
  source "policy.md" "We never pay."
`;

const parts = [
  { code: 'x1', price: 5 },
  { code: 'X1', price: 120, size: 'large' },
  { code: 'b', price: 10, 'gift wrap': true },
];

const orderOn = (day) => ({
  day,
  boxes: [
    { weight: 1, parts: parts.slice(1) },
    { weight: 3, parts },
    { weight: 60, parts: [] },
  ],
});

export const ORDER_FACTS = [
  {},
  { order: { boxes: [{}, { weight: 2, parts: [{}] }] } },
  ...['2024-12-31', '2025-01-01', '2026-05-31', '2026-06-01', '2027-01-01', '2030-01-01'].flatMap((day) => [
    { order: orderOn(day), vat: 0.19, size: null },
    { order: orderOn(day), vat: 0.07, size: 'large', banned: [], discount: 0.5 },
  ]),
];

/** Tables kept in sheets, with each form that a cell can take. */
export const TARIFF = [
  {
    path: 'tariff.rules',
    text: `knowledge base tariff
  as of day
type Kind = one of "bike", "car", "van"
record Trip
  kind: optional Kind
  km: number
input day: date
input code: exact text
  label "Customer code"
input trips: list of Trip
output tags: list of text
table customers "Customers" from "data/Rates 2026.csv"
  because "Customer {code}."
  source "policy.md" "See the list."
  | code | -> zone: text | -> rebate: percent | -> add tags |
for each trip in trips where trip.km > 0
  output trip.fare: money in EUR
  table fares from "fares.csv" first match
    in force from 2026-01-01
    | trip.kind | trip.km | day | -> trip.fare | -> trip.long |`,
  },
  {
    path: 'data/Rates 2026.csv',
    text: 'Customer code;Zone;Rebate;Tags\n0123;01;12,5%;\'=new\n\na;"x, ""y""";-5%;\nA;é;0%;old\n',
  },
  {
    path: 'fares.csv',
    text: `Kind,Km,Day,Fare,Long
none,,,0,
"bike, car",0-10,before 2027-01-01,1.234,no
not van,> 10 and <= 50.5,,"€1,200.00",yes
,"1; 2; 3",2027-01-01,-2,
not none,,,9,yes
`,
  },
];

export const TARIFF_FACTS = ['2025-01-01', '2026-01-01', '2027-01-01'].flatMap((day) =>
  ['0123', 'a', 'A', 'b', undefined].map((code) => ({
    day,
    code,
    trips: [null, 'bike', 'van', undefined].flatMap((kind) => [0, 2, 10, 50.5, 51].map((km) => ({ kind, km }))),
  })),
);
