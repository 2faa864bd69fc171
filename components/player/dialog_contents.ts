/** What the dialogs show. No round needs any of it, so it loads when the first is opened. */

export { LinksDialog as links } from "../round/links_dialog.tsx";
export { RecordsDialog as records } from "../round/records_dialog.tsx";
export { SavesDialog as saves } from "../round/saves_dialog.tsx";
export { OptionsDialog as options } from "./options_dialog.tsx";
export { Sheet } from "./sheet.tsx";
