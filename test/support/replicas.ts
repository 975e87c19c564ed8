// Two servers with sign-in, on one store, behind a round-robin proxy.
import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { type GalleyOptions, temporaryFolder } from "./galley.ts";
import { startRoundRobin } from "./round-robin.ts";
import { type Connection, startSignedIn } from "./signed-in.ts";
import { KIND, storeEnv } from "./stores.ts";

/** Set to run the browser tests against replicas. */
export const USES_REPLICAS = Boolean(process.env.GALLEY_TEST_REPLICAS);

/** A remote caller has no paths, so the file goes by an upload link. */
async function upload({ ok }: Connection, path: string) {
  const { file_id, upload_url } = await ok("add_file");
  const body = new FormData();
  body.set("file", new File([readFileSync(path)], basename(path)));
  const response = await fetch(upload_url, { method: "POST", body });
  if (!response.ok) throw new Error(`The upload failed: ${await response.text()}`);
  return file_id;
}

export async function startReplicas({ showsViews, env: ownEnv, dataDir: shared }: GalleyOptions = {}) {
  const dataDir = shared ?? temporaryFolder();
  const [proxy, store] = await Promise.all([startRoundRobin(), storeEnv(dataDir)]);
  const replicas = await Promise.all(
    ["one", "other"].map((name) => {
      // With the services, the replicas share no disk.
      const env = { ...store, ...(KIND === "services" && { GALLEY_DATA_DIR: join(dataDir, name) }), ...ownEnv };
      return startSignedIn({ publicUrl: proxy.origin, dataDir, env });
    }),
  );
  for (const { address } of replicas) proxy.add(address);
  const connection = await replicas[0].connect(await replicas[0].createKey(), { showsViews });
  return {
    ...connection,
    async call(name: string, { path, ...input }: Record<string, unknown> = {}) {
      return connection.call(name, path ? { ...input, document_id: await upload(connection, `${path}`) } : input);
    },
    replicas,
    proxy,
    dataDir,
    origin: proxy.origin,
    pid: replicas[0].child.pid,
    async close() {
      await Promise.all(replicas.map((replica) => replica.close()));
      proxy.close();
      if (!shared) rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
