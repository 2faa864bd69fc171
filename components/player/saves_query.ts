/** A page with this query opens its Saves dialog. Pages with no player link to `play/` with it. */
export const SAVES_QUERY = "?saves";
