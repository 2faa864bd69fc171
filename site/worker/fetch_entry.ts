/**
 * Fetches a file for the offline cache, allowing for servers that redirect or serve stale copies.
 */

import type { Entry } from "./data.ts";

/** Returns undefined if the server does not return this build's version of the file. */
export async function fetchEntry(entry: Entry, signal: AbortSignal): Promise<Response | undefined> {
  const attempt = (cache: RequestCache): Promise<Response | undefined> =>
    fetch(entry.url, { cache, signal, priority: "low" }).then((response) =>
      cacheableCopy(entry, response)
    )
      .catch(() => undefined);
  // A file that is named by its content cannot be stale, so the browser's HTTP cache is tried
  // first.
  return (entry.revision ? undefined : await attempt("default")) ?? await attempt("reload");
}

async function cacheableCopy(
  { revision }: Entry,
  response: Response,
): Promise<Response | undefined> {
  const headers = new Headers(response.headers);
  const body = await response.blob();
  // A page is checked by its build id, not by its status. The 404 page is valid despite its status,
  // and a stale page has status 200.
  const isValid = headers.get("content-type")?.startsWith("text/html")
    ? revision && (await body.text()).includes(revision)
    : response.ok;
  for (const name of ["vary", "content-encoding", "content-length"]) headers.delete(name);
  // The response is copied, since browsers refuse to show a cached page that came by a redirect.
  return isValid ? new Response(body, { headers }) : undefined;
}
