import { createServer } from "node:http";
import { listen } from "../../site/dev/serve.ts";

/**
 * A host on loopback with habits of its own, in front of an ordinary `server`. `answer(path, plain)`
 * gives `{ status, headers, body }`, as `plain(path)` does for the ordinary one. If it gives
 * undefined, the connection is cut.
 */
export async function mockHost(server, answer) {
  const plain = async (path) => {
    const response = await fetch(new URL(path, server.url), { redirect: "manual" });
    const headers = { "content-type": response.headers.get("content-type") ?? "text/plain" };
    return { status: response.status, headers, body: await response.bytes() };
  };
  const host = await listen(
    createServer(async (request, response) => {
      const reply = await answer(request.url.split("?")[0], plain);
      if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
      else response.destroy();
    }),
    "/",
    0,
  );
  return { ...host, [Symbol.asyncDispose]: host.close };
}
