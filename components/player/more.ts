/** What the More button leads to. No round needs any of it, so it loads when it is first opened. */

export { Dialogs } from "./dialogs.tsx";
export { Tray } from "./tray.tsx";
