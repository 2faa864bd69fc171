/**
 * `STRAIN=storage,network deno task test` makes the browser tests' pages slow in uneven ways. A race
 * that seldom fails an ordinary run then fails often, whether it is the page's or the test's.
 */

const LONGEST_DELAY_MS = 300;

/** Keeps each IndexedDB write open for a random time in a range, as a busy disk does. */
export function slowWrites(pageOrContext, shortestMs, longestMs = shortestMs) {
  return pageOrContext.addInitScript(([shortestMs, longestMs]) => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...args) {
      const opened = transaction.apply(this, args);
      const end = performance.now() + shortestMs + Math.random() * (longestMs - shortestMs);
      const hold = () => {
        if (performance.now() < end) opened.objectStore("items").count("").onsuccess = hold;
      };
      if (opened.mode === "readwrite") hold();
      return opened;
    };
  }, [shortestMs, longestMs]);
}

/** Delays each request by a different time, so that modules arrive in any order. */
function unevenRequests(context) {
  return context.route("**", (route) => {
    setTimeout(() => route.fallback().catch(() => {}), Math.random() * LONGEST_DELAY_MS);
  });
}

const STRAINS = {
  storage: (context) => slowWrites(context, 0, LONGEST_DELAY_MS),
  network: unevenRequests,
};

export async function strained(context) {
  for (const name of Deno.env.get("STRAIN")?.split(",") ?? []) await STRAINS[name](context);
  return context;
}
