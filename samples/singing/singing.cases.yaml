- name: Walks and eats
  facts: { walks: true, eats: true, drinks: false }
  expect: { must_sing: true }

- name: Walks and drinks
  facts: { walks: true, eats: false, drinks: true }
  expect: { must_sing: true }

- name: Walks without refreshment
  facts: { walks: true, eats: false, drinks: false }
  expect: { must_sing: false }

- name: Eats and drinks sitting down
  facts: { walks: false, eats: true, drinks: true }
  expect: { must_sing: false }

- name: Not walking settles it
  facts: { walks: false }
  expect: { must_sing: false }

- name: A walker who drinks need not be asked about food
  facts: { walks: true, drinks: true }
  expect: { must_sing: true }
