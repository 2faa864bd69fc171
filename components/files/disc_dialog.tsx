import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { loadFormats } from "../../emu/load.ts";
import { discChanges } from "../../player/library/disc_store.ts";
import type { Library } from "../../player/library/library.ts";
import { openIntoDrive, putBlankInDrive, putInDrive } from "../../player/library/own_discs.ts";
import { type Notice, notify, reasonOf } from "../../player/notices.ts";
import { ownDiscs } from "../../player/run/disc_changer.ts";
import { Sheet } from "../player/sheet.tsx";
import { DiscActions } from "./disc_actions.tsx";
import { Picker } from "./picker.tsx";
import { TapeActions } from "./tape_actions.tsx";
import { useLoaded } from "./use_loaded.ts";

interface Props {
  library: Library;
  close(): void;
}

/**
 * The dialog for the running machine's disc and tape. A CPC 464 with no AMSDOS has only the tape.
 */
export function DiscDialog({ library, close }: Props): VNode {
  const { host } = library;
  const { drive } = host.session.round.value!.run.machine;
  return (
    <Sheet player={host.player} title={drive ? "Disc" : "Tape"} onClose={close}>
      {drive && <Drive {...{ library, close }} />}
      <TapeActions host={host} name={library.playing.value?.name} />
    </Sheet>
  );
}

/** The disc in the drive, its programs, and the discs that could take its place. */
function Drive({ library, close }: Props): VNode {
  const { host, host: { session } } = library;
  const { run, run: { cartridge } } = session.round.value!;
  const { inDrive } = run.discs!;
  const fault = useSignal("");
  const isOwn = inDrive === cartridge.id;
  const side = ownDiscs(cartridge).find(({ id }) => id === inDrive);
  const entry = side ? library.playing.value : library.find(inDrive);
  // A game on several discs always starts from its first.
  const disc = entry?.kind === "disc" && (isOwn || !side) ? entry : undefined;
  const ownName = cartridge.media?.kind === "disc"
    ? library.playing.value?.name
    : `The disc of ${library.playing.value?.name ?? `the ${cartridge.game.title}`}`;
  const others = library.entries.value
    .filter(({ id, kind, machine, discs }) =>
      kind === "disc" && !discs && machine === cartridge.game.machine && id !== inDrive &&
      id !== cartridge.id
    );
  const programs = useLoaded(async () => {
    const { catalogue } = await loadFormats(cartridge.game.machine);
    try {
      return catalogue!(run.machine.drive!.image()).programs;
    } catch {
      // A program may be half way through writing the directory.
      return [];
    }
  }, [inDrive, discChanges.value]) ?? [];

  const change = async (work: Promise<Notice>): Promise<void> => {
    const notice = await work.catch((error): Notice => ({
      text: `${reasonOf(error)}.`,
      tone: "bad",
    }));
    if (notice.tone === "bad") return void (fault.value = notice.text);
    notify(notice);
    close();
  };
  const putBack = async (): Promise<Notice> => {
    run.changeDisc(cartridge.id);
    discChanges.value++;
    await session.saveNow();
    return { text: `${ownName} is in the drive.`, tone: "good", brief: true };
  };
  const option = (label: string | undefined, work: () => Promise<Notice>, key = ""): VNode => (
    <button key={key} type="button" class="button" onClick={() => change(work())}>{label}</button>
  );
  return (
    <>
      <h3>{[isOwn ? ownName : entry?.name, side?.label].filter(Boolean).join(", ")}</h3>
      {disc && programs.length > (isOwn ? 1 : 0)
        ? (
          <div class="programs" role="group" aria-label="Start a program">
            {programs.map((name) => (
              <button
                key={name}
                type="button"
                class="button"
                aria-current={isOwn && name === (disc.start ?? programs[0])}
                onClick={() => (close(), library.play(disc, name))}
              >
                {name}
              </button>
            ))}
          </div>
        )
        : programs.length > 0 && <p>Its programs: {programs.join(", ")}</p>}
      <DiscActions host={host} name={entry?.name} />
      <h3>Change it, without a restart</h3>
      <div class="row">
        {option("New disc", () => putBlankInDrive(library))}
        <Picker take={(files) => change(openIntoDrive(library, files))}>Open a disc</Picker>
      </div>
      <p class="outcome" role="status">{fault}</p>
      <div class="answers">
        {!isOwn && !side && option(ownName, putBack)}
        {others.map((other) => option(other.name, () => putInDrive(library, other), other.id))}
      </div>
    </>
  );
}
