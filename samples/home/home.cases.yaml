- name: Five items, of which two are refused
  facts:
    loss_date: 2026-12-10
    received: 2026-12-18
    postcode: "1011"
    lines: &five_items
      - { category: furniture, amount: 100, receipt: true }
      - { category: electronics, amount: 1299.99, receipt: true, serial: A1 }
      - { category: jewellery, amount: 1500, receipt: true }
      - { category: electronics, amount: 300, receipt: true, serial: A1 }
      - { category: furniture, amount: 600, receipt: false }
  expect:
    payable: 1989.99
    lines:
      - { allowed: 100, excess_taken: 100, paid: 0, refusal: null }
      - { allowed: 1039.992, excess_taken: 50, paid: 989.99, refusal: null }
      - { allowed: 1000, excess_taken: 0, paid: 1000, refusal: null }
      - { allowed: 0, excess_taken: 0, paid: 0, refusal: claimed twice }
      - { allowed: 0, excess_taken: 0, paid: 0, refusal: no receipt }

- name: Before July 2026 no receipt is needed
  facts:
    loss_date: 2026-06-30
    received: 2026-07-02
    postcode: "1011"
    lines: *five_items
  expect:
    lines[5].paid: 600
    lines[5].refusal: null
    payable: 2589.99
    reply_by: 2026-07-16

- name: The jewellery cap is higher in 2027
  facts:
    loss_date: 2027-01-01
    received: 2027-01-04
    postcode: "1011"
    lines: *five_items
  expect:
    lines[3].paid: 1200
    payable: 2189.99

- name: Cash is not covered, and an unlisted postcode has the usual excess
  facts:
    loss_date: 2026-09-01
    received: 2026-09-01
    postcode: "9999"
    lines:
      - { category: cash, amount: 200, receipt: true }
      - { category: furniture, amount: 500, receipt: false }
  expect:
    lines[1].refusal: cash
    lines[2].paid: 250
    payable: 250

- name: A missing receipt holds up its own item and those after it
  facts:
    loss_date: 2026-09-01
    received: 2026-09-03
    postcode: "1011"
    lines:
      - { category: furniture, amount: 400, receipt: true }
      - { category: furniture, amount: 900 }
  expect:
    lines[1].paid: 250
  status:
    lines[2].paid: undetermined
    payable: undetermined
  missing:
    - lines[2].receipt

- name: A claim without items pays nothing
  facts: { loss_date: 2026-09-01, received: 2026-09-03, postcode: "1011", lines: [] }
  expect: { payable: 0 }

- name: A claim cannot arrive before its loss
  facts: { loss_date: 2026-09-02, received: 2026-09-01, postcode: "1011", lines: [] }
  refused: A claim comes after its loss

- name: A loss on the last day of 2025 is not covered
  facts: { loss_date: 2025-12-31, received: 2026-01-05, postcode: "1011", lines: [] }
  refused: The loss is in 2026 or later

- name: Jewellery lost on the first day of cover, in postcode 0872
  facts:
    loss_date: 2026-01-01
    received: 2026-01-05
    postcode: "0872"
    lines: [{ category: jewellery, amount: 1500, receipt: true }]
  expect: { payable: 900 }

- name: Jewellery lost on the last day of the lower cap, in postcode 1012
  facts:
    loss_date: 2026-12-31
    received: 2026-12-31
    postcode: "1012"
    lines: [{ category: jewellery, amount: 1500, receipt: true }]
  expect: { payable: 850, reply_by: 2027-01-15 }

- name: A cent over the limit, on the first day that needs a receipt
  facts:
    loss_date: 2026-07-01
    received: 2026-07-02
    postcode: "1011"
    lines: [{ category: furniture, amount: 500.01, receipt: false }]
  expect: { payable: 0 }

- name: A reply that is due on Christmas Eve, in postcode 2513
  facts:
    loss_date: 2026-12-08
    received: 2026-12-10
    postcode: "2513"
    lines: [{ category: furniture, amount: 400, receipt: true }]
  expect: { payable: 200, reply_by: 2026-12-24 }

- name: A reply that waits for Christmas, in postcode 3011
  facts:
    loss_date: 2026-12-08
    received: 2026-12-11
    postcode: "3011"
    lines: [{ category: furniture, amount: 400, receipt: true }]
  expect: { payable: 225, reply_by: 2026-12-28 }

- name: The excess in postcode 9726
  facts:
    loss_date: 2026-09-01
    received: 2026-09-03
    postcode: "9726"
    lines: [{ category: furniture, amount: 400, receipt: true }]
  expect: { payable: 275 }
