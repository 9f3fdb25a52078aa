# These cases are model-labelled: a language model worked out each answer from the policy text.
# An output that the text leaves open in a case is not expected there.

- name: An ordinary applicant
  about: Every criterion is met; financial records are asked only of the self-employed. The flat penalty beats 5% of 400.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true, debt_to_income_percent: 20, needs_additional_approval: false, late_penalty: 25 }

- name: Just eighteen
  about: The age criterion includes 18.
  facts:
    age: 18
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true }

- name: Seventeen
  about: The age criterion starts at 18.
  facts:
    age: 17
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: false }

- name: Seventeen with a co-signer
  about: The co-signer exception names credit and income, not age.
  facts:
    age: 17
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: true
    monthly_payment: 400
  expect: { eligible: false }

- name: A resident who is no citizen
  about: Residence and citizenship are alternatives.
  facts:
    age: 35
    us_citizen: false
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true }

- name: A citizen living abroad
  about: Citizenship alone satisfies the residency criterion.
  facts:
    age: 35
    us_citizen: true
    us_resident: false
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true }

- name: Neither, with a co-signer
  about: One of residence and citizenship is needed, and the co-signer exception does not reach it.
  facts:
    age: 35
    us_citizen: false
    us_resident: false
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: true
    monthly_payment: 400
  expect: { eligible: false }

- name: The lowest credit score
  about: "600 is the minimum, so it passes."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 600
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true }

- name: A point short
  about: "599 misses the credit minimum; other terms would be a matter of discretion."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 599
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: false }

- name: A point short with a co-signer
  about: The exceptions let a qualified co-signer make up for the score.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 599
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: true
    monthly_payment: 400
  expect: { eligible: true }

- name: The lowest income
  about: "30,000 is the minimum, so it passes; 500 is a fifth of 2,500 a month."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 30000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 500
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true, debt_to_income_percent: 20 }

- name: A dollar short
  about: "29,999 misses the income minimum."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 29999
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 500
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: false }

- name: Low income with a co-signer
  about: The exceptions let a qualified co-signer make up for income.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 24000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 500
    loan_amount: 20000
    qualified_cosigner: true
    monthly_payment: 400
  expect: { eligible: true, debt_to_income_percent: 25 }

- name: Undocumented income
  about: The income criterion demands evidence.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: false
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: false }

- name: A pensioner
  about: Dependable income is an alternative to steady work.
  facts:
    age: 70
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: false
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true }

- name: No steady work or income
  about: The employment criterion needs one of the two.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: false
    reliable_income: false
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: false }

- name: Self-employed with two years of records
  about: Two years is enough for the self-employed.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: true
    years_of_records: 2
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true }

- name: Self-employed with too few records
  about: The self-employed need two years of records.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: true
    years_of_records: 1.5
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: false }

- name: Debt at the limit
  about: "2,000 of 5,000 a month is 40%, the most allowed."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 2000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: true, debt_to_income_percent: 40 }

- name: Debt over the limit
  about: "2,050 of 5,000 a month is 41%, above the most allowed."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 2050
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 400
  expect: { eligible: false, debt_to_income_percent: 41 }

- name: The smallest loan
  about: The range of amounts starts at 5,000.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 5000
    qualified_cosigner: false
    monthly_payment: 150
  expect: { eligible: true, needs_additional_approval: false, late_penalty: 25 }

- name: Too small a loan
  about: "4,999 is below the range, and only amounts above it go for further approval."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 4999
    qualified_cosigner: false
    monthly_payment: 150
  expect: { eligible: false, needs_additional_approval: false }

- name: The largest loan
  about: The range ends at 50,000. The penalty is the larger of 25 and 5% of 1,000.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 50000
    qualified_cosigner: false
    monthly_payment: 1000
  expect: { eligible: true, needs_additional_approval: false, late_penalty: 50 }

- name: Above the largest loan
  about: An amount above the range goes for further approval, which leaves eligibility open.
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 50001
    qualified_cosigner: false
    monthly_payment: 1000
  expect: { needs_additional_approval: true }

- name: Where the two penalties meet
  about: "5% of 500 equals the flat penalty."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 500
  expect: { late_penalty: 25 }

- name: Just past where they meet
  about: "5% of 510 is more than the flat penalty."
  facts:
    age: 35
    us_citizen: true
    us_resident: true
    credit_score: 700
    annual_income: 60000
    income_proof: true
    stable_employment: true
    reliable_income: true
    self_employed: false
    years_of_records: 0
    monthly_debt: 1000
    loan_amount: 20000
    qualified_cosigner: false
    monthly_payment: 510
  expect: { late_penalty: 25.5 }
