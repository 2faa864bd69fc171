// This folder is the source editor on a game's page. This file is its markup, and workbench.ts
// checks, runs, shares and downloads the text.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { proofForm, usualForms } from "../../emu/files/downloads.ts";
import { loadFormats } from "../../emu/load.ts";
import { isBasic } from "../../emu/machines.ts";
import type { Host } from "../../player/host.ts";
import { dismiss, notify } from "../../player/notices.ts";
import { pageData } from "../../player/page_data.ts";
import { Icon } from "../icon.tsx";
import { CodeArea, goToRow } from "./code_area.tsx";
import { Draft } from "./draft.ts";
import { isTenLiner, LineLength, LineLengths } from "./line_lengths.tsx";
import { Workbench } from "./workbench.ts";

const DOWNLOAD_WORDS = {
  listing: "listing",
  disc: "disc",
  program: "ROM",
  proof: "proof of lengths",
};

/** Throws if something that it needs cannot be fetched. */
export async function openEditor(host: Host, sourceUrl: string): Promise<VNode> {
  const playing = pageData().playing!;
  const [response, formats] = await Promise.all([
    fetch(sourceUrl),
    loadFormats(playing.game.machine),
  ]);
  if (!response.ok) throw new Error(response.statusText);
  const draft = await Draft.open(playing.id, await response.text());
  return <Editor bench={new Workbench(host, playing, draft, formats)} />;
}

function Editor({ bench }: { bench: Workbench }): VNode {
  const { draft, machine } = bench;
  const area = useRef<HTMLTextAreaElement>(null);
  const caretRow = useSignal(1);
  const [text, fault] = [draft.text.value, bench.fault.value];
  const showsLengths = isTenLiner(machine, draft.original);
  const stem = bench.own.id + (draft.isEdited ? "-edited" : "");

  const showFault = (): void => {
    const row = bench.fault.peek()?.row;
    if (row === undefined) return;
    goToRow(area.current!, row);
    caretRow.value = row;
  };
  const orShowFault = (done: boolean): void => void (done || showFault());
  const run = async (): Promise<void> => {
    // The last run's notice is out of date, even if this run fails to compile.
    dismiss();
    if (!await bench.run()) return showFault();
    // On a phone the player is far above the editor, so the notice offers a way back.
    if (
      bench.fault.peek() ||
      area.current!.closest(".code")!.getBoundingClientRect().top < innerHeight
    ) return;
    const back = (): void => goToRow(area.current!, caretRow.peek());
    const action = { label: "Back to the source", run: back };
    notify({ text: "Running.", action, tone: "good", brief: true });
  };
  useSignalEffect(() => {
    const stopped = bench.stop.value && bench.fault.peek();
    if (stopped?.row) {
      const action = { label: "Show the line", run: showFault };
      notify({ text: stopped.message, action, tone: "bad" });
    }
  });

  return (
    <div class="editor" tabIndex={-1}>
      <CodeArea
        {...{ text, area }}
        assembler={!isBasic(machine)}
        faultyRow={fault?.row}
        accepts={(changed) => bench.accepts(changed)}
        onEdit={(edited) => draft.edit(edited)}
        onCaret={(row) => caretRow.value = row}
        onRun={run}
      />
      {showsLengths && <LineLength row={text.split("\n")[caretRow.value - 1] ?? ""} />}
      <div class="run">
        <button type="button" class="button primary" onClick={run}>
          <Icon name="play" />Run
        </button>
        <p id="editor_status" role="status" class={fault && "over"}>
          {fault?.message ?? (bench.outcome.value || restingStatus(draft))}
        </p>
        {fault?.row && <Action label="Go to it" run={showFault} />}
      </div>
      {bench.address.value && (
        <input
          readOnly
          aria-label="Link"
          value={bench.address.value}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      <p class="downloads">
        <Action label="Share" run={() => bench.share().then(orShowFault)} />
        {[...usualForms(machine, stem), ...showsLengths ? [proofForm(stem)] : []].map((form) => (
          <Action
            key={form.label}
            label={`Download ${DOWNLOAD_WORDS[form.format]}`}
            run={() => bench.download(form).then(orShowFault)}
          />
        ))}
        <Action label="Return to the original" run={() => bench.returnToOriginal()} />
        {draft.hidesOwn && <Action label="Bring back my draft" run={() => draft.leaveShared()} />}
        {draft.earlier.value.length > 0 && (
          <Action
            label="Bring back an earlier draft"
            run={() => draft.bringBackEarlier()}
          />
        )}
      </p>
      {showsLengths && <LineLengths text={text} />}
    </div>
  );
}

function restingStatus({ isEdited, isShared, isStored }: Draft): string {
  if (isShared) return "Someone’s edit, from the link. Change it to make it your draft.";
  if (!isEdited) return "Change anything. Your own game is kept apart.";
  return isStored.value
    ? "Your draft is kept on this device."
    : "This browser is not keeping your draft. Download it.";
}

function Action({ label, run }: { label: string; run(): unknown }): VNode {
  return <button type="button" class="button" onClick={run}>{label}</button>;
}
