/**
 * This folder is the service worker. It serves one complete build from its cache, and a new build
 * waits until a page asks for it. player/pwa/ is the page's side.
 */

import { PrecacheController } from "workbox-precaching";
import { betweenPageLoads } from "../../player/pwa/priority.ts";
import { holdSharedFiles } from "../../player/pwa/shared_files.ts";
import type { WorkerReply, WorkerRequest } from "../../player/pwa/worker_messages.ts";
import { type Entry, OFFLINE_PAGE, type WorkerData } from "./data.ts";
import { fetchEntry } from "./fetch_entry.ts";

declare const self: ServiceWorkerGlobalScope;
declare const WORKER_DATA: WorkerData;

/**
 * Files are fetched in parallel. Otherwise a large collection would take longer than a browser
 * allows a worker to run.
 */
const FETCHES_AT_ONCE = 6;

const { bundles, games, required, onDemand } = WORKER_DATA;
const { scope } = self.registration;
const precache = new PrecacheController();
precache.addToCacheList([...Object.values(bundles).flat(), ...onDemand]);

function openCache(): Promise<Cache> {
  return caches.open(precache.strategy.cacheName);
}

async function cachedKeys(): Promise<string[]> {
  return (await (await openCache()).keys()).map(({ url }) => url);
}

/**
 * Lists the games that the user has saved under this or an earlier build, by finding their pages in
 * the cache.
 */
async function chosenBundles(): Promise<string[]> {
  const cached = new Set((await cachedKeys()).map((key) => key.split("?")[0]));
  const isKeptPage = ({ url }: Entry): boolean =>
    /\/(index\.html)?$/.test(url) && cached.has(new URL(url, scope).href);
  return Object.keys(bundles).filter((name) => bundles[name].some(isKeptPage));
}

function filesOf(names: string[]): Entry[] {
  return names.flatMap((name) => bundles[name]);
}

/** Returns the entries that are not in the cache, by their cache keys. */
async function missingOf(entries: Entry[]): Promise<Map<string, Entry>> {
  const missing = new Map(entries.map((entry) => [precache.getCacheKeyForURL(entry.url)!, entry]));
  for (const key of await cachedKeys()) missing.delete(key);
  return missing;
}

/** Fetches the entries that the cache lacks, and says whether it now has them all. */
async function addToCache(entries: Entry[]): Promise<boolean> {
  const cache = await openCache();
  const queue = (await missingOf(entries)).entries();
  const fetchRemaining = async (): Promise<boolean> => {
    for (const [key, entry] of queue) {
      const response = await betweenPageLoads((signal) => fetchEntry(entry, signal));
      if (!response) return false;
      await cache.put(key, response);
    }
    return true;
  };
  return (await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, fetchRemaining))).every(
    Boolean,
  );
}

/** Removes the files of these games that nothing else in the cache needs. */
async function remove(names: string[]): Promise<void> {
  const staying = [...required, ...(await chosenBundles()).filter((name) => !names.includes(name))];
  const needed = new Set(filesOf(staying).map(({ url }) => url));
  const unwanted = new Set(
    filesOf(names).filter(({ url }) => !needed.has(url)).map(({ url }) => new URL(url, scope).href),
  );
  // Every build's revision of each file is deleted. Otherwise a waiting build would count the game
  // as still saved.
  const keys = (await cachedKeys()).filter((key) => unwanted.has(key.split("?")[0]));
  const cache = await openCache();
  await Promise.all(keys.map((key) => cache.delete(key)));
}

async function answer({ type, bundle, fetched }: WorkerRequest): Promise<WorkerReply> {
  if (fetched) {
    const entries = onDemand.filter(({ url }) => fetched.includes(new URL(url, scope).href));
    return { kept: await addToCache(entries) };
  }
  const names = bundle && games.includes(bundle) ? [bundle] : games;
  // If storage fills up, the games that were saved before then are still reported below.
  if (type === "KEEP") await addToCache(filesOf([...required, ...names])).catch(() => {});
  if (type === "REMOVE") await remove(names);
  const cached = new Set(await cachedKeys());
  const isKept = (name: string): boolean =>
    bundles[name].every(({ url }) => cached.has(precache.getCacheKeyForURL(url)!));
  return { kept: [...required, ...names].every(isKept), saved: games.filter(isKept) };
}

/** Finds a folder's cached page. A portable build caches it under its full name, index.html. */
async function pageIn(folder: string): Promise<Response | undefined> {
  return await precache.matchPrecache(folder) ?? precache.matchPrecache(`${folder}index.html`);
}

async function navigate(request: Request, address: string): Promise<Response> {
  const path = address.replace(/\/index\.html$/, "/");
  const kept = await (path.endsWith("/") ? pageIn(path) : precache.matchPrecache(path));
  if (kept) return kept;
  // The redirect adds a slash only for a cached page. For any other page, a server that strips
  // slashes would redirect back here for ever.
  if (await pageIn(`${path}/`)) return Response.redirect(`${path}/${new URL(request.url).search}`);
  try {
    return await fetch(request);
  } catch {
    return await fallbackPageFor(path);
  }
}

/** Returns the "not found" or "no connection" page, for when the server is unreachable. */
async function fallbackPageFor(path: string): Promise<Response> {
  const exists = [path, `${path}/`].some((each) => precache.getCacheKeyForURL(each));
  const notFound = exists ? undefined : await precache.matchPrecache("404.html");
  const page = notFound ?? await precache.matchPrecache(OFFLINE_PAGE);
  if (!page) return Response.error();
  // A portable page's relative URLs are made absolute, since this page may be shown at any depth of
  // the site.
  const html = (await page.text()).replaceAll('"./', () => `"${new URL(scope).pathname}`);
  return new Response(html, { status: notFound ? 404 : 503, headers: page.headers });
}

async function install(): Promise<void> {
  const isWhole = await addToCache(filesOf([...required, ...await chosenBundles()]));
  if (!isWhole) throw new Error("the host did not give every file of this build");
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => {
  event.waitUntil(precache.activate(event).then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  // The query is ignored, since pages keep their state in the fragment.
  const [address] = request.url.split(/[?#]/);
  if (request.method === "POST" && address.replace(/index\.html$/, "") === `${scope}play/`) {
    return event.respondWith(holdSharedFiles(request, `${scope}play/`));
  }
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  if (request.mode === "navigate") return event.respondWith(navigate(request, address));
  if (!precache.getCacheKeyForURL(address)) return;
  event.respondWith(precache.matchPrecache(address).then((kept) => kept ?? fetch(request)));
});

self.addEventListener("message", (event) => {
  const request = event.data as WorkerRequest;
  if (request.type === "SKIP_WAITING") return event.waitUntil(self.skipWaiting());
  const reply = (message: WorkerReply): void => event.ports[0]?.postMessage(message);
  event.waitUntil(answer(request).catch(() => ({ kept: false })).then(reply));
});
