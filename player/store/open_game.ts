import { EARLIER_KEY, type GameIdentity, gameOf, roundOf, unnumberedDiscKey } from "./keys.ts";
import { roundWithId } from "./round_list.ts";
import type { Store } from "./store.ts";
import { readGame, type StoredGame } from "./stored_game.ts";

/** Reads a stored game, first migrating any data from an earlier release or a former name. */
export async function openGame(store: Store, game: GameIdentity): Promise<StoredGame> {
  const { id, formerIds = [] } = game;
  const [stored, databaseKeys] = await Promise.all([
    readGame(store, id),
    store.database.keys().catch(() => []),
  ]);
  const localKeys = store.local.keys();
  const isUnlisted = (key: string): boolean =>
    roundOf(key) !== undefined && !roundWithId(stored.rounds, roundOf(key));
  const earlierKeys = [
    ...localKeys.filter((key) => EARLIER_KEY.local.test(key)),
    ...databaseKeys.filter((key) =>
      EARLIER_KEY.database.test(key) || isUnlisted(key) || key === unnumberedDiscKey(game)
    ),
  ];
  const needsMigration = earlierKeys.some((key) => gameOf(key) === id) ||
    (formerIds.length > 0 &&
      [...localKeys, ...databaseKeys].some((key) => formerIds.includes(gameOf(key)!)));
  return needsMigration ? await (await import("./migrate.ts")).migrateGame(store, game) : stored;
}
