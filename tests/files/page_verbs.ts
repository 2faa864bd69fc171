/** What a user does with their own files on a page. */

import { Buffer } from "node:buffer";
import { button, live, until } from "../support/pages.ts";

/** `files` are by name. */
export function pick(picker, files) {
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  return picker.setInputFiles(payloads);
}

export const open = (page, files) => pick(page.getByLabel("Open a file"), files);

/** `text` is a string or a pattern, in which a dot also matches the end of a line. */
export function untilScreen(page, text) {
  const shows = (host, pattern) =>
    new RegExp(pattern, "s").test(host.player.run?.machine.screenText().join("\n") ?? "");
  return until(page, shows, text.source ?? RegExp.escape(text));
}

export function untilRunning(page, id) {
  return until(page, (host, id) => host.player.run?.cartridge.id.startsWith(id), id);
}

export const untilNotice = (page, text) => page.locator(".notice", { hasText: text }).waitFor();

export async function libraryNames(page) {
  const names = page.locator(".own-files b");
  await names.first().waitFor();
  return await names.allTextContents();
}

export async function reload(page) {
  await page.reload();
  await live(page);
}

/** The name and bytes of what a button downloads. */
export async function downloaded(page, name) {
  const click = typeof name === "string" ? button(page, name) : page.getByRole("button", { name });
  const [download] = await Promise.all([page.waitForEvent("download"), click.last().click()]);
  return { name: download.suggestedFilename(), bytes: Deno.readFileSync(await download.path()) };
}

/** Waits until IndexedDB has a key that starts so, and a value that holds `text` if one is given. */
export function untilStored(page, prefix, text = "") {
  return until(page, async (_, [prefix, text]) => {
    const done = (request) => new Promise((ok) => request.onsuccess = () => ok(request.result));
    const database = await done(indexedDB.open("inlay:/"));
    const range = IDBKeyRange.bound(prefix, `${prefix}~`);
    const values = await done(database.transaction("items").objectStore("items").getAll(range));
    database.close();
    const textOf = (value) =>
      value.bytes ? new TextDecoder().decode(value.bytes) : JSON.stringify(value);
    return values.some((value) => textOf(value).includes(text));
  }, [prefix, text]);
}
