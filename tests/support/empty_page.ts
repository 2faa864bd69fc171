/** A damaged save or link may ask for genuine ROMs, which are looked for in the page's data. */
export function emptyPage() {
  const { document, location } = globalThis;
  globalThis.document = { getElementById: () => ({ textContent: '{ "base": "/" }' }) };
  globalThis.location = new URL("http://localhost/");
  return { [Symbol.dispose]: () => void Object.assign(globalThis, { document, location }) };
}
