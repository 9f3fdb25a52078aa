import { screenOf } from './screen.ts';

/** The parts of the Draft view, beside those of the whole studio. */
export function reviewOf(page) {
  const screen = screenOf(page);
  const card = (name) => page.getByRole('listitem', { name, exact: true });
  return {
    ...screen,
    card,
    press: (name, action) => card(name).getByRole('button', { name: action, exact: true }).click(),
    policy: page.getByRole('region', { name: 'Policy' }),
    coverage: page.getByRole('status', { name: 'Coverage of the policy' }),
    async paste(reply) {
      await page.getByRole('dialog').getByLabel('Paste its whole reply').fill(reply);
      await screen.button('Check the reply').click();
    },
  };
}
