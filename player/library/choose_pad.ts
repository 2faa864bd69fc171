import type { Library } from "./library.ts";
import type { Entry } from "./stored_entries.ts";

/** Stores the pad that the user has chosen for a file, and shows it in place of the keyboard. */
export function choosePad(library: Library, entry: Entry): Promise<void> {
  library.host.status.setPreferences({ keyboardFor: { [entry.id]: false } });
  return library.saveEntry({ ...entry, isPadFound: false });
}
