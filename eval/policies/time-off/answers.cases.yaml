# These cases are model-labelled: a language model worked out each answer from the policy text.
# An output that the text leaves open in a case is not expected there.

- name: Five years, full-time
  about: The lowest vacation band, eight fixed and four chosen holidays, and the 48-hour sick minimum.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2020-03-02"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect:
    {
      vacation_weeks: 3,
      fixed_holidays: 8,
      personal_choice_holidays: 4,
      minimum_sick_hours: 48,
      sick_hours_carried_over: 0,
      sick_hours_paid_out: 0,
    }

- name: One year of service
  about: The lowest vacation band has no lower bound.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2024-01-01"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 3, personal_choice_holidays: 4 }

- name: A day short of ten years
  about: Under ten years is the three-week band.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2015-06-17"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 3 }

- name: Ten years to the day
  about: The four-week band includes ten years.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2015-06-16"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 4 }

- name: Ten calendar years apart, but nine served
  about: The bands count service, and nine and a half years is under ten.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2015-12-15"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 3 }

- name: Fifteen years
  about: Service alters the vacation band, but neither holidays nor sick time.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2010-04-01"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 4, fixed_holidays: 8, personal_choice_holidays: 4, minimum_sick_hours: 48 }

- name: Hired on the last day of 2003
  about: Hired before 2004 and past twenty years, so the five-week band.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2003-12-31"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 5 }

- name: Hired on the first day of 2004
  about: The five-week band needs a hire before that day.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "2004-01-01"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 4 }

- name: Twenty-five years, hired too late
  about: No length of service makes up for a hire after the cut-off.
  today: "2030-06-17"
  facts:
    employment: regular full-time
    hired_on: "2005-02-01"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 4 }

- name: An early hire a day short of twenty years
  about: The five-week band needs twenty years as well as the early hire.
  today: "2023-09-14"
  facts:
    employment: regular full-time
    hired_on: "2003-09-15"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 4 }

- name: An early hire at twenty years to the day
  about: The five-week band includes twenty years.
  today: "2023-09-15"
  facts:
    employment: regular full-time
    hired_on: "2003-09-15"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 5 }

- name: An early hire with eight years
  about: The early hire date gives nothing by itself.
  today: "2011-10-03"
  facts:
    employment: regular full-time
    hired_on: "2003-09-15"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 3 }

- name: Thirty-five years
  about: The five-week band is the highest, and the bands do not add up.
  today: "2025-06-16"
  facts:
    employment: regular full-time
    hired_on: "1990-01-08"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 5, personal_choice_holidays: 4 }

- name: Part-time, five years
  about: The vacation plan is for every regular employee.
  today: "2025-06-16"
  facts:
    employment: regular part-time
    hired_on: "2020-03-02"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 3 }

- name: Part-time, twelve years
  about: Regular part-timers move up the same bands.
  today: "2025-06-16"
  facts:
    employment: regular part-time
    hired_on: "2013-02-04"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 4 }

- name: Part-time, an early hire
  about: The five-week band does not ask for full-time work.
  today: "2025-06-16"
  facts:
    employment: regular part-time
    hired_on: "2000-05-01"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { vacation_weeks: 5 }

- name: Supplemental
  about: Supplemental staff are shut out of chosen holidays.
  today: "2025-06-16"
  facts:
    employment: supplemental
    hired_on: "2020-03-02"
    unused_sick_hours: 0
    law_requires_carryover: false
  expect: { personal_choice_holidays: 0 }

- name: Supplemental with long service
  about: The exclusion from chosen holidays has no exception for service, and sick time is paid out to nobody.
  today: "2025-06-16"
  facts:
    employment: supplemental
    hired_on: "2000-05-01"
    unused_sick_hours: 8
    law_requires_carryover: false
  expect: { personal_choice_holidays: 0, sick_hours_paid_out: 0 }

- name: Unused sick time lapses
  about: Without a legal requirement nothing carries over, and nothing is paid instead.
  today: "2025-12-31"
  facts:
    employment: regular full-time
    hired_on: "2020-03-02"
    unused_sick_hours: 16
    law_requires_carryover: false
  expect: { sick_hours_carried_over: 0, sick_hours_paid_out: 0 }

- name: The law keeps unused sick time
  about: A legal requirement is the one exception to lapsing; it brings no payout.
  today: "2025-12-31"
  facts:
    employment: regular full-time
    hired_on: "2020-03-02"
    unused_sick_hours: 16
    law_requires_carryover: true
  expect: { sick_hours_carried_over: 16, sick_hours_paid_out: 0 }

- name: The law applies but nothing is left
  about: Only unused time can carry over.
  today: "2025-12-31"
  facts:
    employment: regular full-time
    hired_on: "2020-03-02"
    unused_sick_hours: 0
    law_requires_carryover: true
  expect: { sick_hours_carried_over: 0, sick_hours_paid_out: 0 }

- name: A whole year of sick time unused
  about: Long service earns neither carryover nor payout.
  today: "2025-12-31"
  facts:
    employment: regular full-time
    hired_on: "1998-07-01"
    unused_sick_hours: 48
    law_requires_carryover: false
  expect: { vacation_weeks: 5, minimum_sick_hours: 48, sick_hours_carried_over: 0, sick_hours_paid_out: 0 }
