import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import { blobName } from "../../storage/file-blobs.ts";
import { temporaryFolder } from "../support/galley.ts";
import { type Kind, openTestBacking, openTestStore } from "../support/stores.ts";

export function folderForTest() {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function closedAfterTest<Opened extends { close(): unknown }>(opening: Promise<Opened>) {
  const opened = await opening;
  onTestFinished(async () => void (await opened.close()));
  return opened;
}

export const storeForTest = (kind: Kind, folder = folderForTest()) => closedAfterTest(openTestStore(folder, kind));
export const backingForTest = (kind: Kind, folder = folderForTest()) => closedAfterTest(openTestBacking(folder, kind));

export const keyOf = (id: string | number, workspace = "default") => ({ workspace, id: `doc_${id}` });
export const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

export function revision(number: number, more = {}) {
  return { number, createdAt: "2027-01-01T00:00:00.000Z", filename: "a.pdf", pageCount: 1, sizeBytes: 7, ...more };
}

export function byHash(...contents: (string | Uint8Array)[]) {
  return new Map(contents.map((content) => [blobName(content), Buffer.from(content)]));
}

export async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Stands between Galley and one of the tests' services, like a network that can fail. */
export async function startRelay(serviceUrl: string) {
  const url = new URL(serviceUrl);
  const port = Number(url.port);
  const sockets = new Set<Socket>();
  let isUp = true;
  const relay = createServer((client) => {
    if (!isUp) return client.destroy();
    const service = connect(port, url.hostname);
    for (const [from, to] of [
      [client, service],
      [service, client],
    ]) {
      sockets.add(from);
      from
        .on("error", () => undefined)
        .on("close", () => sockets.delete(from) && to.destroy())
        .pipe(to);
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  url.port = `${(relay.address() as AddressInfo).port}`;
  const cut = () => {
    isUp = false;
    for (const socket of sockets) socket.resetAndDestroy();
  };
  onTestFinished(() => void relay.close());
  const mend = () => {
    isUp = true;
  };
  return { url: url.href, cut, mend };
}
