import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

/** A web server on loopback that counts every connection to it. */
export async function startMockWeb(handler: RequestListener) {
  const seen = { connections: 0, paths: [] as string[] };
  const server = createServer((request, response) => {
    seen.paths.push(request.url);
    handler(request, response);
  });
  server.on("connection", () => seen.connections++).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  return { seen, port, origin: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections() };
}

export function svgSquare(colour: string) {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><rect width="100" height="100" fill="${colour}"/></svg>`;
}

export const isRed = (red: number, green: number, blue: number) => red > 220 && green < 40 && blue < 40;
export const isBlue = (red: number, green: number, blue: number) => red < 40 && green < 40 && blue > 220;

export function squareUrl(colour: string) {
  return `data:image/svg+xml,${encodeURIComponent(svgSquare(colour))}`;
}
