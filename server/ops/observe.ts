// Every call and request passes through here, to be logged, counted and awaited by a shutdown.
import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import type { RequestListener } from "node:http";
import type { MiddlewareHandler } from "hono";
import { type ErrorCode, GalleyError } from "../../shared/errors.ts";
import type { Caller, Identity } from "../documents/services.ts";
import { log } from "../log.ts";
import { beginWork, isDraining } from "./drain.ts";

export const SHUTTING_DOWN = "Galley is shutting down, and did nothing. Try again.";

/** These are polled, so they are logged at `debug` unless they fail. */
const PROBES = new Set(["/healthz", "/readyz", "/metrics"]);
/** The status that logs customarily give a request whose client left before the answer. */
const CLIENT_LEFT = 499;

export interface CallRecord {
  tool: string;
  outcome: ErrorCode | "ok";
  duration_ms: number;
}

export interface RequestRecord {
  method: string;
  /** The route's pattern, never the path, which may be a link's secret. */
  route: string;
  status: number;
  duration_ms: number;
}

interface RequestNotes {
  id: string;
  route: string;
  identity?: Identity;
}

export const observed = new EventEmitter<{ call: [CallRecord]; request: [RequestRecord] }>();

const currentRequest = new AsyncLocalStorage<RequestNotes>();

function since(start: number): number {
  return Math.round((performance.now() - start) * 10) / 10;
}

function whose(id: string, identity: Identity | undefined): object {
  return { request_id: id, workspace: identity?.workspace, key_id: identity?.keyId };
}

/** Names the caller in the current request's log line. */
export function noteIdentity(identity: Identity): void {
  const notes = currentRequest.getStore();
  if (notes) notes.identity = identity;
}

/** Names the current request's route by its pattern. */
export function noteRoute(pattern: string): void {
  const notes = currentRequest.getStore();
  if (notes) notes.route = pattern;
}

export async function observeCall<Result>(tool: string, caller: Caller, work: () => Promise<Result>): Promise<Result> {
  const request = currentRequest.getStore();
  const start = performance.now();
  const endWork = beginWork();
  let outcome: CallRecord["outcome"] = "ok";
  noteIdentity(caller);
  try {
    // A call over HTTP belongs to a request that was accepted in time.
    if (isDraining() && !request) throw new GalleyError("busy", SHUTTING_DOWN, { retryAfterSeconds: 1 });
    return await work();
  } catch (error) {
    outcome = error instanceof GalleyError ? error.code : "internal";
    throw error;
  } finally {
    const record = { tool, outcome, duration_ms: since(start) };
    log.info({ ...record, ...whose(request?.id ?? randomUUID(), caller) }, "call");
    observed.emit("call", record);
    endWork();
  }
}

/** Wraps Node's handler, because only there is it known when a streamed answer has been delivered. */
export function observeHttp(handle: RequestListener): RequestListener {
  return (request, response) => {
    const notes: RequestNotes = { id: randomUUID(), route: "other" };
    const start = performance.now();
    // A subscription never ends by itself, and its client opens another.
    const endWork = request.headers["mcp-method"] === "subscriptions/listen" ? undefined : beginWork();
    response.setHeader("x-request-id", notes.id).once("close", () => {
      const status = response.writableEnded ? response.statusCode : CLIENT_LEFT;
      const record = { method: request.method ?? "", route: notes.route, status, duration_ms: since(start) };
      const level = PROBES.has(notes.route) && status === 200 ? "debug" : "info";
      log[level]({ ...record, ...whose(notes.id, notes.identity) }, "request");
      observed.emit("request", record);
      endWork?.();
    });
    currentRequest.run(notes, handle, request, response);
  };
}

export const observeRequests: MiddlewareHandler = (context, next) => {
  const patterns = context.req.matchedRoutes.map(({ path }) => path).filter((path) => path !== "/*");
  const pattern = patterns.find((path) => !path.endsWith("*")) ?? patterns.at(-1);
  if (pattern) noteRoute(pattern);
  return next();
};
