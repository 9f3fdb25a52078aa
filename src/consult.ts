import { analyse } from './analysis/thread/analyse.ts';
import { Consultation, type ConsultOptions } from './consult/consultation.ts';
import { toNamedKb } from './consult/facts/named-kb.ts';
import type { KnowledgeBase } from './engine/knowledge-base.ts';
import { HornbookError } from './kb/errors.ts';
import { openModel } from './llm/client.ts';
import type { Model } from './llm/model.ts';
import { DEFAULT_CLAUDE, destinationAt, PROVIDERS, type Provider } from './llm/providers.ts';

export type { Turn } from './consult/consultation.ts';
export type { SavedConsultation } from './consult/facts/saved-consultation.ts';
export type { Action, FactSource } from './consult/hooks.ts';
export type { Inquiry, Insight } from './consult/insights/insight.ts';
export type { Consultation, ConsultOptions, Model };

/** Begins a consultation, or resumes `options.saved`. A knowledge base without a name is identified by its position, from 1. */
export function consult(kbs: KnowledgeBase | readonly KnowledgeBase[], options: ConsultOptions = {}): Consultation {
  const namedKbs = [kbs].flat().map((kb, at) => {
    if (typeof kb?.decide !== 'function') throw new HornbookError('consult takes what `load` or `compile` gives');
    return toNamedKb(kb.toJSON(), String(at + 1));
  });
  return new Consultation(namedKbs, (task, limits) => analyse(task, limits, { signal: options.signal }), options);
}

export interface ModelChoice {
  provider: Provider;
  /** Needed for `openai`. */
  baseUrl?: string;
  model?: string;
  /** No variable of the environment is read. */
  key?: string;
  contextTokens?: number;
}

/** Claude, or an OpenAI-compatible server. Nothing is sent until a consultation needs it. */
export function modelAt({ provider, baseUrl, model, key, contextTokens }: ModelChoice): Model {
  const isClaude = provider === 'anthropic';
  if (!isClaude && (provider !== 'openai' || !baseUrl || !model))
    throw new HornbookError('give the provider `anthropic`, or `openai` with a `baseUrl` and a `model`');
  const destination = destinationAt(provider, baseUrl ?? PROVIDERS.anthropic.ownAddress);
  return openModel({ ...destination, key }, model ?? DEFAULT_CLAUDE, contextTokens);
}
