import type { Rules } from '../../renderer/state/reasoning/reasoner.ts';
import { answerFor } from '../../renderer/state/try/answer.ts';
import { entriesFrom } from '../../renderer/state/try/entries.ts';
import { KnowledgeBase } from '../../src/engine/knowledge-base.ts';
import { compileSources } from '../../src/language/compile.ts';

export function rulesFrom(text: string): Rules {
  const { kb, places, diagnostics } = compileSources([{ path: 'a.rules', text }]);
  if (!kb) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  return { kb, places };
}

/** What Try shows for these facts. */
export function answerTo(text: string, facts, job = {}) {
  const { kb } = rulesFrom(text);
  return answerFor(kb, new KnowledgeBase(kb), { entries: entriesFrom(facts, kb.inputs), asked: undefined, ...job });
}

export const SHOP = `record Line
  price: money in GBP
  discount: percent
    assume 0%
  gift: boolean
    assume false
record Order
  express: boolean
  lines: list of Line
record Customer
  name: text
  orders: list of Order
input customer: Customer

for each order in customer.orders
  output order.subtotal: money in GBP
  for each line in order.lines where not line.gift
    output line.net: money in GBP
    output line.dear: boolean
    define line.net = line.price * (1 - line.discount)
    rule gather
      then add line.net to order.subtotal
    rule costly
      when line.net > 100
      then line.dear = true
  rule express_fee
    when order.express
    then add 5 to fees
    because "Express costs extra."

define owed(order: Order) = order.subtotal
define total = sum(owed(order) for order in customer.orders) + fees
define parts = [{share: 25%}, {share: 75%}]
for each part in parts
  output part.amount: money in GBP
  output part.so_far: money in GBP
  define part.amount = total * part.share
  define part.so_far = part.amount + sum(other.so_far for other in before(part))
`;

export const ORDERS = {
  customer: {
    orders: [
      {
        express: true,
        lines: [
          { price: 120, discount: 0.125 },
          { price: 10, gift: true },
        ],
      },
      { express: false, lines: [{ price: 50 }] },
    ],
  },
};
