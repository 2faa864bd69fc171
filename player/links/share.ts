/** Shares links and files through the share sheet, the clipboard or a download. */

import { notify } from "../notices.ts";
import type { Round } from "../run/round.ts";
import { OWN_GAME, type RoundKind } from "../run/round_kind.ts";
import { MARK_WORDS, scoreInWords } from "../run/round_words.ts";
import { dayReport } from "./day_report.ts";
import { formatLink, LONGEST_FRAGMENT } from "./link.ts";
import { challengeLink, dayOf, linkToShare } from "./round_links.ts";

export interface Message {
  title: string;
  text?: string;
  url: string;
}

/** Returns undefined if the link would be too long to open. */
export function addressOf(pageUrl: string, link: RoundKind): string | undefined {
  const fragment = formatLink(link);
  return fragment.length > LONGEST_FRAGMENT
    ? undefined
    : new URL(pageUrl, location.href) + fragment;
}

/**
 * The message to send with a round's link: whose turn it is in a match, or the result of a finished
 * round. Other rounds have no message.
 */
export function shareTextOf(round: Round, streak = 0): string | undefined {
  const { run: { cartridge: { game: { title, score } }, cue }, kind } = round;
  const result = round.result.value;
  if (kind.type === "match") {
    return result ? `Our game of ${title} is over` : `Your turn in ${title}, as ${cue?.side}`;
  }
  if (!result) return undefined;
  if (result.score === undefined || !challengeLink(round)) {
    return `I ${result.won ? "won at" : "played"} ${title}`;
  }
  const [day, unit] = [dayOf(round), score?.unit];
  if (!day) return `I scored ${scoreInWords(result.score, unit)} in ${title}. Can you beat that?`;
  const remarks = [result.outcome, ...round.marks.map((mark) => MARK_WORDS[mark])];
  return dayReport({ title, day, score: result.score, unit, remarks, streak });
}

/**
 * Shares a round when the user taps Share. `openLinks` opens the dialog with the other ways to
 * share. `pageUrl` is undefined for a user's own file.
 */
export async function shareRound(
  round: Round,
  pageUrl: string | undefined,
  openLinks: () => void,
  streak?: number,
): Promise<void> {
  const { game: { title }, edition } = round.run.cartridge;
  const link = edition ? linkToShare(round) : OWN_GAME;
  const url = link && addressOf(pageUrl ?? location.pathname, link);
  const text = shareTextOf(round, streak);
  const outcome = url && fitsAChat(url) ? await share({ title, text, url }) : "failed";
  if (outcome === "failed") openLinks();
  if (outcome !== "copied") return;
  const action = { label: "More ways to share", run: openLinks };
  notify({ text: "Link copied.", action, tone: "good", brief: true });
}

/** Whether a URL fits in a chat message. The limit is just under Discord's 2,000 characters. */
export function fitsAChat(url: string): boolean {
  return url.length <= 1990;
}

/** Opens the system's share sheet or, failing that, copies the message to the clipboard. */
export async function share(message: Message): Promise<"shared" | "copied" | "failed"> {
  if (await offer(message)) return "shared";
  const { text, url } = message;
  return await copy(text ? `${text}\n${url}` : url) ? "copied" : "failed";
}

/** Opens the system's share sheet or, failing that, downloads the file. */
export async function shareFile(file: File): Promise<void> {
  if (!await offer({ files: [file] })) download(file.name, file);
}

async function offer(data: ShareData): Promise<boolean> {
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return (error as Error).name === "AbortError";
  }
}

export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
