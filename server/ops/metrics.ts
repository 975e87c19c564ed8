// No label holds a workspace, a key or a path, so the number of series does not grow with use.
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Services } from "../documents/services.ts";
import { observed } from "./observe.ts";

const BUCKETS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 45];
const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);

export function startMetrics({ printer }: Services): Registry {
  const registry = new Registry();
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[]): Counter =>
    new Counter({ name, help, labelNames, registers });
  const histogram = (name: string, help: string, label: string): Histogram =>
    new Histogram({ name, help, labelNames: [label], buckets: BUCKETS, registers });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });

  const calls = counter("galley_calls_total", "Tool calls, over every interface", ["tool", "outcome"]);
  const callTimes = histogram("galley_call_duration_seconds", "How long tool calls took", "tool");
  observed.on("call", ({ tool, outcome, duration_ms: milliseconds }) => {
    calls.inc({ tool, outcome });
    callTimes.observe({ tool }, milliseconds / 1000);
  });

  const requests = counter("galley_http_requests_total", "HTTP requests", ["method", "route", "status"]);
  const requestTimes = histogram("galley_http_request_duration_seconds", "How long HTTP requests took", "route");
  observed.on("request", ({ method, route, status, duration_ms: milliseconds }) => {
    requests.inc({ method: METHODS.has(method) ? method : "other", route, status });
    requestTimes.observe({ route }, milliseconds / 1000);
  });

  gauge("galley_prints_waiting", "Documents that wait for a tab", () => printer.load.waiting);
  gauge("galley_prints_running", "Documents that are being printed", () => printer.load.running);
  new Counter({
    name: "galley_browser_restarts_total",
    help: "Times that Chromium was replaced after it died or hung",
    registers,
    collect() {
      this.reset();
      this.inc(printer.tabs.restarts);
    },
  });
  collectDefaultMetrics({ register: registry });
  return registry;
}
