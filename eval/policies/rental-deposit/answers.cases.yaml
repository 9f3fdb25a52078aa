# These cases are model-labelled: a language model worked out each answer from the policy text.
# An output that the text leaves open in a case is not expected there.

- name: A plain short tenancy
  about: Sections 2(a), 3(b) and 5(a) give a month and a half, no interest and 21 days.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect:
    {
      maximum_deposit: 1800,
      interest: 0,
      statement_deadline: "2025-07-21",
      deductions: 0,
      penalty: 0,
      amount_due: 1100,
    }

- name: Furnished, with a pet
  about: Section 2(b)(i) gives two months and 2(c) adds 300.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: true
    animal: pet
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { maximum_deposit: 2700 }

- name: An assistance animal
  about: Section 8(a) removes the increase.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: assistance animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { maximum_deposit: 1800 }

- name: Sixty-two on the first day, furnished
  about: Section 2(b)(ii) holds even for a furnished dwelling.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: true
    animal: no animal
    tenant_born_on: "1962-03-01"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { maximum_deposit: 1200 }

- name: Sixty-two a day later, furnished
  about: Age is taken at commencement, so 2(b)(i) applies.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: true
    animal: no animal
    tenant_born_on: "1962-03-02"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { maximum_deposit: 2400 }

- name: An older tenant with a pet
  about: Section 2(c) also raises the limit of 2(b)(ii).
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: pet
    tenant_born_on: "1950-01-15"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { maximum_deposit: 1500 }

- name: A day short of two years
  about: Section 3(b) gives no interest.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2023-07-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { interest: 0, amount_due: 1100 }

- name: Two years exactly
  about: Section 3(a) counts both years, 3% of 1,100.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2023-06-30"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { interest: 33, amount_due: 1133 }

- name: Five and a half years
  about: Five complete years of simple interest on 1,250 is 93.75, rounded down.
  facts:
    monthly_rent: 1200
    deposit_paid: 1250
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2020-01-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { interest: 93, amount_due: 1343 }

- name: All three deductions
  about: Section 4(a) allows each, with cleaning at its limit.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 200
    damage_cost: 300
    cleaning_cost: 250
    tenant_smoked: false
  expect: { deductions: 750, amount_due: 350 }

- name: Cleaning above the limit
  about: Section 4(a)(iii) stops at 250.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 251
    tenant_smoked: false
  expect: { deductions: 250, amount_due: 850 }

- name: Cleaning a day short of three years
  about: Section 4(b) does not yet apply.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2022-07-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 180
    tenant_smoked: false
  expect: { interest: 33, deductions: 180, amount_due: 953 }

- name: Cleaning at three years
  about: Section 4(b) bars cleaning but not damage; interest of 49.50 rounds down.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2022-06-30"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 100
    cleaning_cost: 180
    tenant_smoked: false
  expect: { interest: 49, deductions: 100, amount_due: 1049 }

- name: A smoker after three years
  about: Section 8(b) restores cleaning, still within 250.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2022-06-30"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 600
    tenant_smoked: true
  expect: { deductions: 250, amount_due: 899 }

- name: Claims above the deposit
  about: Section 4(c) stops at the deposit with its interest.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2023-06-30"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 1200
    damage_cost: 500
    cleaning_cost: 0
    tenant_smoked: false
  expect: { interest: 33, deductions: 1133, amount_due: 0 }

- name: An address given early
  about: Section 5(a) runs from termination, the later date.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-01"
    statement_sent_on: "2025-07-10"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { statement_deadline: "2025-07-21", penalty: 0 }

- name: An address given later
  about: Section 5(a) runs from the address, so the statement is in time.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-07-10"
    statement_sent_on: "2025-07-28"
    unpaid_rent: 0
    damage_cost: 300
    cleaning_cost: 0
    tenant_smoked: false
  expect: { statement_deadline: "2025-07-31", deductions: 300, penalty: 0, amount_due: 800 }

- name: An address just inside the long stop
  about: "21 days from the address end a day before the 45 of section 5(b)."
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-07-23"
    statement_sent_on: "2025-08-01"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { statement_deadline: "2025-08-13", penalty: 0 }

- name: An address too late to extend the time
  about: Section 5(b) ends the time at 45 days, so the statement is a day late.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-07-25"
    statement_sent_on: "2025-08-15"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { statement_deadline: "2025-08-14", penalty: 25, amount_due: 1125 }

- name: No address, sent on the last day
  about: Section 5(b) allows 45 days.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: null
    statement_sent_on: "2025-08-14"
    unpaid_rent: 0
    damage_cost: 300
    cleaning_cost: 0
    tenant_smoked: false
  expect: { statement_deadline: "2025-08-14", deductions: 300, penalty: 0, amount_due: 800 }

- name: No address, sent late
  about: Section 8(c) lifts the penalty but not the forfeiture of 6(a).
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: null
    statement_sent_on: "2025-08-20"
    unpaid_rent: 0
    damage_cost: 300
    cleaning_cost: 0
    tenant_smoked: false
  expect: { deductions: 0, penalty: 0, amount_due: 1100 }

- name: Sent on the twenty-first day
  about: The last day allowed is not late.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-21"
    unpaid_rent: 200
    damage_cost: 300
    cleaning_cost: 100
    tenant_smoked: false
  expect: { deductions: 600, penalty: 0, amount_due: 500 }

- name: Sent a day late
  about: Section 6 leaves only unpaid rent and adds one day of penalty.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-22"
    unpaid_rent: 200
    damage_cost: 300
    cleaning_cost: 100
    tenant_smoked: false
  expect: { deductions: 200, penalty: 25, amount_due: 925 }

- name: Twenty-three days late
  about: "575 is still under half the rent."
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-08-13"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { penalty: 575, amount_due: 1675 }

- name: Twenty-five days late
  about: Section 6(b) stops at half the rent.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-08-15"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { penalty: 600, amount_due: 1700 }

- name: A smoker and a late statement
  about: Section 8(b) does not undo the forfeiture.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2022-06-30"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-25"
    unpaid_rent: 0
    damage_cost: 0
    cleaning_cost: 200
    tenant_smoked: true
  expect: { deductions: 0, penalty: 100, amount_due: 1249 }

- name: Arrears swallow the deposit, sent late
  about: Section 4(c) limits deductions, so the penalty is still paid.
  facts:
    monthly_rent: 1200
    deposit_paid: 1100
    furnished: false
    animal: no animal
    tenant_born_on: "1985-04-12"
    commencement_date: "2024-03-01"
    termination_date: "2025-06-30"
    address_given_on: "2025-06-30"
    statement_sent_on: "2025-07-23"
    unpaid_rent: 2400
    damage_cost: 0
    cleaning_cost: 0
    tenant_smoked: false
  expect: { deductions: 1100, penalty: 50, amount_due: 50 }
