// MCP Inspector's policy is stricter than the specification's: it allows no image at all.
import type { CallToolResult } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { sharedGalley } from "../support/shared-galley.ts";
import { barPages } from "./documents.ts";
import { expectLeftMargin, shownPage } from "./fixture.ts";
import { DEFAULT_POLICY } from "./host/sites.ts";
import { TestHost } from "./host/test-host.ts";

const galley = sharedGalley({ showsViews: true });

test("the server's pictures show under a policy that forbids images", async () => {
  const host = await TestHost.start(
    galley.client,
    "render_pdf",
    DEFAULT_POLICY.replace(/img-src[^;]*/, "img-src 'none'"),
  );
  onTestFinished(() => host.close());
  const result = (await galley.call("render_pdf", { html: barPages(1) })) as CallToolResult;
  const view = await (await host.openChat()).show(result, {
    prepare: (view) => {
      view.intercept = ({ name }, forward) =>
        name === "read_pdf_chunk" ? Promise.reject(new Error("Refused")) : forward();
    },
  });
  await expectLeftMargin(await shownPage(view.frame, 1, 1), 15);
  expect(host.faults).toEqual([]);
});
