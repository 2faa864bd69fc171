import type { MachineSpec, Outputs, Rectangle } from "../emu/machine.ts";
import { Clock } from "./run/clock.ts";
import { Display, type Look } from "./video/display.ts";
import type { Pad } from "./run/game.ts";
import { Input } from "./input/input.ts";
import { type Preferences, readPreferences } from "./store/preferences.ts";
import type { Run } from "./run/run.ts";
import { Ticker } from "./video/ticker.ts";
import { aspectOf, viewOf } from "./video/crop.ts";

/** A reason for the machine to be paused. The machine runs only while no reason applies. */
export type Pause =
  | "user"
  | "hidden" // The tab is hidden.
  | "away" // The picture is scrolled out of view.
  | "poster" // An embedded game is waiting for a tap.
  | "unattended" // The user is reading, or the focus is elsewhere.
  | "dialog"
  | "rewind" // Rewind, a seek or a skip is moving the run.
  | "frozen" // The round or the turn has ended.
  | "swapping" // The round is moving to another machine.
  | "fault";

/** The game pauses while less than this fraction of its picture is in view. */
export const LEAST_IN_VIEW = 0.6;
/** How long one tick may spend fast-forwarding, so that the page stays responsive. */
const TICK_BUDGET_MS = 8;
/**
 * A tick that runs this long drops its remaining frames, so that a slow device never falls behind.
 */
const LONGEST_TICK_MS = 30;
const FAST_FORWARD_SPEED = 5;
/**
 * While a wait is being fast-forwarded, the picture is drawn only this often, since drawing is
 * slow.
 */
const WAIT_REDRAW_MS = 120;
/** How often a paused picture is redrawn while the flash limiter is still restoring its colours. */
const SETTLING_MS = 100;
/**
 * Fast-forwarding stops after this many frames, so that an endless wait does not drain the battery.
 */
const LONGEST_WAIT_FRAMES = 30_000;

/** The hooks through which `Host`, which loads later, follows the player. */
export interface PlayerListener {
  /** Sound is produced only while this is true. */
  wantsSound: boolean;
  beforeTick(nowMs: number): void;
  afterFrame(run: Run, outputs: Outputs): void;
  afterDraw(run: Run): void;
  /** Called when the run, its cue or the reasons to pause have changed. */
  changed(): void;
  /** Called for every key press, even one that does not reach the machine. */
  pressed(key: string): void;
}

