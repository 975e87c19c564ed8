// Runs a command while a real PostgreSQL and a real S3 server (SeaweedFS) listen on loopback, for the tests to use.
// PostgreSQL's `initdb` and `postgres`, and SeaweedFS's `weed`, must be on the PATH.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { CreateBucketCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import pg from "pg";

const HOST = "127.0.0.1";
const START_MS = 90_000;

const folder = mkdtempSync(join(tmpdir(), "galley-services-"));
const secret = randomBytes(16).toString("hex");
/** Each process, with the signal that ends it and its children at once. */
const started = new Map();

const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" }).trim();

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, HOST));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

async function start(program, args, { stopSignal, probe, ...options }) {
  const log = join(folder, `${started.size}.log`);
  const descriptor = openSync(log, "w");
  const child = spawn(program, args, { ...options, cwd: folder, stdio: ["ignore", descriptor, descriptor] });
  await once(child, "spawn");
  started.set(child, stopSignal);
  for (const deadline = Date.now() + START_MS; ; await delay(100)) {
    try {
      return await probe();
    } catch (cause) {
      if (child.exitCode === null && Date.now() < deadline) continue;
      throw new Error(`${program} did not start:\n${readFileSync(log, "utf8").slice(-3000)}`, { cause });
    }
  }
}

async function startPostgres(port) {
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(output("id", flag, "postgres"));
  const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const [data, passwordFile] = [join(folder, "postgres"), join(folder, "password")];
  writeFileSync(passwordFile, secret);
  // A language's collation, as on most real servers, so that a query that needs byte order shows it.
  const locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en"];
  const access = ["--username=galley", `--pwfile=${passwordFile}`, "--auth=scram-sha-256"];
  execFileSync("initdb", ["--no-sync", ...locale, ...access, data], { ...user, cwd: folder });
  const url = `postgres://galley:${secret}@${HOST}:${port}`;
  const settings = ["-c", "fsync=off", "-c", "max_connections=300"];
  await start("postgres", ["-D", data, "-h", HOST, "-p", port, "-k", folder, ...settings], {
    ...user,
    stopSignal: "SIGQUIT",
    async probe() {
      const client = new pg.Client(`${url}/postgres`);
      await client.connect().finally(() => client.end());
    },
  });
  return url;
}

async function startS3(ports) {
  const [data, config] = [join(folder, "s3"), join(folder, "s3.json")];
  mkdirSync(data);
  // With an identity on record, every request's signature is checked.
  const identity = { name: "galley", credentials: [{ accessKey: "galley", secretKey: secret }], actions: ["Admin"] };
  writeFileSync(config, JSON.stringify({ identities: [identity] }));
  const listeners = ["s3", "master", "volume", "filer"].flatMap((part, index) => [
    `-${part}.port=${ports[2 * index]}`,
    `-${part}.port.grpc=${ports[2 * index + 1]}`,
  ]);
  const sockets = ["s3", "filer"].map((part) => `-${part}.localSocket=${join(folder, `${part}.sock`)}`);
  const s3 = ["-s3", `-s3.config=${config}`, "-s3.port.iceberg=0"];
  const volumes = [`-dir=${data}`, "-volume.max=32", "-master.volumeSizeLimitMB=1024", "-master.telemetry=false"];
  const [endpoint, Bucket] = [`http://${HOST}:${ports[0]}`, "galley"];
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  const credentials = { accessKeyId: "galley", secretAccessKey: secret };
  const client = new S3Client({ endpoint, credentials, region: "us-east-1", forcePathStyle: true, maxAttempts: 1 });
  let hasBucket = false;
  await start("weed", ["server", `-ip=${HOST}`, `-ip.bind=${HOST}`, ...listeners, ...sockets, ...s3, ...volumes], {
    stopSignal: "SIGKILL",
    async probe() {
      if (!hasBucket) await client.send(new CreateBucketCommand({ Bucket }));
      hasBucket = true;
      await client.send(new PutObjectCommand({ Bucket, Key: "ready", Body: Buffer.alloc(100_000) }));
    },
  }).finally(() => client.destroy());
  return {
    GALLEY_S3_ENDPOINT: endpoint,
    GALLEY_S3_BUCKET: Bucket,
    GALLEY_S3_ACCESS_KEY_ID: credentials.accessKeyId,
    GALLEY_S3_SECRET_ACCESS_KEY: secret,
  };
}

function stopAll() {
  const running = [...started].filter(([child]) => child.exitCode === null && child.signalCode === null);
  return Promise.all(running.map(([child, signal]) => child.kill(signal) && once(child, "exit")));
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, stopAll);
try {
  const [port, ...ports] = await freePorts(9);
  const services = { postgres: await startPostgres(port), s3: await startS3(ports) };
  const [program, ...args] = process.argv.slice(2);
  const env = { ...process.env, GALLEY_TEST_SERVICES: JSON.stringify(services) };
  const command = spawn(program, args, { env, stdio: "inherit" });
  started.set(command, "SIGTERM");
  process.exitCode = (await once(command, "exit"))[0] ?? 1;
} finally {
  await stopAll();
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
