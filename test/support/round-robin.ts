// A load balancer that sends each request, not each connection, to the next server.
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";

export async function startRoundRobin() {
  /** Each server's address, and how many requests it has answered. */
  const answered = new Map<string, number>();
  let turn = 0;

  const proxy = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const { method, url: path } = request;
    const headers = { ...request.headers, connection: "close", "x-forwarded-for": "127.0.0.1" };
    const send = ([address, ...others]: string[]) => {
      const upstream = forward(address, { method, path, headers, agent: false }, (answer) => {
        answered.set(address, answered.get(address) + 1);
        const { connection: _hop, ...own } = answer.headers;
        response.writeHead(answer.statusCode, own).flushHeaders();
        pipeline(answer, response, () => undefined);
      });
      upstream.on("error", ({ code }: NodeJS.ErrnoException) => {
        // Only a request that no server has seen is sent again.
        if (code === "ECONNREFUSED" && others.length > 0) send(others);
        else if (response.headersSent) response.destroy();
        else response.writeHead(502).end("Bad gateway");
      });
      response.on("close", () => upstream.destroy());
      upstream.end(body);
    };
    const addresses = [...answered.keys()];
    const first = turn++ % addresses.length;
    send([...addresses.slice(first), ...addresses.slice(0, first)]);
  });
  proxy.keepAliveTimeout = 0;
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    answered,
    add: (address: string) => void answered.set(address, 0),
    close: () => void proxy.close().closeAllConnections(),
  };
}
