import type { UseStore } from "idb-keyval";

/**
 * Aborts open transactions when the page enters the back-forward cache, and retries them if it
 * returns. WebKit would leave them open, and the site's next page would wait on them for ever.
 */
export function guardAgainstPageFreeze(store: UseStore): UseStore {
  const underWay = new Set<IDBTransaction>();
  const interrupted = new WeakSet<IDBTransaction>();
  let untilShown: Promise<unknown> | undefined;
  const interrupt = (transaction: IDBTransaction): void => {
    try {
      transaction.abort();
      interrupted.add(transaction);
    } catch {
      // The transaction is already committing, and will finish without the page.
    }
  };
  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted) return;
    untilShown = new Promise((done) => addEventListener("pageshow", done, { once: true }))
      .then(() => untilShown = undefined);
    underWay.forEach(interrupt);
  });

  const use: UseStore = async (mode, work) => {
    await untilShown;
    let transaction: IDBTransaction | undefined;
    try {
      return await store(mode, (items) => {
        underWay.add(transaction = items.transaction);
        // The page may have been hidden while the database was opening.
        if (!untilShown) return work(items);
        interrupt(transaction);
        throw new Error("the page is hidden");
      });
    } catch (error) {
      if (transaction && interrupted.has(transaction)) return use(mode, work);
      throw error;
    } finally {
      underWay.delete(transaction!);
    }
  };
  return use;
}
