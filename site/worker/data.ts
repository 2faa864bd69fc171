/** What the build tells the service worker. */
export interface WorkerData {
  build: string;
  /** The files of the shell and of each game. A revision is null where the name holds it. */
  bundles: Record<string, { url: string; revision: string | null }[]>;
  /** The bundles that are always kept offline. Any others are kept by choice. */
  required: string[];
}
