- name: A broken wrist with three bills
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 1
    activity: amateur sport
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: ambulance, amount: 350, treated_on: 2025-06-10 }
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
      - { kind: physiotherapy, amount: 380.5, treated_on: 2025-08-04 }
  expect:
    covered: true
    sum_insured: 210000
    medical_refund: 4930.5
    payout: 4930.5

- name: Five claim-free renewals count as three
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 5
    activity: everyday life
    intoxicated: false
    injury: permanent total disability
    bills: []
  expect:
    covered: true
    sum_insured: 230000
    payout: 230000

- name: Death, with bills, pays no more than the sum insured
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: death
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    covered: true
    medical_refund: 4200
    payout: 200000

- name: Loss of a limb after two renewals
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 2
    activity: everyday life
    intoxicated: false
    injury: loss of a limb
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    sum_insured: 220000
    injury_benefit: 110000
    payout: 114200

- name: Loss of an eye
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: loss of an eye
    bills: []
  expect:
    injury_benefit: 80000
    payout: 80000

- name: Cosmetic and late treatment are left out
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
      - { kind: cosmetic, amount: 2500, treated_on: 2025-09-01 }
      - { kind: physiotherapy, amount: 90, treated_on: 2026-06-10 }
      - { kind: physiotherapy, amount: 95, treated_on: 2026-06-11 }
  expect:
    medical_refund: 4290
    payout: 4290

- name: Bills above the limit
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 26000, treated_on: 2025-06-10 }
  expect:
    medical_refund: 20000
    payout: 20000

- name: Hurt while intoxicated
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: true
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    covered: false
    payout: 0

- name: Hurt in a motor race
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: motor racing
    intoxicated: false
    injury: loss of a limb
    bills: []
  expect:
    covered: false
    payout: 0

- name: Reported on the thirtieth day
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-07-10
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    covered: true
    payout: 4200

- name: Reported a day too late
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-07-11
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    covered: false
    payout: 0

- name: An accident before the cover began
  facts:
    cover_start: 2025-07-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    covered: false
    payout: 0

- name: One exclusion is enough to refuse
  facts:
    activity: professional sport
  expect:
    covered: false
    payout: 0

- name: Nothing is paid until the exclusions are checked
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    claim_free_renewals: 3
    injury: death
  expect:
    sum_insured: 230000
  status:
    covered: undetermined
    payout: undetermined

- name: Hurt and reported on the first day of cover
  facts:
    cover_start: 2025-06-10
    accident_date: 2025-06-10
    reported_on: 2025-06-10
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    covered: true
    payout: 4200

- name: Hurt on the day before the cover starts
  facts:
    cover_start: 2025-06-11
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
  expect:
    covered: false
    payout: 0

- name: A bill from the day before the accident
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-20
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills:
      - { kind: hospital, amount: 4200, treated_on: 2025-06-10 }
      - { kind: physiotherapy, amount: 90, treated_on: 2025-06-09 }
  expect:
    payout: 4200

- name: A report cannot come before its accident
  facts:
    cover_start: 2020-03-01
    accident_date: 2025-06-10
    reported_on: 2025-06-09
    claim_free_renewals: 0
    activity: everyday life
    intoxicated: false
    injury: temporary injury
    bills: []
  refused: An accident is reported after it happens
