/** Runs in a game's page under `inlay dev`, and adds the button that opens the Teach panel. */

import { openTeach } from "../../components/teach/panel.tsx";
import type { Host } from "../../player/host.ts";
import { pageData } from "../../player/page_data.ts";
import { folderNotebook } from "./folder_notebook.ts";

/** The sessionStorage key that keeps the panel open when an edit of the files reloads the page. */
const OPEN_KEY = "inlay-teach";
const WAIT_MS = 100;

const root = document.querySelector<HTMLElement & { host?: Host }>(".spread [data-player]");
const slug = root ? pageData().playing?.id : undefined;

async function open(slug: string): Promise<void> {
  const round = () => root!.host?.session.round.peek();
  while (!round()) await new Promise((done) => setTimeout(done, WAIT_MS));
  const { id, edited } = round()!.run.cartridge;
  if (id !== slug || edited) {
    return alert("Teach changes the game in the folder. Go back to that version first.");
  }
  sessionStorage.setItem(OPEN_KEY, slug);
  const host = root!.host!;
  await openTeach(host, folderNotebook(host, slug), () => sessionStorage.removeItem(OPEN_KEY));
}

if (slug) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "open-teach",
    textContent: "Teach",
    onclick: () => open(slug),
  });
  root!.querySelector(".spine .turn")!.before(button);
  if (sessionStorage.getItem(OPEN_KEY) === slug) open(slug);
}
