import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { storeSettings } from "../../server/cli/store-settings.ts";
import { COMMON, invoiceRows } from "../batch/samples.ts";
import { CLI, download, startGalley } from "../support/galley.ts";
import { pdfText } from "../support/pdf.ts";
import { administer, SERVICES, storeEnv } from "../support/stores.ts";
import { closedAfterTest, folderForTest, startRelay, storeForTest, times } from "./support.ts";

test.each([
  [{ GALLEY_DATABASE_URL: "mysql://user:hunter2@localhost/db" }, "GALLEY_DATABASE_URL: give postgres://"],
  [{ GALLEY_DATABASE_URL: "postgres://user:hunter2#x@localhost/db" }, "percent-encoded"],
  [{ GALLEY_S3_REGION: "eu-west-1" }, "GALLEY_S3_BUCKET: missing"],
  [{ GALLEY_S3_BUCKET: "s3://files" }, "name alone"],
  [{ GALLEY_S3_BUCKET: "files", GALLEY_S3_SECRET_KEY: "hunter2" }, "GALLEY_S3_SECRET_KEY is not a setting"],
  [{ GALLEY_S3_BUCKET: "files", GALLEY_S3_SECRET_ACCESS_KEY: "hunter2" }, "Set both"],
  [{ GALLEY_S3_BUCKET: "files", GALLEY_S3_ENDPOINT: "http://user:hunter2@localhost" }, "no user or password"],
  [{ GALLEY_S3_BUCKET: "files", GALLEY_S3_ENDPOINT: "localhost:9000" }, "GALLEY_S3_ENDPOINT"],
])("%j is refused", (env, message) => {
  expect(() => storeSettings(env)).toThrow(message);
  expect(() => storeSettings(env)).not.toThrow("hunter2");
});

test("empty variables select nothing, and a prefix may be written with any slashes", () => {
  expect(storeSettings({ GALLEY_DATA_DIR: "data", GALLEY_DATABASE_URL: "", GALLEY_S3_BUCKET: " " })).toEqual({
    folder: "data",
  });
  expect(storeSettings({ GALLEY_S3_BUCKET: "files", GALLEY_S3_PREFIX: "/a/b/" }).s3.prefix).toBe("a/b/");
});

test("an embedded store that has lost its files does not start", async () => {
  const folder = folderForTest();
  await storeForTest("embedded", folder);
  rmSync(join(folder, "blobs"), { recursive: true });
  await expect(storeForTest("embedded", folder)).rejects.toThrow("files are not in");
});

describe.runIf(SERVICES)("with the services", () => {
  function start(env) {
    const { status, stderr } = spawnSync(process.execPath, [CLI, "keys", "list"], {
      env: { ...process.env, ...env },
      encoding: "utf8",
    });
    expect(stderr).not.toContain(SERVICES.s3.GALLEY_S3_SECRET_ACCESS_KEY);
    return status === 0 ? "started" : stderr;
  }

  test("wrong settings are named in one line, with no secret", async () => {
    const [env, other] = [await storeEnv(folderForTest()), await storeEnv(folderForTest())];
    const url = env.GALLEY_DATABASE_URL;
    expect(start(env)).toBe("started");
    for (const [change, message] of [
      [{ GALLEY_DATABASE_URL: url.replace("@", "x@") }, "password authentication failed.*GALLEY_DATABASE_URL"],
      [{ GALLEY_DATABASE_URL: `${url}x` }, "does not exist.*GALLEY_DATABASE_URL"],
      [{ GALLEY_S3_SECRET_ACCESS_KEY: `${env.GALLEY_S3_SECRET_ACCESS_KEY}x` }, "signature.*GALLEY_S3_"],
      [{ GALLEY_S3_BUCKET: "absent" }, "bucket does not exist"],
      [{ GALLEY_S3_PREFIX: "mistyped" }, "files are not in s3://galley/mistyped/"],
      [{ GALLEY_DATABASE_URL: other.GALLEY_DATABASE_URL }, "belong to another database"],
      [{ GALLEY_DATABASE_URL: "" }, "belong to another database"],
    ]) {
      expect(start({ ...env, ...change })).toMatch(new RegExp(`^galley: .*${message}.*\n$`));
    }
  });

  test("a second replica on one database is refused if its files would be its own", async () => {
    const { GALLEY_DATABASE_URL, GALLEY_DATA_DIR } = await storeEnv(folderForTest());
    expect(times(2, () => start({ GALLEY_DATABASE_URL, GALLEY_DATA_DIR }))).toEqual(["started", "started"]);
    expect(start({ GALLEY_DATABASE_URL, GALLEY_DATA_DIR: folderForTest() })).toContain("All replicas need the same");
  });

  test.each([
    ["GALLEY_DATABASE_URL", "database"],
    ["GALLEY_S3_ENDPOINT", "file storage"],
  ])("while %s is cut off calls say so, and service returns by itself", async (variable, part) => {
    const dataDir = folderForTest();
    const relay = await startRelay((await storeEnv(dataDir))[variable]);
    const galley = await closedAfterTest(
      startGalley({ dataDir, env: { [variable]: relay.url, GALLEY_LOG: "silent" } }),
    );
    const { document_id } = await galley.ok("render_pdf", { markdown: "Before" });
    const batch = { template_id: "invoice", data: COMMON, batch_key: "cut", rows: invoiceRows(12) };
    const onprogress = ({ progress }) => progress === 2 && relay.cut();
    const interrupted = await galley.client.callTool({ name: "render_batch", arguments: batch }, { onprogress });
    expect(interrupted.content[0].text).toContain(`cannot reach its ${part}`);
    expect(await galley.refused("render_pdf", { markdown: "During" })).toContain(`cannot reach its ${part}`);
    relay.mend();
    expect(pdfText(await download((await galley.ok("render_pdf", { document_id, markdown: "After" })).url))).toBe(
      "After",
    );
    expect(await galley.ok("render_batch", batch)).toMatchObject({ status: "done", failed: 0 });
    expect((await galley.ok("list_documents")).documents).toHaveLength(13);
  });

  test("a connection that the database ends, idle or in a transaction, is replaced", async () => {
    const folder = folderForTest();
    const store = await storeForTest("services", folder);
    const { GALLEY_S3_PREFIX: database } = await storeEnv(folder);
    await Promise.all(times(4, () => store.check()));
    const changing = store.library("default").change(async (library) => {
      await administer(`select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = '${database}'`);
      return library.find(["template"], "note");
    });
    await expect(changing).rejects.toMatchObject({ part: "database" });
    await store.check();
  });
});
