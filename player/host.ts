/**
 * `Host` connects the player to everything that loads after the first frame: sound, autosaving,
 * gamepads and the status that the islands show.
 */

import { effect, signal } from "@preact/signals";
import type { Outputs } from "../emu/machine.ts";
import { AutoPause } from "./auto_pause.ts";
import { guardDoubleTaps } from "./double_tap.ts";
import type { Gamepads } from "./input/gamepad.ts";
import { connectedGamepads } from "./input/gamepad_list.ts";
import { onGesture } from "./input/gestures.ts";
import { NextRound } from "./next_round.ts";
import { type Notice, notify } from "./notices.ts";
import { Framing } from "./video/framing.ts";
import { Labels } from "./video/labels.ts";
import { Narrator } from "./video/narrator.ts";
import type { PadGrower } from "./pad_grower.ts";
import type { Player, PlayerListener } from "./player.ts";
import { showPreferences } from "./appearance.ts";
import type { Values } from "./run/game.ts";
import type { Run } from "./run/run.ts";
import type { Session } from "./session.ts";
import { Speaker } from "./audio/speaker.ts";
import { Status } from "./status.ts";
import { listenToSwipes } from "./input/swipe.ts";
import { WakeLock } from "./pwa/wake_lock.ts";

/** How often, during play, the status is updated, the periodic tasks run and the game is saved. */
const STATUS_MS = 120;
const PERIODIC_TASKS_MS = 1000;
const FULL_SAVE_MS = 5000;

export class Host implements PlayerListener {
  readonly status: Status;
  readonly autoPause: AutoPause;
  readonly nextRound = new NextRound(this);
  readonly narrator = new Narrator();
  /** Undefined until a gamepad has connected. */
  readonly gamepads = signal<Gamepads | undefined>();
  /** Callbacks that run about once a second during play, and whenever play stops. */
  readonly periodicTasks = new Set<() => void>();
  /** Callbacks that run after an import has changed the store. */
  readonly afterImport = new Set([() => this.status.setPreferences({})]);

  readonly #framing: Framing;
  readonly #labels: Labels;
  readonly #speaker: Speaker;
  readonly #wakeLock = new WakeLock();
  readonly #doneAtMs = { status: 0, tasks: 0, save: 0 };
  #padGrower: PadGrower | undefined;
  #wasRunning = false;
  #hasAskedForTap = false;

