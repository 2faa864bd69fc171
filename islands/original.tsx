import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Picker } from "../components/files/picker.tsx";
import { useLoaded } from "../components/files/use_loaded.ts";
import { useHost } from "../components/use_host.ts";
import { listenForDrops } from "../player/library/incoming_files.ts";
import { readLastPlayed } from "../player/library/last_played.ts";

/**
 * Lets the user play their own copy of the original game. It needs scripts, so the built HTML is
 * empty.
 */
export default function Original(): VNode | null {
  const host = useHost();
  const home = host?.session.published;
  const files = useSignal<File[] | undefined>();
  const take = (given: File[]): void => void (files.value = given);
  const choice = useLoaded(() => home && readLastPlayed(host.session.store, home), [home]);
  const isWanted = files.value !== undefined || choice?.file !== undefined;
  const parts = useLoaded(
    () => isWanted ? import("../components/files/own_copy.tsx") : undefined,
    [isWanted],
  );
  useEffect(() => listenForDrops(take), []);
  if (!host || !home) return null;
  return (
    <>
      <h2>Your own copy</h2>
      <p>
        If you have the original program, play it here beside this manual, with the same pad. It
        stays on this device.
      </p>
      <Picker take={take}>Open your copy</Picker>
      {parts && <parts.OwnCopy host={host} files={files.value} />}
    </>
  );
}
