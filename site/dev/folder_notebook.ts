/** Saves the Teach panel's changes to the game's folder, and updates the page without a reload. */

import type { Host } from "../../player/host.ts";
import type { PageData } from "../../player/page_data.ts";
import type { Notebook, Texts } from "../../player/teach/notebook.ts";
import { type Change, SCRIPT_PATH, TEXTS_PATH, TOKEN_HEADER } from "./protocol.ts";

const SECTIONS = ".manual > section[id]:not(#back-cover)";

export function folderNotebook(host: Host, slug: string): Notebook {
  const { dataset } = scriptOf(document);
  const ask = async (change?: Change): Promise<Texts> => {
    const response = await fetch(TEXTS_PATH + encodeURIComponent(slug), {
      headers: { [TOKEN_HEADER]: dataset.token! },
      ...change && { method: "POST", body: JSON.stringify(change) },
    }).catch(() => undefined);
    if (!response) throw new Error("inlay dev has stopped. Start it again, and reload");
    if (!response.ok) throw new Error(await response.text());
    return await response.json();
  };
  return {
    read: () => ask(),
    async write(before, after) {
      // This stops client.ts from reloading the page when the new build appears.
      dataset.writing = "";
      try {
        const old = await servedPage();
        await ask({ before, after });
        const page = await servedPage();
        const { playing }: PageData = JSON.parse(page.getElementById("page-data")!.textContent);
        const { game, edition, editions } = playing!;
        replaceChangedSections(old, page);
        await host.session.redeclare({ game, edition, editions });
        host.status.noteManual();
        // If the page was already out of date, its build is left stale so that it still reloads.
        if (dataset.build === scriptOf(old).dataset.build) {
          dataset.build = scriptOf(page).dataset.build;
        }
      } finally {
        delete dataset.writing;
      }
    },
  };
}

function scriptOf(page: Document): HTMLScriptElement {
  return page.querySelector(`script[src="${SCRIPT_PATH}"]`)!;
}

async function servedPage(): Promise<Document> {
  const html = await (await fetch(location.pathname)).text();
  const page = document.implementation.createHTMLDocument();
  // Styles are removed first, since parsing them would violate this page's content security policy.
  page.documentElement.innerHTML = html.replace(/<style[^]*?<\/style>/g, "");
  return page;
}

/** Replaces only the manual's changed sections, since the others may hold live controls. */
function replaceChangedSections(old: Document, page: Document): void {
  for (const { id } of old.querySelectorAll(SECTIONS)) {
    if (!page.getElementById(id)) document.getElementById(id)?.remove();
  }
  let next = document.getElementById("back-cover")!;
  for (const section of [...page.querySelectorAll(SECTIONS)].reverse()) {
    if (!section.isEqualNode(old.getElementById(section.id))) {
      document.getElementById(section.id)?.remove();
      next.before(section);
    }
    next = document.getElementById(section.id) ?? next;
  }
}
