import { createServer, type RequestListener, type Server } from "node:http";
import { Server as NetServer, type Socket } from "node:net";
import { isDraining } from "./drain.ts";
import { observeHttp, SHUTTING_DOWN } from "./observe.ts";

/** Longer than proxies keep an idle connection, or one could send a request just as Galley closes it. */
const KEEP_ALIVE_MS = 130_000;

/**
 * After `stopAccepting`, idle connections are closed and new ones refused, which a proxy may safely retry
 * elsewhere whatever the method. A request that still gets through is answered with 503.
 */
export function createHttpServer(handle: RequestListener): { server: Server; stopAccepting(): void } {
  const idle = new Set<Socket>();
  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    observeHttp((request, response) => {
      const { socket } = request;
      idle.delete(socket);
      response.once("finish", () => (server.listening ? idle.add(socket) : socket.end()));
      if (isDraining()) response.setHeader("connection", "close");
      if (server.listening) handle(request, response);
      else response.writeHead(503, { "retry-after": "1", "content-type": "text/plain" }).end(SHUTTING_DOWN);
    }),
  ).on("connection", (socket: Socket) => socket.once("close", () => idle.delete(socket)));

  const stopAccepting = (): void => {
    // The HTTP server's own `close` takes an answer that is complete but still unsent for idle, and cuts it off.
    NetServer.prototype.close.call(server);
    for (const socket of idle) socket.destroy();
  };
  return { server, stopAccepting };
}
