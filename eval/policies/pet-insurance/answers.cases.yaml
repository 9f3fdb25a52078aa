# These cases are model-labelled: a language model worked out each answer from the policy text.
# An output that the text leaves open in a case is not expected there.

- name: An illness on Standard
  about: Section 4 takes 150 off 650 and pays 80% of the rest.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 650, deductible: 150, share_percent: 80, payment: 400 }

- name: Two lines on Premier
  about: Section 4 takes 75 off once for the claim and pays 90% of 500.
  facts:
    plan: premier
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 375, pre_existing: false }
      - { kind: illness, treated_on: "2025-10-01", amount: 200, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 575, deductible: 75, share_percent: 90, payment: 450 }

- name: Costs below the deductible
  about: Step 2 pays nothing and never goes negative.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 120, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 120, payment: 0 }

- name: Half a cent
  about: "90% of 100.05 is 90.045, which step 5 rounds up."
  facts:
    plan: premier
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 175.05, pre_existing: false }
    paid_this_year: 0
  expect: { payment: 90.05 }

- name: The ninety-day limit
  about: Section 1 keeps the line that is ninety days old and drops the one a day older.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-07-22", amount: 450, pre_existing: false }
      - { kind: illness, treated_on: "2025-07-21", amount: 300, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 450, payment: 240 }

- name: The illness waiting period
  about: By section 2, cover from 10 February reaches illness on the 24th, not the 23rd.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-03-05"
    lines:
      - { kind: illness, treated_on: "2025-02-23", amount: 500, pre_existing: false }
      - { kind: illness, treated_on: "2025-02-24", amount: 350, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 350, payment: 160 }

- name: Accidents around the start date
  about: Only the accident on the start date counts, and an accident-only claim has no deductible.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-03-05"
    lines:
      - { kind: accident, treated_on: "2025-02-09", amount: 200, pre_existing: false }
      - { kind: accident, treated_on: "2025-02-10", amount: 500, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 500, deductible: 0, payment: 400 }

- name: The dental waiting period
  about: By section 2, cover from 10 February reaches dental care on 10 August, not the 9th.
  facts:
    plan: premier
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: dental, treated_on: "2025-08-09", amount: 300, pre_existing: false }
      - { kind: dental, treated_on: "2025-08-10", amount: 275, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 275, payment: 180 }

- name: The dental limit is per line
  about: Section 2 counts 400, 400 and 175, before the deductible.
  facts:
    plan: premier
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: dental, treated_on: "2025-10-01", amount: 401, pre_existing: false }
      - { kind: dental, treated_on: "2025-10-01", amount: 400, pre_existing: false }
      - { kind: dental, treated_on: "2025-10-01", amount: 175, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 975, payment: 810 }

- name: Dental care on Standard
  about: Section 2 keeps dental care for Premier.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: dental, treated_on: "2025-10-01", amount: 380, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 0, payment: 0 }

- name: Routine and pre-existing lines
  about: Section 3 drops routine care and anything pre-existing, accidents too.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: routine, treated_on: "2025-10-01", amount: 90, pre_existing: false }
      - { kind: accident, treated_on: "2025-10-01", amount: 700, pre_existing: true }
      - { kind: illness, treated_on: "2025-10-01", amount: 250, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 250, deductible: 150, payment: 80 }

- name: An accident with an illness
  about: One covered illness line brings the deductible back.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: accident, treated_on: "2025-10-01", amount: 600, pre_existing: false }
      - { kind: illness, treated_on: "2025-10-01", amount: 50, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 650, deductible: 150, payment: 400 }

- name: An accident with uncovered lines
  about: Uncovered lines are ignored when deciding whether a claim is all accidents.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: accident, treated_on: "2025-10-01", amount: 600, pre_existing: false }
      - { kind: routine, treated_on: "2025-10-01", amount: 50, pre_existing: false }
      - { kind: illness, treated_on: "2025-10-01", amount: 100, pre_existing: true }
    paid_this_year: 0
  expect: { covered_costs: 600, deductible: 0, payment: 480 }

- name: The Standard annual limit
  about: Step 4 leaves 250 of 4,000, applied after the share.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 3750
  expect: { covered_costs: 650, payment: 250 }

- name: The Premier annual limit
  about: "90% of 8,000 is more than the 5,500 left of 10,000."
  facts:
    plan: premier
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 8075, pre_existing: false }
    paid_this_year: 4500
  expect: { payment: 5500 }

- name: The limit used up
  about: Step 4 leaves nothing.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 4000
  expect: { covered_costs: 650, payment: 0 }

- name: A dog turning nine
  about: Section 5 goes by the day of receipt and takes 15 points off.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2016-10-20"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { share_percent: 65, payment: 325 }

- name: A dog a day short of nine
  about: Section 5 starts at nine.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2016-10-21"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { share_percent: 80, payment: 400 }

- name: A cat a day short of twelve
  about: The endorsement for cats moves the age to twelve.
  facts:
    plan: standard
    species: cat
    pet_born_on: "2013-10-21"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { share_percent: 80, payment: 400 }

- name: A cat turning twelve on Premier
  about: The reduced share is 75%, of 575.
  facts:
    plan: premier
    species: cat
    pet_born_on: "2013-10-20"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: illness, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { share_percent: 75, payment: 431.25 }

- name: An older dog in an accident on Standard
  about: The last endorsement takes the waiver away, leaving 65% of 500.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2014-01-01"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: accident, treated_on: "2025-10-01", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { deductible: 150, share_percent: 65, payment: 325 }

- name: An older dog in an accident on Premier
  about: The last endorsement is for Standard only.
  facts:
    plan: premier
    species: dog
    pet_born_on: "2014-01-01"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: accident, treated_on: "2025-10-01", amount: 600, pre_existing: false }
    paid_this_year: 0
  expect: { deductible: 0, share_percent: 75, payment: 450 }

- name: A cat of ten in an accident on Standard
  about: Its share is not reduced, so it keeps the waiver.
  facts:
    plan: standard
    species: cat
    pet_born_on: "2015-03-01"
    start_date: "2025-02-10"
    previous_cover_ended_on: null
    claim_received_on: "2025-10-20"
    lines:
      - { kind: accident, treated_on: "2025-10-01", amount: 600, pre_existing: false }
    paid_this_year: 0
  expect: { deductible: 0, share_percent: 80, payment: 480 }

- name: A switch after seven days
  about: The endorsement on moving lifts the illness wait, but not the dental one.
  facts:
    plan: premier
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: "2025-02-03"
    claim_received_on: "2025-03-05"
    lines:
      - { kind: illness, treated_on: "2025-02-12", amount: 275, pre_existing: false }
      - { kind: dental, treated_on: "2025-02-28", amount: 300, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 275, payment: 180 }

- name: A switch after eight days
  about: The gap is too long for the endorsement on moving.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: "2025-02-02"
    claim_received_on: "2025-03-05"
    lines:
      - { kind: illness, treated_on: "2025-02-12", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 0, payment: 0 }

- name: A switch, with treatment in the gap
  about: Section 3 excludes treatment before the start date even without a waiting period.
  facts:
    plan: standard
    species: dog
    pet_born_on: "2020-05-10"
    start_date: "2025-02-10"
    previous_cover_ended_on: "2025-02-05"
    claim_received_on: "2025-03-05"
    lines:
      - { kind: illness, treated_on: "2025-02-08", amount: 650, pre_existing: false }
    paid_this_year: 0
  expect: { covered_costs: 0, payment: 0 }
