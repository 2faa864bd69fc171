/** What games call their score, their lives and their end, in the languages of their magazines. */

export type Role = "score" | "lives";

const NAMES: Record<Role, string> = {
  score: "score|points|pts|punkte|punktzahl|puntos|puntuacion|punti|punten|pontos",
  lives: "lives|men|ships|leben|vidas|vies|vite|levens",
};
/** Words before a label that make it someone else's score, or a record. */
const NOT_THE_PLAYERS =
  "hi|high|highest|top|best|max|last|old|my|computer|computers|cpu|bonus|hoechst|mejor|meilleur";
const FILLERS = "d|is|was|of|now|left|remaining";

export const ENDINGS = [
  "GAME OVER",
  "SPIELENDE",
  "FIN DEL JUEGO",
  "FIN DE PARTIE",
  "PLAY AGAIN",
  "ANOTHER GAME",
  "ANOTHER GO",
  "NOCH EIN SPIEL",
  "NEUES SPIEL",
  "OTRA PARTIDA",
];

/**
 * Returns only a text's letters, since titles are often spaced out. An arcade game's 1UP becomes
 * "score".
 */
export function lettersOf(text: string): string {
  return text.toLowerCase().replace(/\b1 ?up\b/, "score").replace(/[^a-z]/g, "");
}

const patterns = (build: (names: string) => string): Record<Role, RegExp> => ({
  score: new RegExp(build(NAMES.score)),
  lives: new RegExp(build(NAMES.lives)),
});
const BEFORE = patterns((names) => `(?<!${NOT_THE_PLAYERS})(${names})(${FILLERS})*$`);
const BEFORE_ANOTHER = patterns((names) => `(${NOT_THE_PLAYERS})(${names})?(${FILLERS})*$`);
const AFTER = patterns((names) => `^(${names.replace("score|", "")})`);
const WHOLE = patterns((names) => `^(${names})$`);

/** Whether a number after this text is the player's, as in "Your score is". */
export function introduces(role: Role, text: string): boolean {
  return BEFORE[role].test(lettersOf(text));
}

/** Whether a number after this text is a record or someone else's score, as in "Hi-score". */
export function introducesAnother(role: Role, text: string): boolean {
  return BEFORE_ANOTHER[role].test(lettersOf(text));
}

/** Whether a number before this text is the player's, as in "points!". */
export function follows(role: Role, text: string): boolean {
  return AFTER[role].test(lettersOf(text));
}

export function isNamed(role: Role, variable: string): boolean {
  return WHOLE[role].test(lettersOf(variable)) && !/\d/.test(variable);
}

/**
 * Returns the numbers on a screen that stand beside a label. If a label has no number beside it,
 * the number under it is used.
 */
export function numbersLabelled(role: Role, rows: string[]): number[] {
  const numbers: number[] = [];
  rows.forEach((row, y) => {
    for (const { 0: words, index } of row.matchAll(/[a-z]+(?:[ -][a-z]+)*/gi)) {
      if (!introduces(role, words)) continue;
      const end = index + words.length;
      const beside = row.slice(end).match(/^[^a-z\d]{0,10}(\d+)/i) ??
        row.slice(0, index).match(/(\d+) +$/);
      const isUnder = ({ 0: digits, index: at }: RegExpExecArray): boolean =>
        at <= end + 1 && at + digits.length >= index;
      const under = rows.slice(y + 1, y + 3).flatMap((below) => [...below.matchAll(/(\d+)/g)]);
      const found = beside ?? under.find(isUnder);
      if (found) numbers.push(Number(found[1]));
    }
  });
  return numbers;
}
