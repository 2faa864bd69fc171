import { useEffect, useState } from "preact/hooks";

/**
 * Returns the result of `load` once it has resolved. It loads again when any of `inputs` changes.
 */
export function useLoaded<Result>(
  load: () => Promise<Result> | undefined,
  inputs: unknown[],
): Result | undefined {
  const [loaded, setLoaded] = useState<{ result: Result }>();
  useEffect(() => {
    let isWanted = true;
    load()?.then((result) => isWanted && setLoaded({ result }), console.error);
    return () => void (isWanted = false);
  }, inputs);
  return loaded?.result;
}
