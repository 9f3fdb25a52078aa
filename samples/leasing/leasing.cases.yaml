- name: An employee with a clean record
  facts:
    employment_type: company employee
    monthly_net_salary: 3200
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: true
    forward_to_bank_verification: null

- name: A freelancer is accepted and verified
  facts:
    employment_type: freelancer
    monthly_net_salary: 4100
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: true
    forward_to_bank_verification: true

- name: A salary exactly at the threshold
  facts:
    employment_type: company employee
    monthly_net_salary: 2000
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: true
    forward_to_bank_verification: null

- name: A salary one cent short
  facts:
    employment_type: company employee
    monthly_net_salary: 1999.99
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: false
    forward_to_bank_verification: null

- name: An unpaid loan
  facts:
    employment_type: company employee
    monthly_net_salary: 3200
    unpaid_loans: true
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: false
    forward_to_bank_verification: null

- name: Listed in the fraud database
  facts:
    employment_type: company employee
    monthly_net_salary: 3200
    unpaid_loans: false
    fraud_database: true
    thirty_percent_ruling: false
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: false
    forward_to_bank_verification: null

- name: Out of work
  facts:
    employment_type: unemployed
    monthly_net_salary: 2100
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: false
    forward_to_bank_verification: null

- name: An employee with the tax ruling
  facts:
    employment_type: company employee
    monthly_net_salary: 3200
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: true
    previous_loans: true
    ongoing_loans: false
  expect:
    loan_accepted: true
    forward_to_bank_verification: true

- name: A first-time borrower
  facts:
    employment_type: company employee
    monthly_net_salary: 3200
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: false
    ongoing_loans: false
  expect:
    loan_accepted: true
    forward_to_bank_verification: true

- name: A first loan that is still running is credit history
  facts:
    employment_type: company employee
    monthly_net_salary: 3200
    unpaid_loans: false
    fraud_database: false
    thirty_percent_ruling: false
    previous_loans: false
    ongoing_loans: true
  expect:
    loan_accepted: true
    forward_to_bank_verification: null

- name: A low salary is enough to refuse
  facts:
    monthly_net_salary: 1500
  expect:
    loan_accepted: false

- name: A good salary alone accepts nobody
  facts:
    monthly_net_salary: 5000
  goal: loan_accepted=true
  verdict: open
  missing: [employment_type, fraud_database, unpaid_loans]
