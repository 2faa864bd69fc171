/** Chrome offers its install prompt once, perhaps before the island that shows the button. */

export interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

/** The prompt is kept on the window, so that the first script and the app both see it. */
const holder = globalThis as { installPrompt?: InstallPrompt };

export function catchInstallPrompt(caught?: (prompt: InstallPrompt) => void): void {
  if (holder.installPrompt) caught?.(holder.installPrompt);
  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover the pad.
    event.preventDefault();
    holder.installPrompt = event as InstallPrompt;
    caught?.(holder.installPrompt);
  });
}
