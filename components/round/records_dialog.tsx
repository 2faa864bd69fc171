import type { VNode } from "preact";
import type { Host } from "../../player/host.ts";
import { readLink } from "../../player/links/link.ts";
import { hasSeed, streakOf, today } from "../../player/run/daily.ts";
import type { Game } from "../../player/run/game.ts";
import { MARK_WORDS } from "../../player/run/round_words.ts";
import { bestName, type RoundRecord } from "../../player/store/records.ts";
import { useLoaded } from "../files/use_loaded.ts";
import { whenOf } from "../files/when.ts";

export function RecordsDialog({ host, close }: { host: Host; close(): void }): VNode {
  const { session } = host;
  const cartridge = session.cartridge.value!;
  const { game } = cartridge;
  useLoaded(() => session.saveNow(), []);
  const { records, days, earlierBests } = session.stored.value.results;
  const details = useLoaded(() => Promise.all(records.map((each) => detailsOf(each, game))), [
    records,
  ]);
  const earlierBest = earlierBests[bestName(game) ?? ""] ?? 0;
  const streak = streakOf(days);
  const opener = (label: string, fragment: string): VNode => (
    <button
      type="button"
      class="button"
      onClick={() => host.notifyAfter(session.insert(cartridge, readLink(fragment))).then(close)}
    >
      {label}
    </button>
  );
  return (
    <>
      <ul class="slots records">
        {hasSeed(game) && (
          <li>
            <b>{days[today()]?.toLocaleString("en") ?? "–"}</b>
            <span>
              Today’s course
              <small>{streak > 0 ? `${streak}-day streak` : "The same for everyone today"}</small>
            </span>
            {opener("Play", `#day=${today()}`)}
          </li>
        )}
        {records.every(({ best = 0 }) => best < earlierBest) && earlierBest > 0 && (
          <li>
            <b>{earlierBest.toLocaleString("en")}</b>
            <span>Your best from before these records</span>
          </li>
        )}
        {records.map((record, index) => (
          <li key={record.id}>
            <b>{record.score?.toLocaleString("en")}</b>
            <span>
              {record.outcome ?? (record.id === session.autosaver?.id ? "Playing" : "Unfinished")}
              <small>{details?.[index]}</small>
            </span>
            <div class="row">
              {record.course && opener("Course", record.course)}
              {record.replay && opener("Replay", record.replay)}
            </div>
          </li>
        ))}
      </ul>
      <p>Your 50 best rounds and your 50 latest are kept here, each with its replay.</p>
    </>
  );
}

async function detailsOf(record: RoundRecord, game: Game): Promise<string> {
  const { at, score = 0, best = 0, marks } = record;
  const kind = await readLink(record.course ?? "").catch(() => undefined);
  const course = kind?.type === "course" ? kind : undefined;
  const seed = course?.settings[game.score?.seedSetting ?? ""];
  return [
    whenOf(at),
    best > score && `reached ${best.toLocaleString("en")}`,
    course?.day ? `course of ${course.day}` : seed && `seed ${seed}`,
    ...marks.map((mark) => `★\u00a0${MARK_WORDS[mark]}`),
  ].filter(Boolean).join(" · ");
}
