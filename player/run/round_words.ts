/** What the page calls each kind of round, and each mark and mismatch. */

import { today } from "./daily.ts";
import type { Mark, Mismatch } from "./round.ts";
import type { RoundKind } from "./round_kind.ts";

export const MARK_WORDS: Record<Mark, string> = {
  rewind: "rewound",
  slot: "from a save",
  helped: "rewound or from a save",
  replay: "taken over from a replay",
  slowed: "slowed down",
  poke: "poked, so no best",
  settings: "changed settings",
  "head start": "began with points, so no best",
};

export const MISMATCH_WORDS: Record<Mismatch, string> = {
  edition: "This is not the sender’s game: this site lacks the edition that they played.",
  offline: "This is not the sender’s game: their edition needs a connection.",
  engine: "This may not be the sender’s game: they had another version of the emulator.",
  replay: "This replay cannot be reproduced here. What you see differs from what was played.",
};

export function scoreInWords(score: number, unit = ""): string {
  return `${score.toLocaleString("en")} ${unit}`.trim();
}

export function nameOfKind(kind: RoundKind): string {
  switch (kind.type) {
    case "own":
      return "Your game";
    case "course":
      if (kind.day) return kind.day === today() ? "Today’s course" : `Course of ${kind.day}`;
      if (kind.scoreToBeat !== undefined) return "A challenge";
      return kind.program.edit ? "An edited listing" : "A link’s game";
    case "situation":
      return "Trying it";
    case "replay":
      return kind.takenOverAtFrame === undefined ? "A replay" : "A replay, taken over";
    case "match":
      return "Game by message";
  }
}

export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
