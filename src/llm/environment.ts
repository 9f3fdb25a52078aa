import { destinationAt, PROVIDERS, type Provider } from './providers.ts';

const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;

export const keyInEnvironment = (provider: Provider) => variable(PROVIDERS[provider].keyVariable);

/** The address as the variable has it. */
export const addressInEnvironment = (provider: Provider) => variable(PROVIDERS[provider].addressVariable);

/** The same address, normalised. Undefined if it is not valid. */
export function addressNamedInEnvironment(provider: Provider): string | undefined {
  const typed = addressInEnvironment(provider);
  try {
    return typed && destinationAt(provider, typed).address;
  } catch {
    // A mistyped variable must not stop Settings from opening.
    return undefined;
  }
}
