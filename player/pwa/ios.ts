/**
 * Says whether this is Safari or the installed app on iOS, and is undefined elsewhere. iOS has no
 * install prompt, and its installed apps do not share Safari's storage.
 */
export function iosPlace(): "browser" | "app" | undefined {
  const { standalone, userAgent, maxTouchPoints } = navigator as Navigator & {
    standalone?: boolean;
  };
  const isIos = /iPhone|iPad/.test(userAgent) ||
    (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  if (isIos) return standalone ? "app" : "browser";
}
