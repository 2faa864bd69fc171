import { download } from "../links/share.ts";
import { notify } from "../notices.ts";

/**
 * Makes download links work offline. Chromium bypasses the service worker for them, so the page
 * fetches the file itself.
 */
export function downloadThroughWorker(): void {
  document.addEventListener("click", async (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[download]");
    if (!link?.href.startsWith(location.origin) || !navigator.serviceWorker.controller) return;
    event.preventDefault();
    const file = await fetch(link.href).then((got) => got.ok ? got.blob() : undefined).catch(() =>
      undefined
    );
    // Given the file's real MIME type, a browser may add that type's extension to the name.
    if (file) download(link.download, new Blob([file], { type: "application/octet-stream" }));
    else notify({ text: `${link.download} needs a connection.`, tone: "bad", brief: true });
  });
}
