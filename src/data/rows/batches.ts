/** Lets the thread handle its messages. Work on data in memory never waits, so it would not hear a request to cancel. */
export const yieldToEventLoop = (): Promise<void> => new Promise((resume) => setTimeout(resume));

/** The items in lists of `size`, with a turn of the event loop after each full list. */
export async function* inBatches<Item>(items: Iterable<Item>, size: number): AsyncGenerator<Item[]> {
  const batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch.splice(0);
    await yieldToEventLoop();
  }
  if (batch.length > 0) yield batch;
}
