import { Deck, type Tapes } from "../media/tape/deck.ts";
import { headerIn } from "../media/tape/sam_records.ts";
import type { Board } from "./board.ts";
import { CLOCK_HZ, FRAME_T_STATES } from "./hardware.ts";

/** The tape stops this soon, so that a leader is not lost while BASIC works between two files. */
const PATIENCE_FRAMES = 5;
/**
 * Games poll the same port for keys. A loader does so with interrupts off, and counts its polls in
 * a register to time the pulses.
 */
const LOADER_READS = 100;

/** Connects a deck to the tape socket. A SAM cannot run its motor, so it plays while it is heard. */
export function fitCassette(board: Board, tapes: Tapes): Deck {
  const deck = new Deck(tapes, { clockHz: CLOCK_HZ, loadTimeoutFrames: PATIENCE_FRAMES, headerIn });
  const { cpu } = board;
  let reads = 0;
  let lastSum = NaN;
  board.cassette = {
    deck,
    isHigh(time) {
      if (deck.isBlank) return false;
      const sum = cpu.b + cpu.c + cpu.d + cpu.e + cpu.h + cpu.l;
      if (!cpu.iff1 && Math.abs(sum - lastSum) === 1) reads++;
      lastSum = sum;
      return deck.isHighAt(time);
    },
    endFrame() {
      deck.endFrame(FRAME_T_STATES, reads >= LOADER_READS);
      deck.setRunning(deck.isWanted, 0);
      reads = 0;
      lastSum = NaN;
    },
  };
  return deck;
}
