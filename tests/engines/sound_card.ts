import { existsSync } from "node:fs";
import { join } from "node:path";
import { eventually, requireProgram, stop } from "./engine.ts";

/** Out of 32,768. Dither and rounding stay below this. */
const QUIETEST_SOUND = 100;

/** A PulseAudio server of the test's own, with no device behind it, that can be listened to. */
export async function startSoundCard(home: string) {
  const socket = join(home, "pulse.socket");
  const env = { HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${socket}` };
  const server = new Deno.Command(requireProgram("pulseaudio", "pulseaudio"), {
    args: [
      "-n",
      "--exit-idle-time=-1",
      "--load=module-null-sink sink_name=card",
      `--load=module-native-protocol-unix socket=${socket} auth-anonymous=1`,
    ],
    env,
    stderr: "null",
  }).spawn();
  await eventually("PulseAudio to start", () => existsSync(socket));
  const recorder = new Deno.Command(requireProgram("pulseaudio-utils", "parec"), {
    args: ["--device=card.monitor", "--format=s16ne", "--channels=1", "--latency-msec=50"],
    env,
    stdout: "piped",
  }).spawn();

  const card = {
    env,
    /** Whether the latest samples were other than silence. */
    isSounding: false,
    /** Set by any sound. The listener clears it. */
    heard: false,
    async close() {
      await stop(recorder);
      await listening;
      await stop(server);
    },
  };
  const listening = (async () => {
    for await (const bytes of recorder.stdout) {
      const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length >> 1);
      card.isSounding = samples.some((sample) => Math.abs(sample) >= QUIETEST_SOUND);
      card.heard ||= card.isSounding;
    }
  })();
  return card;
}
