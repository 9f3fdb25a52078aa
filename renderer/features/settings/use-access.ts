import { useEffect, useMemo, useState } from 'react';
import type { ModelAccess } from '../../../main/protocol/models.ts';
import { destinationAt, type ModelDestination, type Provider } from '../../../src/llm/providers.ts';
import { call } from '../../kit/backend/call.ts';
import { reasonOf } from '../../kit/controls/notices.tsx';

function readAddress(provider: Provider, typed: string): { destination?: ModelDestination; problem?: string } {
  try {
    return { destination: destinationAt(provider, typed) };
  } catch (error) {
    return { problem: `${reasonOf(error)}.` };
  }
}

/** Follows an address as it is typed, with the key and consent that belong to it. No server is contacted. */
export function useAccess(provider: Provider, typed: string) {
  const { destination, problem } = useMemo(() => readAddress(provider, typed), [provider, typed]);
  const [known, setKnown] = useState<{ of: ModelDestination | undefined; access: ModelAccess }>();
  useEffect(() => {
    if (!destination) return;
    let isCurrent = true;
    // If the backend is gone, the next button pressed says so.
    call('modelAccess', destination).then(
      (access) => isCurrent && setKnown({ of: destination, access }),
      () => undefined,
    );
    return () => {
      isCurrent = false;
    };
  }, [destination]);
  return {
    destination,
    problem,
    access: known?.of === destination ? known?.access : undefined,
    setAccess: (access: ModelAccess) => setKnown({ of: destination, access }),
  };
}
