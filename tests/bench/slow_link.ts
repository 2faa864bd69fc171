/**
 * A slow connection at the server's end. The browser's own throttle slows one page and not its
 * service worker, so it cannot show how the two compete.
 */

import type { ServerResponse } from "node:http";

export const LATENCY_MS = 150;
export const BYTES_PER_SECOND = 200_000;
const PACKET_BYTES = 1500;

export class SlowLink {
  /** The responses that are being sent, which take turns a packet at a time. */
  readonly #turns: { response: ServerResponse; rest: Uint8Array }[] = [];
  /** When the link will have carried all that has been written to it. */
  #freeAtMs = 0;
  #isSending = false;

  send(response: ServerResponse, body: Uint8Array): void {
    setTimeout(() => {
      this.#turns.push({ response, rest: body });
      if (this.#isSending) return;
      this.#isSending = true;
      this.#freeAtMs = performance.now();
      this.#sendPackets();
    }, LATENCY_MS);
  }

  #sendPackets(): void {
    while (this.#freeAtMs <= performance.now()) {
      const turn = this.#turns.shift();
      if (!turn) return void (this.#isSending = false);
      const { response, rest } = turn;
      if (response.destroyed) continue;
      const packet = rest.subarray(0, PACKET_BYTES);
      this.#freeAtMs += 1000 * packet.length / BYTES_PER_SECOND;
      if (packet.length === rest.length) response.end(packet);
      else {
        response.write(packet);
        this.#turns.push({ response, rest: rest.subarray(PACKET_BYTES) });
      }
    }
    setTimeout(() => this.#sendPackets(), Math.max(this.#freeAtMs - performance.now(), 0));
  }
}
