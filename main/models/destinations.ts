import { addressInEnvironment } from '../../src/llm/environment.ts';
import { type Destination, destinationAt, type Provider } from '../../src/llm/providers.ts';

/** What keys and consent are filed under. */
export const idOf = ({ provider, address }: Destination): string => `${provider} ${address}`;

/** The same, with the address in its one spelling. Throws if it is no address. */
export const respelt = <T extends Destination>(typed: T): T => ({
  ...typed,
  ...destinationAt(typed.provider, typed.address),
});

export function addressNamedInEnvironment(provider: Provider): string | undefined {
  const typed = addressInEnvironment(provider);
  try {
    return typed && destinationAt(provider, typed).address;
  } catch {
    // A slip in a variable must not lock anyone out of Settings.
    return undefined;
  }
}
