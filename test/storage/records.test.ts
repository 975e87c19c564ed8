// What both kinds of database must do alike. On PostgreSQL, calls that start together really run side by side.
import { randomBytes } from "node:crypto";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { KINDS } from "../support/stores.ts";
import { backingForTest, collect, folderForTest, keyOf, revision, storeForTest, times } from "./support.ts";

const item = (index: number) => ({
  document_id: `doc_${index}`,
  position: index,
  line: index,
  identity: `${index}`,
  digest: "",
  state: "pending" as const,
  job: "{}",
  error: null,
});

describe.each(KINDS)("%s", (kind) => {
  test.runIf(kind === "services")("replicas that start together migrate once and agree on a secret", async () => {
    const folder = folderForTest();
    const stores = await Promise.all(times(5, () => storeForTest(kind, folder)));
    expect(new Set(await Promise.all(stores.map((store) => store.secret("links")))).size).toBe(1);
  });

  test("of writers of one revision, one wins", async () => {
    const { documents } = await storeForTest(kind);
    for (const number of [1, 2]) {
      const wins = await Promise.all(times(8, (index) => documents.append(keyOf(1), revision(number, { index }))));
      expect(wins.filter(Boolean)).toHaveLength(1);
      expect(await documents.revisions(keyOf(1), { limit: 1 })).toMatchObject([{ number, index: wins.indexOf(true) }]);
    }
  });

  test("a document is either finalized or deleted, never both", async () => {
    const store = await storeForTest(kind);
    for (let id = 0; id < 20; id++) {
      await store.documents.append(keyOf(id), revision(1));
      const claim = { scope: "billing", number: `${id}` };
      const finalizing = store.documents.append(keyOf(id), revision(2, { finalizedAt: "now" }), claim);
      const [isFinal, isDeleted] = await Promise.all([finalizing, store.deleteDocument(keyOf(id))]);
      expect(isDeleted).toBe(!isFinal);
      expect(await store.numbers.holderOf("default", "billing", `${id}`)).toBe(isFinal ? `doc_${id}` : undefined);
    }
  });

  test("one count goes to one document, even under two scopes, and a loser stores nothing", async () => {
    const { documents, numbers } = await storeForTest(kind);
    const counts = await Promise.all(
      times(24, async (id) => {
        for (;;) {
          const count = await numbers.nextCount("default", "N");
          const claim = { scope: id % 2 ? "billing" : "quote", number: `N${count}`, counter: { series: "N", count } };
          if (await documents.append(keyOf(id), revision(1), claim)) return count;
          expect(await documents.revisions(keyOf(id), {})).toEqual([]);
        }
      }),
    );
    expect(counts.sort((one, other) => one - other)).toEqual(times(24, (index) => index + 1));
  });

  test("a counter that is set during a claim stays as it was set", async () => {
    const { documents, numbers } = await storeForTest(kind);
    for (let id = 0; id < 20; id++) {
      const claim = { scope: "billing", number: `${id}`, counter: { series: `${id}`, count: 1 } };
      const claiming = documents.append(keyOf(id), revision(1), claim);
      for (let trip = 0; trip < id % 5; trip++) await numbers.nextCount("default", "");
      await Promise.all([claiming, numbers.setNextCount("default", `${id}`, 20_270_000_001)]);
      expect(await numbers.nextCount("default", `${id}`)).toBe(20_270_000_001);
    }
  });

  test("changes to the settings and to the library all hold", async () => {
    const store = await storeForTest(kind);
    const addVersion = () =>
      store.library("default").change(async (library) => {
        const version = ((await library.find(["template"], "note"))?.version ?? 0) + 1;
        await library.write({ id: "tmpl_1", shelf: "template", handle: "note", name: "Note", version }, {}, []);
      });
    const addSetting = (index: number) => store.settings.update("default", (saved) => ({ ...saved, [index]: true }));
    await Promise.all([...times(12, addVersion), ...times(12, addSetting)]);
    expect(Object.keys(await store.settings.read("default"))).toHaveLength(12);
    expect(await store.library("default").find(["template"], "note")).toMatchObject({ version: 12 });
  });

  test("one runner holds a batch until its lease lapses, whatever its own clock says", async () => {
    const { batches } = await storeForTest(kind);
    const key = { workspace: "default", id: "batch_1" };
    await Promise.all(times(4, () => batches.create(key, "{}")));
    const wins = await Promise.all(times(8, (runner) => batches.lease(key, `${runner}`, 60_000)));
    expect(wins.filter(Boolean)).toHaveLength(1);
    vi.setSystemTime(Date.now() + 3_600_000);
    onTestFinished(() => void vi.useRealTimers());
    expect(await batches.lease(key, "ahead", 60_000)).toBe(false);
    expect(await batches.lease(key, `${wins.indexOf(true)}`, -1)).toBe(true);
    expect(await batches.lease(key, "next", 60_000)).toBe(true);
  });

  test("a batch's items are settled while they are reordered", async () => {
    const { batches, documents } = await storeForTest(kind);
    const key = { workspace: "default", id: "batch_1" };
    await batches.create(key, "{}");
    await batches.revise(key, "{}", { remove: [], add: times(150, item), move: [] });
    await Promise.all(times(150, (id) => documents.append(keyOf(id), revision(1))));
    const move = times(150, (position) => ({ document_id: `doc_${149 - position}`, position, line: position }));
    const moving = batches.revise(key, "{}", { remove: [], add: [], move });
    for (let trip = 0; trip < 10; trip++) await batches.find(key);
    await Promise.all([moving, batches.settle(key), batches.settle(key)]);
    expect(await collect(batches.items(key))).toMatchObject(move.map((place) => ({ ...place, state: "done" })));
  });

  test("any text can be stored and looked for", async () => {
    const { documents, numbers } = await storeForTest(kind);
    const [customer, number] = ["A\0B \ud83d 100%_\\ É", randomBytes(20_000).toString("hex")];
    const stored = revision(1, { facts: { customer }, documentNumber: number });
    expect(await documents.append(keyOf(1), stored, { scope: "billing", number })).toBe(true);
    expect(await documents.revisions(keyOf(1), {})).toEqual([stored]);
    expect(await documents.list("default", { customer: customer.toLowerCase(), limit: 1 })).toMatchObject([
      { customer: "A\ufffdB \ufffd 100%_\\ É" },
    ]);
    expect(await numbers.holderOf("default", "billing", number.toUpperCase())).toBe("doc_1");
    expect(await documents.revisions(keyOf("\0"), { upTo: Number.MAX_SAFE_INTEGER })).toEqual([]);
    expect(await documents.revisions(keyOf(1), { upTo: Number.MAX_SAFE_INTEGER })).toHaveLength(1);
  });

  test("lists go by bytes, and a template may refer to many and long names", async () => {
    const library = (await storeForTest(kind)).library("default");
    const handles = ["B", "a b", "a-c", "ab", "z", "é"];
    const long = randomBytes(20_000).toString("hex");
    for (const handle of handles.toReversed()) {
      const entry = { id: handle, shelf: "template", handle, name: handle, version: 1 } as const;
      const targets = handle === "z" ? [long, ...times(25_000, String)] : [];
      await library.change((locked) => locked.write(entry, {}, targets));
    }
    expect((await library.list(["template"], "", 9)).map(({ handle }) => handle)).toEqual(handles);
    expect(await library.usersOf([long])).toMatchObject([{ handle: "z" }]);
  });

  test("records that a newer Galley wrote are refused", async () => {
    const folder = folderForTest();
    const { db } = await backingForTest(kind, folder);
    await db.insertInto("kysely_migration").values({ name: "999-later", timestamp: "2999" }).execute();
    await expect(storeForTest(kind, folder)).rejects.toThrow("newer Galley");
  });
});
