import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export function onPath(...names: string[]): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** `CHROME_PATH`, an installed Chrome or Chromium, or the one that Playwright downloaded. */
export async function findChromium(): Promise<string | undefined> {
  const { chromium } = await import("playwright-core");
  return Deno.env.get("CHROME_PATH") ?? onPath(...NAMES) ??
    [...PLACES, chromium.executablePath()].find(existsSync);
}

export async function launchChromium(args: string[] = []) {
  const { chromium } = await import("playwright-core");
  const executablePath = await findChromium();
  if (!executablePath) {
    throw new Error("No Chrome or Chromium: run `deno task test` to install one");
  }
  return chromium.launch({ executablePath, args: ["--disable-quic", ...args] });
}
