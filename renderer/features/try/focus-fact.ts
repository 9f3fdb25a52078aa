/** Brings the field for a fact into view and puts the caret in it. */
export function focusFact(path: string): void {
  const field = [...document.querySelectorAll<HTMLElement>('[data-fact]')].find(({ dataset }) => dataset.fact === path);
  const control = field?.querySelector<HTMLElement>('input[type="text"], select, input:checked');
  field?.scrollIntoView({ block: 'nearest' });
  (control ?? field?.querySelector<HTMLElement>('input'))?.focus({ focusVisible: true } as FocusOptions);
}
