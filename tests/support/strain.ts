/**
 * `STRAIN=storage,network,clock,steps deno task test` changes the timing of the browser tests.
 * A race that seldom fails an ordinary run then fails often, whether it is the page's or the test's.
 */

const LONGEST_DELAY_MS = 300;
const STALL_MS = 600;

const chosen = Deno.env.get("STRAIN")?.split(",") ?? [];

/**
 * The game runs on between a test's steps, as it would on a very slow computer. Each browser gets
 * its own pause, since a race may show at only one length.
 */
export const pauseBetweenStepsMs = chosen.includes("steps") ? Math.random() * STALL_MS : 0;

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

/**
 * Almost stops the page's clock for a moment after each input, so that a test's next step comes as
 * soon as it would on a very fast computer, before the machine has run any frames.
 */
function stalledClock(context) {
  return context.addInitScript((stallMs) => {
    const realNow = performance.now.bind(performance);
    let [lastMs, stallEndMs, lostMs] = [0, 0, 0];
    performance.now = () => {
      const nowMs = realNow();
      lostMs += 0.97 * Math.max(Math.min(nowMs, stallEndMs) - lastMs, 0);
      lastMs = nowMs;
      return nowMs - lostMs;
    };
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
    const stall = () => {
      performance.now();
      stallEndMs = lastMs + stallMs;
    };
    stall();
    for (const type of ["pointerdown", "pointerup", "keydown", "keyup", "change"]) {
      addEventListener(type, stall, true);
    }
  }, STALL_MS);
}

const STRAINS = {
  storage: (context) => slowWrites(context, 0, LONGEST_DELAY_MS),
  network: unevenRequests,
  clock: stalledClock,
  // This strain is set when the browser starts.
  steps: () => {},
};

export async function strained(context) {
  for (const name of chosen) await STRAINS[name](context);
  return context;
}
