import { destinationAt, PROVIDERS, type Provider } from './providers.ts';

const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;

export const keyInEnvironment = (provider: Provider) => variable(PROVIDERS[provider].keyVariable);

/** As it was typed. */
export const addressInEnvironment = (provider: Provider) => variable(PROVIDERS[provider].addressVariable);

/** In its one spelling. */
export function addressNamedInEnvironment(provider: Provider): string | undefined {
  const typed = addressInEnvironment(provider);
  try {
    return typed && destinationAt(provider, typed).address;
  } catch {
    // A slip in a variable must not lock anyone out of Settings.
    return undefined;
  }
}
