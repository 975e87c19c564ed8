// Every tool, resource and prompt is tried from another workspace, and then by the owner.
import { afterAll, describe, expect, test } from "vitest";
import { TOOLS } from "../../server/mcp/catalog.ts";
import { POLICIES } from "../../server/tenancy/policy.ts";
import { textOf } from "../support/galley.ts";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import { gather, type Party } from "./parties.ts";
import { TOOL_CASES } from "./tool-cases.ts";
import { A5, addFile, survey, upload, viewCall } from "./world.ts";

const { server, join, owner, renderKey, stranger, world, expectNoPath, expectNothingPrivate } = await gather();
afterAll(() => server.close());

function outcomeOf(result) {
  return result.isError ? /\[(\w+)\]$/.exec(textOf(result))?.[1] : "works";
}

describe("tools", () => {
  test("every tool has a case and a policy", () => {
    const names = TOOLS.map(({ name }) => name).sort();
    expect([...new Set(TOOL_CASES.map(({ tool }) => tool))].sort()).toEqual(names);
    expect(names.filter((name) => !POLICIES.has(name))).toEqual([]);
  });

  test.each(TOOL_CASES)("$tool, case %#", async ({ tool, input, shows, ...expected }) => {
    const aim = async ({ own }: Party) => input(world, own.document_id);
    const [forOwner, forStranger, forRenderKey] = [await aim(owner), await aim(stranger), await aim(renderKey)];
    const before = await survey(owner, world);

    const tried = await stranger.call(tool, forStranger);
    expect(outcomeOf(tried), textOf(tried)).toBe(expected.stranger ?? "works");
    expectNothingPrivate(tried, shows);

    const throughLink = await viewCall(stranger.own.view_url, tool, forStranger);
    if (expected.stranger) expect(throughLink.isError).toBe(true);
    expectNothingPrivate(throughLink, shows);
    expect(await survey(owner, world)).toEqual(before);

    const limited = await renderKey.call(tool, forRenderKey);
    expect(outcomeOf(limited), textOf(limited)).toBe(expected.renderKey ?? "forbidden");
    if (!expected.renderKey) {
      expect(textOf(limited)).toContain('needs the scope "full"');
      expect((await viewCall(renderKey.own.view_url, tool, forRenderKey)).isError).toBe(true);
      // Its refused renders are logged in the workspace, which is its own.
      expect({ ...(await survey(owner, world)), logs: before.logs }).toEqual(before);
    }

    const owned = await owner.call(tool, forOwner);
    expect(outcomeOf(owned), textOf(owned)).toBe(expected.owner ?? "works");
    if (shows) expect(JSON.stringify(owned)).toContain(shows);
    expectNoPath([tried, limited, owned]);
  });

  test("an image loads in its own workspace alone, though the tab has just shown it", async () => {
    const kinds = async ({ ok }: Party) =>
      (await ok("render_pdf", { html: `<p>Logo <img src="${world.image}">` })).findings.map(({ kind }) => kind);
    for (let round = 0; round < 3; round++) {
      expect(await kinds(owner)).toEqual([]);
      expect(await kinds(stranger)).toEqual(["missing_asset"]);
    }
  });

  test("the same file, batch key and counter are each workspace's own", async () => {
    const open = async (party: Party) =>
      party.ok("open_choice", { upload_id: await upload(party, world.pdf), filename: "same.pdf" });
    const [first, second] = [await open(owner), await open(stranger)];
    expect(second.document_id).not.toBe(first.document_id);
    expect(second.notes).toEqual([]);

    const bill = async ({ ok }: Party) => {
      await ok("update_settings", { seller: SELLER, numbering: { pattern: "SAME-{000}", next: 7 } });
      const { template_id, data } = invoiceCall();
      return (await ok("render_batch", { template_id, rows: [data], batch_key: "same", finalize: true })).documents;
    };
    const other = await join("east");
    const [[ours], [theirs]] = [await bill(other), await bill(stranger)];
    expect([ours.number, theirs.number]).toEqual(["SAME-007", "SAME-007"]);
    expect(theirs.document_id).not.toBe(ours.document_id);
  });

  test("no argument takes a path on the server", async () => {
    for (const path of [`${server.dataDir}/galley.db`, `file://${process.cwd()}/package.json`, "package.json"]) {
      const document_id = owner.own.document_id;
      for (const [tool, input] of [
        ["display_pdf", { path }],
        ["display_pdf", { url: path }],
        ["open_choice", { path }],
        ["add_file", { file: path }],
        ["render_batch", { template_id: "invoice", file: path }],
        ["update_settings", { logo: path }],
        ["edit_pdf", { document_id, operations: [{ type: "append", file: path }] }],
        ["save_pdf", { document_id, path }],
      ] as const) {
        expect(await owner.refused(tool, input)).toMatch(/This server writes no files|this server reads no paths/);
      }
    }
    expect((await owner.ok("list_choices")).files).toEqual([]);
  });
});

