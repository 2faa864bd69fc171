import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { TEXTS_PATH, TOKEN_HEADER } from "../../site/dev/protocol.ts";
import { listen } from "../../site/dev/serve.ts";
import { textsRoute } from "../../site/dev/texts_route.ts";
import { folderOf, GAME, LOOP, publish } from "../site/support.ts";

const WRITTEN = `\ufeff${JSON.stringify(GAME, null, 2).replaceAll("\n", "\r\n")}`;
const BEFORE = { gameJson: WRITTEN, manual: "" };
const AFTER = { gameJson: WRITTEN.replace("Cave Run", "Cave Walk"), manual: "## Rules\n" };

/** The route on loopback, over a build of the one game that needs no bundler. */
async function withRoute(body) {
  const gamesDir = folderOf({ "cave/game.json": WRITTEN, "cave/cave.asm": LOOP });
  const dir = join(gamesDir, "cave");
  const rebuilder = {
    options: { gamesDir },
    state: {},
    refresh: () =>
      publish(dir).then(() => ({}), ({ message }) => ({ fault: message })).then((state) =>
        rebuilder.state = state
      ),
  };
  const server = await listen(createServer(textsRoute(rebuilder, "secret")), "/", 0);
  const post = (change, headers = {}, slug = "cave") =>
    new Promise((done, fail) => {
      const options = {
        host: "127.0.0.1",
        port: new URL(server.url).port,
        path: TEXTS_PATH + slug,
        method: "POST",
        agent: false,
      };
      request(
        { ...options, headers: { [TOKEN_HEADER]: "secret", ...headers } },
        async (response) => {
          done(`${response.statusCode} ${(await Array.fromAsync(response)).join("")}`);
        },
      ).on("error", fail).end(JSON.stringify(change));
    });
  await body({ post, dir, gameJson: () => readFileSync(join(dir, "game.json"), "utf8") }).finally(
    server.close,
  );
}

Deno.test("only a page that dev served may write", () =>
  withRoute(async ({ post, gameJson }) => {
    const change = { before: BEFORE, after: AFTER };
    assert.match(await post(change, { [TOKEN_HEADER]: "stale" }), /^403 .*reload/);
    assert.match(await post(change, { origin: "http://localhost:1" }), /^403/);
    assert.match(
      await post(change, { host: "games.test", origin: "http://games.test" }),
      /^403 .*IP address/,
    );
    assert.match(await post(change, {}, "..%2Fcave"), /^409 .*no longer there/);
    assert.match(await post({ after: AFTER }), /^409 .*not a change/);
    assert.equal(gameJson(), WRITTEN);
    assert.match(await post(change), /^200/);
    assert.equal(gameJson(), AFTER.gameJson);
  }));

Deno.test("a page at localhost may write, and one at a name that only contains it may not", () =>
  withRoute(async ({ post, gameJson }) => {
    const postFrom = (host) =>
      post({ before: BEFORE, after: AFTER }, { host, origin: `http://${host}` });
    for (const host of ["localhost.games.test:8100", "notlocalhost:8100", "127.0.0.1.games.test"]) {
      assert.match(await postFrom(host), /^403 .*IP address/, host);
    }
    assert.equal(gameJson(), WRITTEN);
    assert.match(await postFrom("localhost:8100"), /^200/);
  }));

Deno.test("a change that does not build is taken back, and an author's edit is never overwritten", () =>
  withRoute(async ({ post, dir, gameJson }) => {
    const broken = { ...AFTER, manual: "[Go](#try=nowhere)" };
    assert.match(await post({ before: BEFORE, after: broken }), /^409 .*"nowhere" is not in/);
    assert.equal(gameJson(), WRITTEN);
    assert.ok(!existsSync(join(dir, "manual.md")));

    const edited = `${WRITTEN} // Mine.`;
    writeFileSync(join(dir, "game.json"), edited);
    assert.match(await post({ before: BEFORE, after: AFTER }), /^409 .*edited since/);
    assert.equal(gameJson(), edited);
  }));
