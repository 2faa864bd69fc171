import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import type { Host } from "../../player/host.ts";
import { clipOf, linkAsFile } from "../../player/links/attachments.ts";
import { formatLink } from "../../player/links/link.ts";
import { challengeLink, gameLink, replayLink, turnLink } from "../../player/links/round_links.ts";
import { addressOf, copy, fitsAChat, share, shareFile } from "../../player/links/share.ts";
import type { Round } from "../../player/run/round.ts";
import { OWN_GAME, type RoundKind } from "../../player/run/round_kind.ts";
import { screenshotOf } from "../../player/video/screenshots.ts";

/**
 * The longest text that gets a QR code. A denser code is too fine for a phone to read off a screen.
 */
const LONGEST_QR_TEXT = 1500;

interface Offer {
  name: string;
  about: string;
  /** The link or HTML to share. Absent while there is nothing to share yet. */
  text?: string;
  isLink: boolean;
}

interface Props {
  host: Host;
  pageUrl?: string;
  close(): void;
}

export function LinksDialog({ host, pageUrl, close }: Props): VNode {
  const round = host.session.round.value!;
  const offers = useMemo(() => offersFor(round, pageUrl), []);
  const first = round.kind.type === "match" ? "Turn" : round.result.value && "Replay";
  const chosen = useSignal(Math.max(offers.findIndex(({ name }) => name === first), 0));
  const message = useSignal("");
  const { about, text, isLink } = offers[chosen.value];
  const { id, game } = round.run.cartridge;
  const fileName = id.includes("/") ? "screen" : id;
  const isLong = text && isLink && !fitsAChat(text);

  const report = (copied: boolean): void =>
    void (message.value = copied ? "Copied." : "Select the text above and copy it.");
  const picture = async (): Promise<void> => {
    if (round.run.cue?.pace === "real") return void (message.value = "No pictures of this moment.");
    const png = (await screenshotOf(host.player))!;
    await shareFile(new File([png], `${fileName}.png`, { type: png.type }));
  };
  const clip = async (): Promise<void> => {
    // During play, a GIF could replay something that the game means to show only once.
    if (!round.result.value && game.cues.some(({ pace }) => pace === "real")) {
      return void (message.value = "A GIF of this game waits for the end of the round.");
    }
    message.value = "Making the GIF…";
    await shareFile(await clipOf(fileName, round));
    message.value = "";
  };
  const button = (label: string, act: () => unknown, primary = false): VNode => (
    <button type="button" class={primary ? "button primary" : "button"} onClick={act}>
      {label}
    </button>
  );
  return (
    <>
      <div class="choices" role="radiogroup" aria-label="What to share">
        {offers.map(({ name }, index) => (
          <label key={name}>
            <input
              type="radio"
              name="offer"
              checked={index === chosen.value}
              onChange={() => (chosen.value = index, message.value = "")}
            />
            {name}
          </label>
        ))}
      </div>
      <p>{about} {isLong && "It is too long for most chats, so send it as a file."}</p>
      {text && (
        <input
          readOnly
          aria-label={isLink ? "Link" : "HTML"}
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      <div class="row">
        {isLong &&
          button("Send as a file", () => shareFile(linkAsFile(fileName, game.title, text)), true)}
        {text && isLink && "share" in navigator &&
          button("Share", () => share({ title: game.title, url: text }), !isLong)}
        {text && button("Copy", () => copy(text).then(report))}
        {button("Picture", picture)}
        {button("GIF", clip)}
        {round.canSendTurn &&
          button("Send this turn to a friend", () => (host.session.sendTurn(), close()))}
      </div>
      <p role="status" class="outcome">{message}</p>
      {text && isLink && text.length <= LONGEST_QR_TEXT && <QrCode text={text} />}
    </>
  );
}

function offersFor(round: Round, pageUrl?: string): Offer[] {
  const { edition, game } = round.run.cartridge;
  // A user's own file is not on the site, so only the page itself can be linked to.
  if (!pageUrl || !edition) {
    const text = addressOf(pageUrl ?? location.pathname, OWN_GAME);
    return [{
      name: "Page",
      about: "This page. Your files stay on this device.",
      text,
      isLink: true,
    }];
  }
  const offer = (
    name: string,
    link: RoundKind | undefined,
    about: string,
    otherwise = "",
  ): Offer => {
    const text = link && addressOf(pageUrl, link);
    const fault = link ? "This is too long for a link." : otherwise;
    return { name, text, isLink: true, about: text ? about : fault };
  };
  const challenge = challengeLink(round);
  const toBeat = challenge?.scoreToBeat?.toLocaleString("en");
  const needsPlay = "This needs some play, and at most two hours of it.";
  const embed = { about: "The player alone, for a page of your own.", isLink: false };
  return [
    offer(
      "Game",
      gameLink(round),
      "This game, with its settings. Point a phone at the code to play there.",
    ),
    game.score &&
    offer(
      "Challenge",
      challenge,
      `The same levels, with your ${toBeat} to beat.`,
      round.isScoreEarned
        ? "Start a game first."
        : "A challenge needs a score that is all your own.",
    ),
    round.kind.type !== "match"
      ? offer(
        "Replay",
        replayLink(round),
        "This round. Whoever opens it can watch, and take over at any point.",
        needsPlay,
      )
      : offer(
        "Turn",
        turnLink(round),
        "The game so far, for your friend’s turn.",
        "This game is too long to send.",
      ),
    { name: "Embed", ...embed, text: embedCode(round, pageUrl) },
  ].filter((each) => each !== undefined);
}

function embedCode(round: Round, pageUrl: string): string {
  const frame = Object.assign(document.createElement("iframe"), {
    title: round.run.cartridge.game.title,
    // The name lets links in the embedding page use the frame as their target.
    name: round.run.cartridge.id,
    width: "480",
    height: "600",
  });
  frame.setAttribute(
    "src",
    new URL(pageUrl.replace(/(index\.html)?$/, "embed/$&"), location.href) +
      formatLink(gameLink(round)),
  );
  frame.setAttribute("allow", "fullscreen; gamepad; web-share; clipboard-write; screen-wake-lock");
  // The page's CSP forbids setting a style attribute, so the style is added to the HTML as text.
  return frame.outerHTML.replace(
    "<iframe",
    '<iframe style="max-width:100%;max-height:90vh;border:0"',
  );
}

function QrCode({ text }: { text: string }): VNode {
  const { data, size } = encode(text, { border: 4 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => dark ? `M${x} ${y}h1v1h-1z` : ""));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={modules.join("")} />
    </svg>
  );
}
