import { inspectorFor } from "../run/game.ts";
import type { Cartridge } from "../run/run.ts";
import type { Session } from "../session.ts";

/** Gives the session's game and its running round new declarations. */
export async function redeclare(
  session: Session,
  changes: Pick<Cartridge, "game" | "edition" | "editions">,
): Promise<void> {
  const inspector = await inspectorFor(changes.game);
  session.published &&= { ...session.published, ...changes };
  session.cartridge.value = { ...session.cartridge.value!, ...changes };
  session.round.value!.run.redeclare({ game: changes.game, inspector });
}