/** Runs a machine at its true speed and shows it. This is all that a page needs to be playable. */
export class Player {
  readonly pauses = new Set<Pause>();
  readonly input = new Input((keys) => this.#acceptPress(keys), (key, down) => {
    this.#ticker.hurry();
    this.#light(key, down);
  });
  preferences: Preferences = readPreferences();
  run: Run | undefined;
  display: Display | undefined;
  listener: PlayerListener | undefined;
  /** A pad that the user chose in place of the game's. */
  chosenPad: Pad | undefined;
  /** Maps each declared pad that has `grows` set to a copy with the keys that it has gained. */
  readonly grownPads = new WeakMap<Pad, Pad>();
  fastForward = false;
  /** The machine's speed, as a fraction of full speed. It is not stored between visits. */
  speed = 1;
  /**
   * True while keys are ignored: a replay is being watched, a friend has the turn or the round is
   * over.
   */
  watching = false;
  /**
   * Set while a card covers the pad. Key presses then call this function instead of reaching the
   * machine.
   */
  onKeyInstead: (() => void) | undefined;
  /** What went wrong, while the reason to pause is "fault". */
  fault: unknown;

  readonly #canvas: HTMLCanvasElement;
  readonly #clock = new Clock();
  readonly #ticker = new Ticker(() => {
    this.#advance(performance.now());
    this.#schedule();
  });
  readonly #outputs: Outputs = { picture: true, sound: false };
  #lookFor: ((spec: MachineSpec) => Look) | undefined;
  #waitFrames = 0;
  #shownAtMs = -Infinity;
  #hasDrawn = false;

  constructor(readonly root: HTMLElement) {
    this.#canvas = root.querySelector("canvas")!;
    new ResizeObserver(() => this.display?.fit()).observe(this.#canvas);
    const watchVisibility = (): void => {
      this.setPaused("hidden", document.hidden);
      // A game in progress stays paused when its tab is shown again, since the user may have played
      // on in another tab.
      const isInProgress = this.run?.journal.events.length && this.listener;
      if (document.hidden && isInProgress) this.setPaused("user", true);
    };
    document.addEventListener("visibilitychange", watchVisibility);
    watchVisibility();
    new IntersectionObserver(
      (entries) => this.setPaused("away", entries.at(-1)!.intersectionRatio < LEAST_IN_VIEW),
      { threshold: LEAST_IN_VIEW },
    ).observe(root.querySelector(".stage")!);
  }

  get declaredPad(): Pad | undefined {
    return this.chosenPad ?? this.run?.pad;
  }

  get pad(): Pad | undefined {
    return this.grownPads.get(this.declaredPad!) ?? this.declaredPad;
  }

  /** The pad that is showing, and all the pads that the game declares. */
  get allPads(): (Pad | undefined)[] {
    return [this.pad, ...Object.values(this.run?.cartridge.game.pads ?? {})];
  }

  /** Shows a run. If `paused`, the run's picture must have been drawn already. */
  load(run: Run, paused = false): void {
    this.dropKeys();
    this.run = run;
    this.#waitFrames = 0;
    this.#shownAtMs = -Infinity;
    const { spec } = run.machine;
    // The whole picture spec is compared, since CHIP-8 programs on the same machine differ in
    // colours and rotation.
    const canKeepDisplay =
      JSON.stringify(this.display?.spec.picture) === JSON.stringify(spec.picture);
    if (!canKeepDisplay) this.#makeDisplay(spec, viewOf(spec));
    this.display!.forget();
    this.pauses.delete("fault");
    this.pauses.delete("user");
    if (paused) this.pauses.add("user");
    this.#clock.reset();
    if (paused) this.refresh();
    this.#changed();
    if (!paused) this.#advance(performance.now());
  }

  /**
   * Releases held keys and drops queued ones, unless the round is only moving to another machine.
   */
  dropKeys(): void {
    if (this.pauses.has("swapping")) return;
    this.input.releaseAll();
    this.input.queue.clear();
  }

  /**
   * Pauses while `reopen` loads the running round on another machine, so that no frame or key is
   * lost.
   */
  async swapMachine(reopen: () => Promise<void>): Promise<void> {
    this.setPaused("swapping", true);
    try {
      await reopen();
      this.setPaused("user", false);
    } finally {
      this.setPaused("swapping", false);
    }
  }

  /** Changes how every machine is drawn. */
  restyle(lookFor?: (spec: MachineSpec) => Look): void {
    if (!lookFor && !this.#lookFor) return;
    this.#lookFor = lookFor;
    if (!this.display) return;
    this.#makeDisplay(this.display.spec, this.display.view);
    this.refresh();
  }

  /** Shows another part of the machine's picture. */
  reframe(view: Rectangle): void {
    this.#makeDisplay(this.display!.spec, view, this.display!.limiter);
    this.refresh();
  }

  #makeDisplay(spec: MachineSpec, view: Rectangle, limiter?: Display["limiter"]): void {
    this.display = new Display(this.#canvas, spec, view, this.#lookFor?.(spec), limiter);
    const [page, aspect] = [document.documentElement, aspectOf(spec, view).toFixed(4)];
    // The aspect is set only if it has changed, since setting it restyles the whole manual.
    const isSame = getComputedStyle(page).getPropertyValue("--aspect") === aspect;
    if (!isSame) page.style.setProperty("--aspect", aspect);
  }

  setPaused(reason: Pause, paused: boolean): void {
    if (this.pauses.has(reason) === paused) return;
    if (paused) {
      this.pauses.add(reason);
      this.input.releaseAll();
    } else {
      this.pauses.delete(reason);
    }
    this.#clock.reset();
    this.#changed();
  }

  fail(fault: unknown): void {
    console.error(fault);
    this.fault = fault;
    this.setPaused("fault", true);
  }

  takeFocus(): void {
    const quietly = { preventScroll: true, focusVisible: false };
    const screen = this.#canvas.parentElement!;
    // The screen is focused only if it lacks the focus, since `focus()` always forces a layout.
    if (document.activeElement !== screen || !document.hasFocus()) screen.focus(quietly);
  }

  /**
   * Redraws the picture after something other than a tick, such as rewind, has changed the machine.
   */
  refresh(): void {
    this.#draw(performance.now());
    this.#changed();
  }

  #acceptPress([key]: readonly string[]): boolean {
    if (!this.run) return false;
    // In a game with a pad, the key that unpauses does not reach the machine, since an unintended
    // move could lose a life.
    const wasPaused = this.pauses.has("user") && this.pad !== undefined;
    if (!this.watching) this.setPaused("user", false);
    this.listener?.pressed(key);
    if (this.watching) return false;
    if (this.onKeyInstead) {
      queueMicrotask(this.onKeyInstead);
      return false;
    }
    return !wasPaused && !this.pauses.has("fault") && !this.pauses.has("rewind");
  }

  #light(key: string, down: boolean): void {
    const name = CSS.escape(key);
    for (
      const element of document.querySelectorAll(`[data-key="${name}"],[data-press="${name}"]`)
    ) {
      element.toggleAttribute("data-down", down);
    }
  }

  #changed(): void {
    const paused = this.pauses.size > 0;
    if (this.#hasDrawn) this.root.dataset.state = paused ? "paused" : "running";
    // A timed screen is hidden while paused, so that pausing gives no extra time to study it.
    const veiled = paused && !this.watching && this.run?.cue?.pace === "real";
    this.root.toggleAttribute("data-veiled", veiled);
    this.listener?.changed();
    this.#schedule();
  }

  #schedule(): void {
    const settling = this.display?.isSettling;
    if (this.run && (this.pauses.size === 0 || settling)) this.#ticker.request(this.#msUntil);
  }

  readonly #msUntil = (frames: number): number => {
    if (this.pauses.size > 0) return SETTLING_MS;
    if (this.#isSkipping) return 0;
    return this.#clock.msUntil(frames, performance.now(), this.#framesPerSecond);
  };

  get #framesPerSecond(): number {
    return this.run!.machine.spec.framesPerSecond * this.speed;
  }

  get #isSkipping(): boolean {
    if (this.run!.machine.tape?.isLoading) return true;
    return this.run!.cue?.pace === "fast" && this.#waitFrames < LONGEST_WAIT_FRAMES;
  }

  #advance(nowMs: number): void {
    const run = this.run!;
    const { cue } = run;
    try {
      if (this.pauses.size === 0) this.#runFrames(run, nowMs);
      this.#draw(nowMs);
    } catch (fault) {
      this.fail(fault);
    }
    if (run.cue !== cue) this.#changed();
  }

  #runFrames(run: Run, nowMs: number): void {
    const { listener, input: { queue } } = this;
    listener?.beforeTick(nowMs);
    const hasTime = (): boolean => performance.now() - nowMs < TICK_BUDGET_MS;
    if (this.#isSkipping && nowMs - this.#shownAtMs < WAIT_REDRAW_MS) {
      while (this.#isSkipping && this.pauses.size === 0 && hasTime()) {
        this.#runFrame(run, false, false);
      }
      return this.#clock.reset();
    }
    this.#shownAtMs = nowMs;
    const isFast = this.fastForward && run.cue?.pace !== "real";
    let framesLeft = this.#clock.framesDue(nowMs, this.#framesPerSecond, !queue.isEmpty);
    if (isFast) framesLeft *= FAST_FORWARD_SPEED;
    while (framesLeft-- > 0 && this.pauses.size === 0) {
      const isOverrun = performance.now() - nowMs > LONGEST_TICK_MS;
      if (isOverrun || (isFast && (run.cue?.pace === "real" || !hasTime()))) framesLeft = 0;
      const { revision } = run.machine.picture;
      // The last two frames are both drawn, so that the ticker can tell motion from blinking.
      this.#runFrame(run, framesLeft < 2, !isFast && listener?.wantsSound === true);
      if (framesLeft < 2) this.#ticker.note(run.machine.picture.revision !== revision);
    }
  }

  #runFrame(run: Run, picture: boolean, sound: boolean): void {
    const outputs = this.#outputs;
    outputs.picture = picture;
    outputs.sound = sound;
    this.#waitFrames = run.cue?.pace === "fast" ? this.#waitFrames + 1 : 0;
    this.input.queue.feed(run);
    run.runFrame(outputs);
    this.listener?.afterFrame(run, outputs);
  }

  #draw(nowMs: number): void {
    const display = this.display!;
    display.limiter.enabled = this.preferences.limitFlashes;
    display.draw(this.run!.machine.picture, nowMs);
    this.listener?.afterDraw(this.run!);
    if (this.#hasDrawn) return;
    this.#hasDrawn = true;
    performance.mark("playable");
    this.#changed();
  }
}
