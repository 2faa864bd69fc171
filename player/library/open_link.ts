/** The form of a link that offers `play/` a file from another site: `play/#open=URL`. */

export const OPEN_PREFIX = "#open=";

/**
 * The hosts that may use plain HTTP. `[::1]` is missing because a CSP cannot name an IPv6 address.
 */
export const LOOPBACK_HOSTS = ["localhost", "127.0.0.1"];

/** Where `play/` may fetch from, as sources for its content security policy. */
export const OPEN_SOURCES = ["https:", ...LOOPBACK_HOSTS.map((host) => `http://${host}:*`)];
