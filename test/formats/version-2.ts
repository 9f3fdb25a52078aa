import { readFileSync } from 'node:fs';

export const fixture = (path) => readFileSync(new URL(`../fixtures/version-2/${path}`, import.meta.url), 'utf8');

/** Rules with the constructs of version 2 in their less usual forms. */
export const ORDERS = fixture('orders.rules');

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
export const TARIFF = ['tariff.rules', 'data/Rates 2026.csv', 'fares.csv'].map((path) => ({
  path,
  text: fixture(path),
}));

export const TARIFF_FACTS = ['2025-01-01', '2026-01-01', '2027-01-01'].flatMap((day) =>
  ['0123', 'a', 'A', 'b', undefined].map((code) => ({
    day,
    code,
    trips: [null, 'bike', 'van', undefined].flatMap((kind) => [0, 2, 10, 50.5, 51].map((km) => ({ kind, km }))),
  })),
);
