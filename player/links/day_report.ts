import { scoreInWords } from "../run/round_words.ts";

export interface DayResult {
  title: string;
  /** The course's date, as 2027-01-31. */
  day: string;
  score?: number;
  unit?: string;
  /** How the round ended, and any help that it had. */
  remarks?: string[];
  streak: number;
}

/** Formats a day's result as a few short lines for a chat, with no spoilers about the course. */
export function dayReport({ title, day, score, unit, remarks = [], streak }: DayResult): string {
  const date = new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  return [
    `${title} · ${date}`,
    score !== undefined && [`🕹️ ${scoreInWords(score, unit)}`, ...remarks].join(" · "),
    score !== undefined && streak > 1 && `🔥 ${streak}-day streak`,
  ].filter(Boolean).join("\n");
}
