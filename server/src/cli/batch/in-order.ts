/**
 * Works on up to `limit` items at once and finishes them in order, each as soon as it can be, even while the source
 * waits for more. After a failure nothing more is finished.
 */
export async function inOrder<Item, Result>(
  items: AsyncIterable<Item>,
  limit: number,
  work: (item: Item) => Promise<Result>,
  finish: (item: Item, result: Result) => Promise<void>,
): Promise<void> {
  const underWay: Promise<void>[] = [];
  let last = Promise.resolve();
  let failed = false;
  for await (const item of items) {
    if (failed) break;
    const result = work(item);
    last = last.then(async () => finish(item, await result));
    // A failure is thrown where its turn is awaited, and must not count as unhandled before then.
    for (const promise of [result, last]) promise.catch(() => (failed = true));
    underWay.push(last);
    if (underWay.length >= limit) await underWay.shift();
  }
  await last;
}