describe("resources and prompts", () => {
  const PUBLIC = /^(ui:\/\/|galley:\/\/docs\/|galley:\/\/templates\/(?!tmpl_)[a-z-]+$)/;

  test("a template's resource is its workspace's alone", async () => {
    const { resourceTemplates } = await owner.client.listResourceTemplates();
    expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toEqual([
      "ui://galley/view-{hash}.html",
      "galley://templates/{id}",
    ]);
    for (const name of [world.template.id, world.template.slug]) {
      const uri = `galley://templates/${name}`;
      await expect(stranger.client.readResource({ uri })).rejects.toThrow(/no template/);
      expect(JSON.stringify(await owner.client.readResource({ uri }))).toContain("Kept 1");
      expect(JSON.stringify(await renderKey.client.readResource({ uri }))).toContain("Kept 1");
    }
  });

  test("every other resource, and every prompt, tells nothing of a workspace", async () => {
    const { client } = await join("west");
    const { resources } = await client.listResources();
    expect(resources.filter(({ uri }) => !PUBLIC.test(uri))).toEqual([]);
    expect(JSON.stringify(await owner.client.listResources())).toContain(world.template.id);
    for (const { uri } of resources) expectNothingPrivate(await client.readResource({ uri }));
    for (const { name, arguments: details = [] } of (await client.listPrompts()).prompts) {
      const request = {
        name,
        arguments: Object.fromEntries(details.map((it) => [it.name, world.document.document_id])),
      };
      const prompt = await client.getPrompt(request);
      expectNothingPrivate(prompt);
      expect(await owner.client.getPrompt(request)).toEqual(prompt);
    }
  });
});

describe("a render-only key", () => {
  test("is offered only what it may call", async () => {
    const names = (await renderKey.client.listTools()).tools.map(({ name }) => name);
    expect(names).toContain("render_pdf");
    expect(names.filter((name) => POLICIES.get(name)?.scope !== "render")).toEqual([]);
  });

  test("works on what it made, which another such key cannot reach and a full key can", async () => {
    const { ok } = renderKey;
    const sibling = await join("north", "render");
    const { document_id, view_url } = await ok("render_pdf", invoiceCall());
    expect((await viewCall(view_url, "rerender_pdf", { document_id, format: A5 })).structuredContent.revision).toBe(2);
    const operations = [{ type: "append", file: await upload(renderKey, world.pdf) }];
    const copy = await ok("edit_pdf", { document_id, operations, as_copy: true });
    const file = await addFile(renderKey, "rows.csv", "name\nAda\n");
    const batch = await ok("render_batch", { template_id: world.template.id, file, batch_key: "mine" });
    for (const made of [{ document_id }, copy, batch.documents[0]]) {
      const input = { document_id: made.document_id };
      await ok("display_pdf", input);
      await owner.ok("read_pdf", input);
      expect(await sibling.refused("read_pdf", input)).toContain("[forbidden]");
    }
    expect(await sibling.refused("add_file", { file })).toContain("[forbidden]");
    expect(await sibling.refused("render_batch", { batch_key: "mine" })).toContain("there is no batch");
    expect(await renderKey.refused("finalize_document", { document_id, base_revision: 2 })).toContain("[forbidden]");
  });
});
