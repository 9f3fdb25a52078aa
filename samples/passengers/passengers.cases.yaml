- name: A schoolchild
  facts: { age: 10 }
  expect: { passenger: child }

- name: A newborn
  facts: { age: 0 }
  expect: { passenger: toddler }

- name: The last year as a toddler
  facts: { age: 4 }
  expect: { passenger: toddler }

- name: Just turned five
  facts: { age: 5 }
  expect: { passenger: child }

- name: The last year as a child
  facts: { age: 17 }
  expect: { passenger: child }

- name: Just turned eighteen
  facts: { age: 18 }
  expect: { passenger: adult }

- name: Age not given yet
  facts: {}
  status: { passenger: undetermined }
  missing: [age]
