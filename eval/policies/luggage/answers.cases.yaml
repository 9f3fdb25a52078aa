# These cases are model-labelled: a language model worked out each answer from the policy text.
# An output that the text leaves open in a case is not expected there.

- name: An ordinary economy passenger
  about: Everything is inside the economy allowances of sections 3 and 4.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect:
    { carry_on_allowed: true, free_checked_pieces: 1, cargo_required: false, excess_fee: 0, checked_in_on_time: true }

- name: Economy at every limit
  about: "Sections 3 and 4 allow the limits themselves: 7 kg and 55 by 40 by 23 in the cabin, 158 cm in the hold."
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 6, length: 55, width: 40, height: 23 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 22.9, length: 78, width: 50, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: true, cargo_required: false, excess_fee: 0 }

- name: The personal item tips the weight
  about: The 7 kg of section 3 is for the bag and the personal item together.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 6.5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false }

- name: A cabin bag too long
  about: Section 3 limits each side, and 56 cm is over.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 56, width: 30, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false }

- name: A cabin bag too wide
  about: Section 3 limits each side, and 41 cm is over.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 41, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false }

- name: A cabin bag too deep in first
  about: The same size limit holds up front, and 24 cm is over.
  facts:
    travel_class: first
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 4, length: 50, width: 35, height: 20 }
      - { weight: 4, length: 50, width: 35, height: 24 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false, free_checked_pieces: 3 }

- name: Two cabin bags in economy
  about: Section 3 gives economy a single cabin bag.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 2, length: 50, width: 35, height: 20 }
      - { weight: 2, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false }

- name: Two personal items
  about: Section 3 gives one personal item beside the cabin bag.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 3, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false }

- name: Business at every limit
  about: Business has two cabin bags within 12 kg in all, and two hold bags of 32 kg.
  facts:
    travel_class: business
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 6, length: 50, width: 35, height: 20 }
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 32, length: 70, width: 45, height: 30 }
      - { weight: 32, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: true, free_checked_pieces: 2, cargo_required: false, excess_fee: 0 }

- name: Business over the cabin weight
  about: The 12 kg of section 3 is a total, not per bag.
  facts:
    travel_class: business
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 6.5, length: 50, width: 35, height: 20 }
      - { weight: 6, length: 50, width: 35, height: 20 }
    personal_items: []
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false }

- name: Three bags of each kind in first
  about: First has three hold bags free but only two in the cabin.
  facts:
    travel_class: first
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 3, length: 50, width: 35, height: 20 }
      - { weight: 3, length: 50, width: 35, height: 20 }
      - { weight: 3, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 30, length: 70, width: 45, height: 30 }
      - { weight: 30, length: 70, width: 45, height: 30 }
      - { weight: 30, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { carry_on_allowed: false, free_checked_pieces: 3, excess_fee: 0 }

- name: Just overweight in economy
  about: Section 5 charges 75 for an economy bag above the 23 kg allowance.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 23.5, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { cargo_required: false, excess_fee: 75 }

- name: The heaviest bag accepted
  about: "32 kg is still in the overweight band; cargo starts above it."
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 32, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { cargo_required: false, excess_fee: 75 }

- name: Too heavy even in first
  about: Section 5 sends any piece above 32 kg to cargo.
  facts:
    travel_class: first
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
      - { weight: 32.5, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { cargo_required: true }

- name: Just oversized
  about: The oversize band of section 5 starts at 159 cm.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 79, width: 50, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { cargo_required: false, excess_fee: 100 }

- name: The largest bag accepted
  about: "203 cm is still in the oversize band, and 30 kg is free in business."
  facts:
    travel_class: business
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 30, length: 113, width: 55, height: 35 }
    check_in_minutes: 200
    report_hours: null
  expect: { cargo_required: false, excess_fee: 100 }

- name: Too large
  about: Section 5 sends any piece above 203 cm to cargo.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 114, width: 55, height: 35 }
    check_in_minutes: 200
    report_hours: null
  expect: { cargo_required: true }

- name: Overweight and oversized
  about: The bag is in both bands of section 5, so 75 and 100 are due.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 28, length: 90, width: 50, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { excess_fee: 175 }

- name: Two extra pieces in economy
  about: Section 5 charges 150 for each piece beyond the one allowed.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 15, length: 70, width: 45, height: 30 }
      - { weight: 15, length: 70, width: 45, height: 30 }
      - { weight: 15, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { free_checked_pieces: 1, excess_fee: 300 }

- name: An extra piece and two oversized in business
  about: One piece beyond two costs 150, and oversize is 100 for each such bag.
  facts:
    travel_class: business
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 28, length: 90, width: 50, height: 30 }
      - { weight: 28, length: 90, width: 50, height: 30 }
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { free_checked_pieces: 2, excess_fee: 350 }

- name: An infant in first
  about: Section 4 gives under-twos one piece of 10 kg, with no distinction of class.
  facts:
    travel_class: first
    age: 1
    flight: domestic
    carry_on_bags: []
    personal_items: []
    checked_bags:
      - { weight: 10, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { free_checked_pieces: 1, excess_fee: 0 }

- name: A two-year-old in business
  about: From age two, section 4 gives a child what the adult has.
  facts:
    travel_class: business
    age: 2
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 25, length: 70, width: 45, height: 30 }
      - { weight: 25, length: 70, width: 45, height: 30 }
    check_in_minutes: 200
    report_hours: null
  expect: { free_checked_pieces: 2, excess_fee: 0 }

- name: Domestic, on both deadlines
  about: Sections 8 and 10 set two hours before and four hours after for domestic flights.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 120
    report_hours: 4
  expect: { checked_in_on_time: true, reported_in_time: true }

- name: Domestic, past both deadlines
  about: Under two hours before misses section 8, and five hours after misses section 10.
  facts:
    travel_class: economy
    age: 35
    flight: domestic
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 119
    report_hours: 5
  expect: { checked_in_on_time: false, reported_in_time: false }

- name: International, on both deadlines
  about: Sections 8 and 10 set three hours before and 21 days after for international flights.
  facts:
    travel_class: economy
    age: 35
    flight: international
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 180
    report_hours: 504
  expect: { checked_in_on_time: true, reported_in_time: true }

- name: International, past both deadlines
  about: Under three hours before misses section 8, and 22 days after misses section 10.
  facts:
    travel_class: economy
    age: 35
    flight: international
    carry_on_bags:
      - { weight: 5, length: 50, width: 35, height: 20 }
    personal_items:
      - { weight: 1, length: 30, width: 20, height: 10 }
    checked_bags:
      - { weight: 20, length: 70, width: 45, height: 30 }
    check_in_minutes: 179
    report_hours: 528
  expect: { checked_in_on_time: false, reported_in_time: false }
