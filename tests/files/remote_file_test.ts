import assert from "node:assert/strict";
import { addressIn, nameIn } from "../../player/library/remote_file.ts";

// These only read addresses. Nothing is requested.
Deno.test("a link's address is taken as written or encoded, with its own escapes intact", () => {
  const address = "https://example.org/a%20b/100%25.dsk?v=1&raw=true";
  for (const text of [address, encodeURIComponent(address)]) {
    assert.equal(addressIn(text).href, address);
  }
  assert.equal(nameIn(addressIn(address)), "100%.dsk");
  assert.equal(nameIn(addressIn("https://example.org/50%.dsk")), "50%.dsk");
  assert.equal(nameIn(addressIn("http://localhost:8000/")), "localhost");
});

Deno.test("only HTTPS and loopback are taken, and never with a password", () => {
  for (
    const text of ["http://example.org/a", "http://localhost.example.org/a", "ftp://localhost/a"]
  ) {
    assert.throws(() => addressIn(text), /must start with https/);
  }
  for (const text of ["", "a.dsk", "//example.org/a"]) {
    assert.throws(() => addressIn(text), /no whole web address/);
  }
  assert.throws(() => addressIn("https://trusted.example@example.org/a"), /user name/);
});
