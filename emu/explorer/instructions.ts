/** Finds the statements in a readme or on a title screen that say what a key does. */

import { type Direction, keyNames } from "../keys.ts";
import type { MachineSpec } from "../machine.ts";

export interface Meaning {
  key: string;
  way?: Direction;
  /** The words that the instructions use for the key's action. */
  action: string;
}

/** The PC keys that Octo uses for CHIP-8's 0 to F. Octo games' instructions name these. */
export const OCTO_KEYS = "X123QWEASDZC4RFV";

/** The other names by which instructions refer to some keys. */
const KEY_NAMES: Record<string, string> = {
  SPACE: "space ?bar|space|spc|espacio|espace",
  RETURN: "return|enter|intro",
  ESCAPE: "escape|esc",
  DELETE: "delete|del",
  CONTROL: "control|ctrl",
  FIRE: "fire button",
};
const WAY_WORDS: Record<Direction, string> = {
  up: "up|upwards?|arriba|subir|haut|hoch|oben",
  down: "down|downwards?|abajo|bajar|bas|runter|unten",
  left: "left|izquierda|izq|gauche|links",
  right: "right|derecha|der|droite|rechts",
};
/**
 * Words that may stand beside a direction and leave it a plain movement, as in "move left". Any
 * other word, as in "fire left", makes it a different action.
 */
const MOVING =
  /^(mover?s?|go(es)?|walk|run|turn|steer|fly|climb|to|the|your?|and|or|a|la|ship|paddle|bat|player|car|respectively)$/i;
const STARTING = /\b(start|play|begin|continue|jugar|empezar|comenzar|jouer)\b/i;

const NAME = String.raw`(?:${Object.values(KEY_NAMES).join("|")}|copy|shift|tab|f\d|[a-z\d])`;
const KEY = String.raw`(?<![\p{L}\d'])${NAME}(?![\p{L}\d'])`;
const KEYS = String.raw`(?<keys>${KEY}(?:(?: ?[/,&] ?|,? and |,? or | )${KEY})*)`;
const WORD = String.raw`\p{L}{2}[\p{L}']*`;
/** Matches an action, which may be a list of directions such as "left, right". */
const ACTION = String
  .raw`(?<action>${WORD}(?:(?: ?/ ?| (?:a |& )?|, (?=(?:up|down|left|right)\b(?! *[=:-])))${WORD})*)`;
const LINK = String.raw`(?: *(?:[=:–→-]+>?|\.{2,}) *| {2,})`;
const START = String.raw`(?<=^ *|  |[,;.] )`;
const END = "(?= *$|  |[,;.])";
const ANY_WAY = Object.values(WAY_WORDS).join("|");

const [ACTION_FIRST, KEYS_FIRST, SENTENCE] = [
  `${START}${ACTION}${LINK}${KEYS}${END}`,
  String
    .raw`${START}(?:keys? )?${KEYS}(?: keys?)?(?:${LINK}|(?<bare> )(?=(?:moves? )?(?:${ANY_WAY})\b))${ACTION}`,
  String
    .raw`(?:\b(?:press|use|hit|hold|push|tap|keys?|pulsa|and)(?: the)?(?: keys?)? |${START})${KEYS}(?: keys?| buttons?)? (?:to|for|para) ${ACTION}`,
].map((pattern) => new RegExp(pattern, "giu"));
/** Only this much of a line is read. A longer line is prose that has not been wrapped. */
const LONGEST_LINE = 400;

/** Every statement about a key that the machine has, in the order of the text. */
export function meaningsIn(lines: readonly string[], spec: MachineSpec): Meaning[] {
  const statements = lines.flatMap((line) => statementsIn(plainly(line.slice(0, LONGEST_LINE))));
  const names = keyNames(spec);
  // On a keypad machine, a mention of a key that only a PC has shows that the text was written for
  // Octo.
  const isOcto = !names.includes("W") && statements.some(({ key }) => /^[QWSZXRV]$/.test(key));
  const onKeypad = (key: string): string =>
    key.length === 1 ? OCTO_KEYS.indexOf(key).toString(16).toUpperCase() : "";
  return statements.map((each) => isOcto ? { ...each, key: onKeypad(each.key) } : each)
    .filter(({ key }) => names.includes(key));
}

/** The keys that a screen says will start the game. */
export function startingKeysIn(lines: readonly string[], spec: MachineSpec): string[] {
  return meaningsIn(lines, spec).filter(({ action }) => STARTING.test(action)).map(({ key }) =>
    key
  );
}

/** Removes Markdown, the brackets around keys, and a game's graphics characters. */
function plainly(line: string): string {
  return line.replace(/(?<=\p{L})\(/gu, ", ").replace(
    /<\/?kbd>|[*_`"[\]<>()]|(?<!\p{L})'|'(?!\p{L})|^\s*[-+#]+ /gu,
    "",
  )
    .replace(/\t|\||[^ -~\p{L}–→]/gu, "  ");
}

function statementsIn(line: string): Meaning[] {
  // A line is read as key-then-action or as action-then-key, whichever matches first, but never
  // both. Otherwise "UP: Q; DOWN: A" could also be read as saying that Q means down.
  const [keysFirst, actionFirst] = [KEYS_FIRST, ACTION_FIRST].map((form) => [
    ...line.matchAll(form),
  ]);
  const isActionFirst = (actionFirst[0]?.index ?? Infinity) < (keysFirst[0]?.index ?? Infinity);
  return [...isActionFirst ? actionFirst : keysFirst, ...sentencesIn(line)].flatMap(
    ({ 0: statement, groups }) => {
      const keys = groups!.keys.match(new RegExp(KEY, "giu"))!.map(keyNamed);
      const action = groups!.action.replace(/ (and|or|then)$/i, "");
      const ways = waysIn(action);
      // "Lives: 3", "I left it there" and "E-mail" are not about keys.
      const isCount = isActionFirst && ways.length === 0 && /^\d$/.test(keys[0]);
      const isProse = groups!.bare || /^\S-\p{L}/u.test(statement);
      if (isCount || isProse && ways.length === 0) return [];
      if (ways.length > 1 && ways.length !== keys.length) return [];
      return keys.map((key, at) => ({ key, action, way: ways[ways.length > 1 ? at : 0] }));
    },
  );
}

/**
 * Matches sentences such as "press 5 to fire". The line is split into clauses first, so that in "5
 * to fire and 0 to quit" the first action does not swallow the second.
 */
function sentencesIn(line: string): RegExpExecArray[] {
  const clauses = line.split(new RegExp(`(?<=\\p{L}{2}) and (?=(?:press )?${KEY})`, "iu"));
  return clauses.flatMap((clause) => [...clause.matchAll(SENTENCE)]);
}

/** Converts a key's name in instructions, such as "enter", to the machines' name for it. */
export function keyNamed(written: string): string {
  const isIt = (key: string): boolean => new RegExp(`^(${KEY_NAMES[key]})$`, "i").test(written);
  return Object.keys(KEY_NAMES).find(isIt) ?? written.toUpperCase();
}

/** Returns the directions that an action names, or none if it does more than move. */
function waysIn(action: string): Direction[] {
  const ways = action.match(/\p{L}+/gu)!.filter((word) => !MOVING.test(word)).map((word) =>
    (Object.keys(WAY_WORDS) as Direction[])
      .find((way) => new RegExp(`^(${WAY_WORDS[way]})$`, "i").test(word))
  );
  return ways.every((way) => way !== undefined) ? ways : [];
}
