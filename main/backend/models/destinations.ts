import { destinationAt, type ModelDestination } from '../../../src/llm/providers.ts';

/** The id under which a key and consent are stored. */
export const destinationId = ({ provider, address }: ModelDestination): string => `${provider} ${address}`;

/** A copy with the address normalised. Throws if the address is not valid. */
export const normalised = <T extends ModelDestination>(typed: T): T => ({
  ...typed,
  ...destinationAt(typed.provider, typed.address),
});
