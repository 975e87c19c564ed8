// oidc-provider speaks Node's HTTP objects and builds its addresses from their headers.
import { type IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { CALLER_HEADER } from "./rates.ts";

const PASSED_ON = ["accept", "authorization", "content-type", "cookie", CALLER_HEADER];

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  /** Resolves with what was written to `response`. */
  answer: Promise<Response>;
}

function asResponse(response: ServerResponse, body: string | undefined): Response {
  const headers = new Headers();
  for (const [name, values] of Object.entries(response.getHeaders())) {
    for (const value of [values].flat()) headers.append(name, String(value));
  }
  return new Response(body || null, { status: response.statusCode, headers });
}

/** The request as if it had come straight to `url`, whatever Host and forwarding headers it really had. */
export function nodeExchange({ method, headers }: Request, url: URL, body = ""): Exchange {
  const request = Object.assign(Readable.from([Buffer.from(body)], { objectMode: false }), {
    method,
    url: url.pathname + url.search,
    socket: {},
    headers: {
      ...Object.fromEntries([...headers].filter(([name]) => PASSED_ON.includes(name))),
      host: url.host,
      "x-forwarded-proto": url.protocol.slice(0, -1),
      "content-length": String(Buffer.byteLength(body)),
    },
  }) as unknown as IncomingMessage;
  const response = new ServerResponse(request);
  const answer = new Promise<Response>((resolve) => {
    Object.assign(response, { end: (written?: string) => resolve(asResponse(response, written)) });
  });
  return { request, response, answer };
}
