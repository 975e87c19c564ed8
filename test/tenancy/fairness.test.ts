// These count the order in which work starts or ends, never the time that it takes.
import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { findTool } from "../../server/mcp/catalog.ts";
import { FairQueue } from "../../server/tenancy/fair-queue.ts";
import { Workers } from "../../server/workers/workers.ts";
import { CALLER, startServices } from "../support/in-process.ts";

test("workspaces take turns, however many jobs one has waiting", async () => {
  const queue = new FairQueue(1);
  const started: string[] = [];
  const jobs = [..."aaaaaabbbccc"].map((workspace) =>
    queue.add(workspace, async () => {
      started.push(workspace);
      await setImmediate();
    }),
  );
  await Promise.all(jobs);
  // The first two started before "c" had asked.
  expect(started.join("")).toBe("ababcabcacaa");
  expect([queue.running, queue.waiting()]).toEqual([0, 0]);
});

test("a job that is cancelled or fails gives up its turn and its place", async () => {
  const queue = new FairQueue(1);
  const [first, second] = [new AbortController(), new AbortController()];
  const never = vi.fn(() => new Promise(() => undefined));
  const jobs = [
    queue.add("a", never, first.signal),
    queue.add("a", never, second.signal),
    queue.add("a", () => Promise.reject(new Error("failed"))),
    queue.add("a", async () => "done"),
  ];
  const outcomes = Promise.allSettled(jobs);
  await setImmediate();
  second.abort();
  await setImmediate();
  first.abort();
  expect((await outcomes).map(({ status }) => status)).toEqual(["rejected", "rejected", "rejected", "fulfilled"]);
  expect(never).toHaveBeenCalledOnce();
  expect([queue.running, queue.waiting()]).toEqual([0, 0]);
});

test("a workspace whose documents hold every place and fill its queue shuts out nobody else", async () => {
  let release = () => undefined;
  const held = new Promise((resolve) => {
    release = () => resolve({ failure: "gone" });
  });
  const { services, close } = await startServices(() => held, { concurrency: 2, queued: 3 });
  const ended: string[] = [];
  const render = (workspace: string, html: string) =>
    findTool("render_pdf")
      .invoke(services, { ...CALLER, workspace, showsViews: true }, { html })
      .then(() => ended.push(workspace));
  try {
    await services.printer.warm();
    const slow = '<p>Slow <img src="slow.png">';
    const flood = Array.from({ length: 5 }, () => render("busy", slow));
    await vi.waitFor(() => expect(services.printer.load).toEqual({ running: 2, waiting: 3 }), 10_000);
    await expect(render("busy", slow)).rejects.toMatchObject({ code: "busy", retryAfterSeconds: 5 });

    await Promise.all([render("quiet", "<p>One"), render("quiet", "<p>Two")]);
    release();
    await Promise.all(flood);
    expect(ended).toEqual(["quiet", "quiet", "busy", "busy", "busy", "busy", "busy"]);
  } finally {
    await close();
  }
});

test("the threads take another workspace's task before one workspace's backlog", async () => {
  const workers = new Workers();
  const sent = vi.spyOn(workers.warm(), "run");
  const run = (workspace: string) => workers.for(workspace).run("markdownToHtml", workspace);
  try {
    await Promise.all([...Array.from({ length: 30 }, () => run("busy")), run("quiet")]);
    // No machine has more than four threads for this, which the first tasks took before the other asked.
    const order = sent.mock.calls.map(([task]) => task.input);
    expect(order.slice(0, 5)).toContain("quiet");
  } finally {
    await workers.close();
  }
});