  constructor(readonly player: Player, readonly session: Session, workletUrl: string) {
    this.status = new Status(player);
    this.autoPause = new AutoPause(player);
    this.#framing = new Framing(player);
    this.#labels = new Labels(player);
    this.#speaker = new Speaker(workletUrl);
    addEventListener("gamepadconnected", () => this.#loadGamepads());
    if (connectedGamepads().length > 0) this.#loadGamepads();
    listenToSwipes(player);
    guardDoubleTaps(player.root);
    onGesture((isActivation) => this.#handleGesture(isActivation));
    this.periodicTasks.add(() => session.saveRecentInputs());
    this.periodicTasks.add(() => player.pad?.grows && player.pauses.size === 0 && this.#growPad());
    this.periodicTasks.add(() =>
      player.run && this.narrator.update(player.run.machine, this.status.hint.peek())
    );
    effect(() => {
      const { muted, volume } = this.status.preferences.value;
      this.#speaker.setVolume(volume);
      this.#speaker.setWanted(!muted && this.status.pauses.value.length === 0);
    });
    effect(() => showPreferences(player, this.status.preferences.value));
  }

  listen(): void {
    this.player.listener = this;
    addEventListener("pagehide", () => this.#saveEverything());
    document.addEventListener("visibilitychange", () => document.hidden || this.#followOtherTabs());
    this.changed();
    if (this.player.run) this.afterDraw(this.player.run);
    // If the player has the focus, the user touched it while the app was loading, so sound may
    // start.
    if (this.player.root.contains(document.activeElement)) this.#speaker.wake();
  }

  get wantsSound(): boolean {
    return this.#speaker.isOn;
  }

  beforeTick(nowMs: number): void {
    this.gamepads.peek()?.poll();
    const done = this.#doneAtMs;
    if (nowMs - done.status < STATUS_MS) return;
    done.status = nowMs;
    this.status.update();
    // Saving runs in a separate task, so that it does not delay this frame.
    if (nowMs - done.tasks >= PERIODIC_TASKS_MS) {
      done.tasks = nowMs;
      setTimeout(() => this.#runPeriodicTasks());
    } else if (nowMs - done.save >= FULL_SAVE_MS) {
      done.save = nowMs;
      setTimeout(() => this.session.saveNow().then(() => this.#followOtherTabs()));
    }
  }

  afterFrame(run: Run, outputs: Outputs): void {
    if (outputs.sound) this.#speaker.play(run.machine);
    this.session.noteFrame();
    const round = this.session.round.peek()!;
    if (this.player.speed < 1 && round.phase.peek() === "playing") round.markHelped("slowed");
    if (round.playback?.isOver) this.player.setPaused("user", true);
  }

  afterDraw(run: Run): void {
    this.#framing.update(run);
    this.#labels.show(run);
    this.#speaker.send(this.player.speed);
  }

  changed(): void {
    this.autoPause.update();
    this.status.update();
    this.nextRound.noteCue();
    const running = this.player.pauses.size === 0;
    if (running === this.#wasRunning) return;
    this.#wasRunning = running;
    if (running) {
      queueMicrotask(() => this.#followOtherTabs());
      if (this.status.touched.peek()) this.#wakeLock.renew();
    } else {
      this.#wakeLock.release();
      this.#saveEverything();
    }
  }

  /**
   * Waits for a `Session` operation and shows its notice. If the operation fails, the game stops.
   */
  notifyAfter(work: Promise<Notice | void> | void): Promise<void> {
    return Promise.resolve(work).then(notify, (fault) => this.player.fail(fault));
  }

  /** Unpausing a replay that has ended starts it again. */
  async togglePause(): Promise<void> {
    const playback = this.session.round.peek()?.playback;
    if (playback?.isOver) await playback.seek(0);
    this.player.setPaused("user", !this.player.pauses.has("user"));
  }

  async restart(settings?: Values): Promise<void> {
    // A page whose game never loaded has nothing to restart.
    if (!this.session.cartridge.value) return location.reload();
    await this.notifyAfter(this.session.restart(settings));
    this.player.takeFocus();
  }

  /** Unmuting is an explicit request for sound, so it overrides an iPhone's silent switch. */
  toggleMute(): void {
    const muted = !this.status.preferences.value.muted;
    this.#speaker.sessionType = muted ? "ambient" : "playback";
    this.status.setPreferences({ muted });
  }

  pressed(key: string): void {
    this.nextRound.notePress(key);
    this.autoPause.notePress();
    if (this.player.pauses.size === 0) this.#wakeLock.renew();
  }

  #handleGesture(isActivation: boolean): void {
    if (isActivation) {
      this.#speaker.wake();
      if (this.player.pauses.size === 0) this.#wakeLock.renew();
    } else if (this.#speaker.needsGesture && !this.#hasAskedForTap) {
      this.#hasAskedForTap = true;
      notify({
        text: "Sound starts after one tap.",
        action: { label: "Sound on", run() {} },
        brief: true,
      });
    }
  }

  async #loadGamepads(): Promise<void> {
    const { Gamepads } = await import("./input/gamepad.ts");
    this.gamepads.value ??= new Gamepads(this.player, () => this.togglePause());
  }

  async #growPad(): Promise<void> {
    // The pad cannot need more keys until the user presses one, since the explorer has already
    // studied the opening screens.
    if (!this.status.touched.peek()) return;
    const { PadGrower } = await import("./pad_grower.ts");
    await (this.#padGrower ??= new PadGrower(this.player)).update();
  }

  #followOtherTabs(): void {
    this.notifyAfter(this.session.followOtherTabs());
  }

  #runPeriodicTasks(): void {
    for (const task of this.periodicTasks) task();
  }

  #saveEverything(): void {
    this.session.saveNow();
    this.#runPeriodicTasks();
  }
}
