# These cases are model-labelled: a language model worked out each answer from the policy text.
# An output that the text leaves open in a case is not expected there.

- name: Seventeen on 1 September
  about: The lower age is met on the reference date, and low income earns the top rate.
  facts:
    born_on: "2008-09-01"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, assessed_income: 15000, award: 3200 }

- name: Seventeen on 2 September
  about: Age is taken on 1 September, not when the course starts.
  facts:
    born_on: "2008-09-02"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: Twenty-five on 2 September
  about: Still under twenty-five on the reference date.
  facts:
    born_on: "2000-09-02"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: Twenty-five on 1 September
  about: Not under twenty-five on the reference date.
  facts:
    born_on: "2000-09-01"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: A care leaver of twenty-nine with a high income
  about: The closing notes raise the age limit, lift the income condition and give the top rate.
  facts:
    born_on: "1995-09-02"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 55000
    dependent_children: 0
    care_leaver: true
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: A care leaver of thirty
  about: The raised limit is under thirty.
  facts:
    born_on: "1995-09-01"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: true
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: Three years of residence exactly
  about: Three years to the day the course starts pass.
  facts:
    born_on: "2005-03-10"
    resident_since: "2022-09-22"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: A day short of three years
  about: The residence condition fails.
  facts:
    born_on: "2005-03-10"
    resident_since: "2022-09-23"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: A care leaver from outside the region
  about: Care leavers are not excused from residence.
  facts:
    born_on: "2005-03-10"
    resident_since: null
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: true
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: A newly arrived refugee
  about: The closing notes lift the residence condition.
  facts:
    born_on: "2005-03-10"
    resident_since: "2025-01-10"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: true
  expect: { qualifies: true, award: 3200 }

- name: Half a load, far from campus
  about: Sixty credits pass and halve the basic award, but not the supplement.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 60
    online_course: false
    distance_km: 51
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 2000 }

- name: Fifty-nine credits
  about: The load is below the minimum.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 59
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: A heavy load at fifty kilometres
  about: No increase above 120 credits, and the supplement needs more than fifty kilometres.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 150
    online_course: false
    distance_km: 50
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: An online course far away
  about: Online courses get no supplement.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: true
    distance_km: 200
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: A graduate in science
  about: A degree is a bar outside the shortage subjects.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: true
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: A graduate in nursing
  about: A shortage subject lifts the bar.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: nursing
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: true
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: A graduate in teaching
  about: Teaching is the other shortage subject.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: teaching
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: true
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: A funded graduate in teaching
  about: The bar stays when the bursary paid for the degree.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: teaching
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: true
    had_bursary_before: true
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: false, award: 0 }

- name: An earlier bursary but no degree
  about: The last closing note disregards it.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: true
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3200 }

- name: The top of the first band, with three children
  about: Two children after the first take 5,000 off, and 18,000 earns the top rate.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 23000
    dependent_children: 3
    care_leaver: false
    refugee: false
  expect: { qualifies: true, assessed_income: 18000, award: 3200 }

- name: Just into the second band, with one child
  about: The first child takes nothing off.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 18001
    dependent_children: 1
    care_leaver: false
    refugee: false
  expect: { qualifies: true, assessed_income: 18001, award: 2150 }

- name: The top of the second band, at ninety credits
  about: Three quarters of 2,150 is 1,612.50, halfway, so it rounds up.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 90
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 27000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 1615 }

- name: Just into the third band, at a hundred credits
  about: Five sixths of 950 is about 791.67, nearest to 790.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 100
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 27001
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 790 }

- name: At the income limit
  about: The limit is on assessed income and includes 40,000.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 42500
    dependent_children: 2
    care_leaver: false
    refugee: false
  expect: { qualifies: true, assessed_income: 40000, award: 950 }

- name: Over the income limit
  about: Assessed income is above 40,000.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-05-15"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 40001
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: false, assessed_income: 40001, award: 0 }

- name: On the closing date, with allowances above income
  about: "30 June is not late, and assessed income stops at nil."
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-06-30"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 4000
    dependent_children: 4
    care_leaver: false
    refugee: false
  expect: { qualifies: true, assessed_income: 0, award: 3200 }

- name: A day late, with the supplement
  about: A tenth comes off 3,600, supplement included.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-07-01"
    subject: science
    credits: 120
    online_course: false
    distance_km: 80
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: false
    refugee: false
  expect: { qualifies: true, award: 3240 }

- name: A care leaver twenty-eight days late at half load
  about: Still accepted, with nothing off for lateness; the load still halves the award.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-07-28"
    subject: science
    credits: 60
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: true
    refugee: false
  expect: { qualifies: true, award: 1600 }

- name: A care leaver twenty-nine days late
  about: The limit on lateness binds care leavers too.
  facts:
    born_on: "2005-03-10"
    resident_since: "2010-01-01"
    course_starts_on: "2025-09-22"
    received_on: "2025-07-29"
    subject: science
    credits: 120
    online_course: false
    distance_km: 10
    holds_degree: false
    had_bursary_before: false
    household_income: 15000
    dependent_children: 0
    care_leaver: true
    refugee: false
  expect: { qualifies: false, award: 0 }
