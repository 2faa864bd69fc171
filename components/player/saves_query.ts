/** Opens a page at its Saves, for pages that have no player of their own. */
export const SAVES_QUERY = "?saves";
