/** Carries files from the system's share sheet, which posts them to the service worker, to the page. */

export const SHARED_FIELD = "files";
const CACHE = "inlay-shared-files";

export async function holdSharedFiles(request: Request, pageUrl: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  await cache.put(pageUrl, new Response(await request.formData()));
  return Response.redirect(request.url, 303);
}

/** Returns the shared files and deletes them, so that they are opened only once. */
export async function takeSharedFiles(pageUrl: string): Promise<File[]> {
  try {
    const held = await caches.match(pageUrl, { cacheName: CACHE });
    if (!held) return [];
    const form = await held.formData();
    await (await caches.open(CACHE)).delete(pageUrl);
    return form.getAll(SHARED_FIELD).filter((value) => value instanceof File);
  } catch {
    // A page that is not served securely has no caches, and so no shares.
    return [];
  }
}
