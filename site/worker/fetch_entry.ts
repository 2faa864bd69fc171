/** Fetches a file to keep, whatever the habits of its host. */

import type { Entry } from "./data.ts";

/** Returns undefined if the host cannot give this build's file. */
export async function fetchEntry(entry: Entry): Promise<Response | undefined> {
  const attempt = (cache: RequestCache): Promise<Response | undefined> =>
    fetch(entry.url, { cache, priority: "low" }).then((response) => keepable(entry, response))
      .catch(() => undefined);
  // A file that is named by its content may well be in the browser's own cache.
  return (entry.revision ? undefined : await attempt("default")) ?? await attempt("reload");
}

async function keepable({ revision }: Entry, response: Response): Promise<Response | undefined> {
  const headers = new Headers(response.headers);
  const body = await response.blob();
  // A page proves itself by its stamp. Its status may be 404, and a stale page's would be 200.
  const isSound = headers.get("content-type")?.startsWith("text/html")
    ? revision && (await body.text()).includes(revision)
    : response.ok;
  for (const name of ["vary", "content-encoding", "content-length"]) headers.delete(name);
  // A copy, since browsers refuse to show a page whose response was redirected.
  return isSound ? new Response(body, { headers }) : undefined;
}
