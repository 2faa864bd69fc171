/** An emulated phone in a browser of its own. */

import type { Browser, CDPSession, Page } from "playwright-core";
import type { Host } from "../../player/host.ts";
import { launchChromium } from "../support/browser.ts";
import { BYTES_PER_SECOND, LATENCY_MS } from "./slow_link.ts";

const ANDROID =
  "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/156.0.0.0 Mobile Safari/537.36";
const SLOW_NETWORK = {
  offline: false,
  latency: LATENCY_MS,
  downloadThroughput: BYTES_PER_SECOND,
  uploadThroughput: BYTES_PER_SECOND,
};

export interface Phone {
  browser: Browser;
  page: Page;
  cdp: CDPSession;
}

export async function withPhone<Result>(
  slow: boolean,
  work: (phone: Phone) => Promise<Result>,
): Promise<Result> {
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  try {
    const viewport = { width: 390, height: 844 };
    const page = await browser.newPage({
      viewport,
      hasTouch: true,
      isMobile: true,
      userAgent: ANDROID,
    });
    const cdp = await page.context().newCDPSession(page);
    // Lets the browser finish starting, so that the page is timed and not the launch.
    await page.waitForTimeout(500);
    if (slow) {
      await cdp.send("Network.enable").then(() =>
        cdp.send("Network.emulateNetworkConditions", SLOW_NETWORK)
      );
    }
    return await work({ browser, page, cdp });
  } finally {
    await browser.close();
  }
}

/** Runs a function in the page, on its `Host`. */
export function onHost<Result>(page: Page, work: (host: Host) => Result): Promise<Awaited<Result>> {
  return page.evaluate(`(${work})(document.querySelector("[data-player]").host)`);
}

export async function markMs(page: Page, name: string): Promise<number> {
  while (!await page.evaluate(() => performance.getEntriesByName("complete").length)) {
    await page.waitForTimeout(50);
  }
  return page.evaluate((name) => performance.getEntriesByName(name)[0].startTime, name);
}

/** Processor time of the renderer, workers and audio included, for each second of `work`. */
export async function rendererMsPerSecond(
  { browser }: Phone,
  work: () => Promise<unknown>,
): Promise<number> {
  const cdp = await browser.newBrowserCDPSession();
  const usedSeconds = async (): Promise<number> => {
    const { processInfo } = await cdp.send("SystemInfo.getProcessInfo");
    return processInfo.filter(({ type }) => type === "renderer").reduce(
      (sum, { cpuTime }) => sum + cpuTime,
      0,
    );
  };
  const [before, began] = [await usedSeconds(), performance.now()];
  await work();
  return (await usedSeconds() - before) * 1e6 / (performance.now() - began);
}
