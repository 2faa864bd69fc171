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

/** The same engine with no browser around it, which opens a profile for half the work. */
export function launchLightChromium(slowMo = 0) {
  const shell = Deno.env.has("CHROME_PATH") ? undefined : onPath("chromium-headless-shell");
  return launchChromium(["--host-resolver-rules=MAP localhost 127.0.0.1"], shell, slowMo);
}

export async function launchChromium(args: string[] = [], executablePath?: string, slowMo = 0) {
  const { chromium } = await import("playwright-core");
  executablePath ??= await findChromium();
  if (!executablePath) {
    throw new Error("No Chrome or Chromium: run `deno task test` to install one");
  }
  return chromium.launch({ executablePath, args: ["--disable-quic", ...args], slowMo });
}
