import assert from "node:assert/strict";
import { join } from "node:path";
import { withHost } from "../support/pages.ts";
import { type Engine, eventually } from "./engine.ts";

/** A user's verbs, in any engine. */
export class Visitor {
  constructor(readonly engine: Engine) {}

  /** Calls a function in the page. */
  call(work, ...args) {
    return this.engine.evaluate(`(${work})(...${JSON.stringify(args)})`);
  }

  /** Calls a function in the page with the running `Host`. */
  withHost(work, argument) {
    return withHost(this.engine, work, argument);
  }

  until(holds, argument) {
    return eventually(`${holds}`, () => this.withHost(holds, argument));
  }

  untilPresent(selector: string) {
    return eventually(selector, () => this.call((s) => !!document.querySelector(s), selector));
  }

  /** Loads a game's page afresh, even if only the fragment differs, and waits until it is live. */
  async openGame(url: string, state = "running"): Promise<void> {
    await this.engine.open("about:blank");
    await this.engine.open(url);
    await this.call(() => {
      const seen = globalThis.seen = { faults: [], pointer: "" };
      addEventListener("error", ({ message }) => seen.faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => seen.faults.push(String(reason)));
      addEventListener("securitypolicyviolation", (event) => seen.faults.push(event.blockedURI));
      addEventListener("pointerdown", ({ pointerType }) => seen.pointer = pointerType);
    });
    await this.untilPresent(`[data-state=${state}] .tools:enabled`);
  }

  tapKey(key: string): Promise<void> {
    return this.tap(`[data-key="${key}"]`);
  }

  /** Does nothing if the page has no such element just now. */
  async tap(selector: string): Promise<void> {
    const box = await this.call(
      (selector) => document.querySelector(selector)?.getBoundingClientRect().toJSON(),
      selector,
    );
    if (!box) return;
    await this.engine.tap(Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2));
    assert.equal(await this.call(() => globalThis.seen.pointer), this.engine.pointer);
  }

  async assertNoFaults(): Promise<void> {
    assert.deepEqual(await this.call(() => globalThis.seen.faults), []);
    assert.ifError(
      await this.withHost(({ player }) => player.pauses.has("fault") ? `${player.fault}` : null),
    );
  }

  /** For a failure's message. */
  describePage() {
    return this.call(() => {
      const root = document.querySelector("[data-player]");
      const { pauses = [], fault, run } = root?.host?.player ?? {};
      return JSON.stringify({
        path: location.pathname,
        state: root?.dataset.state,
        pauses: [...pauses],
        fault: fault?.message,
        frame: run?.frame,
        window: { innerWidth, innerHeight, scrollY },
        faults: globalThis.seen?.faults,
        text: (root ?? document.body).innerText.slice(0, 200),
      });
    });
  }

  /** Only if `SCREENSHOTS` names a folder. */
  async keepScreenshot(name: string): Promise<void> {
    const folder = Deno.env.get("SCREENSHOTS");
    if (!folder) return;
    await Deno.mkdir(folder, { recursive: true });
    await Deno.writeFile(join(folder, `${name}.png`), await this.engine.screenshot());
  }
}
