# These cases are model-labelled: a language model worked out each answer from the policy text.
# An output that the text leaves open in a case is not expected there.

- name: An ordinary month
  about: Ten units in each of the first two blocks, and sewer on 18.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 20
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect:
    {
      service_charge: 14,
      volume_charge: 30.5,
      summer_surcharge: 0,
      sewer_charge: 26.1,
      assistance_credit: 0,
      bill: 70.6,
    }

- name: No water used
  about: The service charge and the sewer minimum are still due.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 0
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 0, sewer_charge: 8, bill: 22 }

- name: Under the sewer minimum
  about: Sewer on 5.4 would be 7.83, so the minimum applies.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 6
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 7.2, sewer_charge: 8, bill: 29.2 }

- name: Over the sewer minimum
  about: Sewer on 6.3 is 9.135, and the half cent goes up.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 7
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 8.4, sewer_charge: 9.14, bill: 31.54 }

- name: The top of block 1
  about: All ten units are at the first rate.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 10
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 12, sewer_charge: 13.05, bill: 39.05 }

- name: Into block 2, with no sewer
  about: Only the eleventh unit is at the second rate; without a connection even the minimum falls away.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 11
    read_on: "2025-03-15"
    sewer_connected: false
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 13.85, sewer_charge: 0, bill: 27.85 }

- name: The top of block 2 in summer
  about: The surcharge needs more than 25 units.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 25
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 39.75, summer_surcharge: 0, sewer_charge: 32.63, bill: 86.38 }

- name: Into block 3 in summer
  about: The surcharge is an eighth of the whole 42.35.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 26
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 42.35, summer_surcharge: 5.29, sewer_charge: 33.93, bill: 95.57 }

- name: The top of block 3 on May 31
  about: Summer has not begun.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 50
    read_on: "2025-05-31"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 104.75, summer_surcharge: 0, sewer_charge: 65.25, bill: 184 }

- name: Into block 4 on June 1
  about: Summer includes its first day; 13.6125 and 66.555 are rounded separately.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 51
    read_on: "2025-06-01"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 108.9, summer_surcharge: 13.61, sewer_charge: 66.56, bill: 203.07 }

- name: September 30
  about: Summer includes its last day.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 30
    read_on: "2025-09-30"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 52.75, summer_surcharge: 6.59, bill: 112.49 }

- name: October 1
  about: Summer is over.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 30
    read_on: "2025-10-01"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { summer_surcharge: 0, bill: 105.9 }

- name: Two amounts that round up
  about: "8.21875 and 45.675 are each rounded before the sum, which gains a cent."
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 35
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { volume_charge: 65.75, summer_surcharge: 8.22, sewer_charge: 45.68, bill: 133.65 }

- name: A business in summer
  about: The uniform rate applies, and the medical exemption is for homes only.
  facts:
    account_class: commercial
    meter_size: 40
    meter_for_sprinklers: false
    usage: 100
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 0
    medical_certificate: true
    swimming_pool: false
  expect: { service_charge: 48, volume_charge: 235, summer_surcharge: 29.38, sewer_charge: 130.5, bill: 442.88 }

- name: A business with residential concessions
  about: The sprinkler rate, winter average and credit are all for homes only.
  facts:
    account_class: commercial
    meter_size: 25
    meter_for_sprinklers: true
    usage: 20
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: 10
    assistance_enrolled: true
    household_size: 0
    medical_certificate: false
    swimming_pool: false
  expect: { service_charge: 22.5, volume_charge: 47, sewer_charge: 26.1, assistance_credit: 0, bill: 95.6 }

- name: A lower winter average
  about: The average of 12 is less than 18, and is used as it stands.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 20
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: 12
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { sewer_charge: 17.4, bill: 61.9 }

- name: A higher winter average
  about: Ninety percent of the use, 18, is less than the average of 19.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 20
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: 19
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { sewer_charge: 26.1 }

- name: A 25 mm meter
  about: Without sprinklers the listed charge applies.
  facts:
    account_class: residential
    meter_size: 25
    meter_for_sprinklers: false
    usage: 20
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { service_charge: 22.5, bill: 79.1 }

- name: A sprinkler meter with assistance
  about: Condition 3 gives the 20 mm charge, and the credit is 30% of 44.50.
  facts:
    account_class: residential
    meter_size: 25
    meter_for_sprinklers: true
    usage: 20
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: true
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { service_charge: 14, assistance_credit: 13.35, bill: 57.25 }

- name: A 40 mm sprinkler meter
  about: Condition 3 names only the 25 mm meter.
  facts:
    account_class: residential
    meter_size: 40
    meter_for_sprinklers: true
    usage: 20
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: false
    swimming_pool: false
  expect: { service_charge: 48 }

- name: Assistance for four people
  about: "30% of 66.75 is just above the ordinary ceiling."
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 30
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: true
    household_size: 4
    medical_certificate: false
    swimming_pool: false
  expect: { assistance_credit: 20, bill: 85.9 }

- name: Assistance for five people in summer
  about: Condition 4 lets 20.025 through, rounded up; the surcharge earns no credit.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 30
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: true
    household_size: 5
    medical_certificate: false
    swimming_pool: false
  expect: { summer_surcharge: 6.59, assistance_credit: 20.03, bill: 92.46 }

- name: The higher ceiling
  about: "30% of 118.75 is above the 35 of condition 4."
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 50
    read_on: "2025-03-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: true
    household_size: 6
    medical_certificate: false
    swimming_pool: false
  expect: { assistance_credit: 35, bill: 149 }

- name: A medical certificate
  about: Condition 2 lifts the surcharge.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 30
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: true
    swimming_pool: false
  expect: { summer_surcharge: 0, bill: 105.9 }

- name: A medical certificate and a pool
  about: Condition 5 brings the surcharge back.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 30
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: false
    household_size: 3
    medical_certificate: true
    swimming_pool: true
  expect: { summer_surcharge: 6.59, bill: 112.49 }

- name: A certificate, a pool and assistance
  about: The end of condition 5 restores the exemption.
  facts:
    account_class: residential
    meter_size: 20
    meter_for_sprinklers: false
    usage: 30
    read_on: "2025-07-15"
    sewer_connected: true
    winter_average: null
    assistance_enrolled: true
    household_size: 3
    medical_certificate: true
    swimming_pool: true
  expect: { summer_surcharge: 0, assistance_credit: 20, bill: 85.9 }
