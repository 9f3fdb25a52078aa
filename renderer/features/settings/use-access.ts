import { useMemo, useState } from 'react';
import type { ModelAccess } from '../../../main/protocol/models.ts';
import { destinationAt, type ModelDestination, type Provider } from '../../../src/llm/providers.ts';
import { messageOf } from '../../../src/util/catching.ts';
import { call } from '../../kit/backend/call.ts';
import { useResultFor } from '../../kit/backend/use-reply.ts';

function readAddress(provider: Provider, typed: string): { destination?: ModelDestination; problem?: string } {
  try {
    return { destination: destinationAt(provider, typed) };
  } catch (error) {
    return { problem: `${messageOf(error)}.` };
  }
}

const readAccess = (destination: ModelDestination) => call('modelAccess', destination);

/** Parses an address as it is typed, and looks up its key and consent. No model server is contacted. */
export function useAccess(provider: Provider, typed: string) {
  const { destination, problem } = useMemo(() => readAddress(provider, typed), [provider, typed]);
  // A failure is not shown here. If the backend has stopped, the next button that is pressed says so.
  const stored = useResultFor(destination, readAccess).result;
  const [changed, setChanged] = useState<{ of: ModelDestination | undefined; access: ModelAccess }>();
  const access = changed && changed.of === destination ? changed.access : stored;
  return { destination, problem, access, setAccess: (access: ModelAccess) => setChanged({ of: destination, access }) };
}
