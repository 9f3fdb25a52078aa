import { PROVIDERS, type Provider } from './providers.ts';

const variable = (name: string): string | undefined => process.env[name]?.trim() || undefined;

export const keyInEnvironment = (provider: Provider) => variable(PROVIDERS[provider].keyVariable);

/** As it was typed. */
export const addressInEnvironment = (provider: Provider) => variable(PROVIDERS[provider].addressVariable);
