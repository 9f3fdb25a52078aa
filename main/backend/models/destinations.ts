import { type Destination, destinationAt } from '../../../src/llm/providers.ts';

/** What keys and consent are filed under. */
export const destinationId = ({ provider, address }: Destination): string => `${provider} ${address}`;

/** The same, with the address in its one spelling. Throws if it is no address. */
export const normalised = <T extends Destination>(typed: T): T => ({
  ...typed,
  ...destinationAt(typed.provider, typed.address),
});
