/** Memoises a function of one string. */
export function once<Result>(make: (key: string) => Result): (key: string) => Result {
  const made = new Map<string, Result>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}
