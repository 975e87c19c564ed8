// Reads where the store is from the environment. No message repeats a value that may hold a secret.
import envPaths from "env-paths";
import { invalid } from "../../shared/errors.ts";
import type { RemoteSettings } from "../../storage/backing.ts";
import type { S3Settings } from "../../storage/s3-blobs.ts";

const S3_NAMES = ["BUCKET", "ENDPOINT", "REGION", "ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "PREFIX", "CACHE_MIB"].map(
  (name) => `GALLEY_S3_${name}`,
);

type Environment = Record<string, string | undefined>;

function databaseUrlIn({ GALLEY_DATABASE_URL: url }: Environment): string | undefined {
  // An address with a user and no host, for a socket, is one that PostgreSQL takes and URL does not.
  if (!url || (/^postgres(ql)?:\/\//.test(url) && URL.canParse(url.replace("@/", "@localhost/")))) return url;
  throw invalid(
    "GALLEY_DATABASE_URL: give postgres://USER:PASSWORD@HOST:PORT/DATABASE, with the password percent-encoded.",
  );
}

function s3In(env: Environment): S3Settings | undefined {
  const given = Object.keys(env).filter((name) => name.startsWith("GALLEY_S3_"));
  if (given.length === 0) return undefined;
  const unknown = given.find((name) => !S3_NAMES.includes(name));
  if (unknown) throw invalid(`${unknown} is not a setting. Use ${S3_NAMES.join(", ")}.`);
  const [bucket, endpoint, region, accessKeyId, secretAccessKey, prefix = "", cacheMib] = S3_NAMES.map(
    (name) => env[name],
  );
  if (!bucket) throw invalid(`GALLEY_S3_BUCKET: missing, though ${given[0]} is set. Name the bucket.`);
  if (!/^[\w.-]+$/.test(bucket)) throw invalid("GALLEY_S3_BUCKET: give the bucket's name alone, not an address.");
  if (endpoint && !(/^https?:\/\/[^@]+$/.test(endpoint) && URL.canParse(endpoint))) {
    throw invalid("GALLEY_S3_ENDPOINT: give an address such as https://s3.example.com, with no user or password.");
  }
  if (!accessKeyId !== !secretAccessKey) {
    throw invalid("Set both GALLEY_S3_ACCESS_KEY_ID and GALLEY_S3_SECRET_ACCESS_KEY, or neither to use AWS's own.");
  }
  if (cacheMib && !/^[1-9]\d*$/.test(cacheMib))
    throw invalid("GALLEY_S3_CACHE_MIB: give a whole number, such as 1024.");
  return {
    bucket,
    endpoint,
    region,
    prefix: prefix
      .split("/")
      .filter(Boolean)
      .map((part) => `${part}/`)
      .join(""),
    credentials: accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey } : undefined,
    cacheBytes: cacheMib ? Number(cacheMib) * 2 ** 20 : undefined,
  };
}

/** An empty variable counts as unset. */
export function storeSettings(variables: Environment = process.env): RemoteSettings & { folder: string } {
  const env = Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  const folder = variables.GALLEY_DATA_DIR || envPaths("galley", { suffix: "" }).data;
  return { folder, databaseUrl: databaseUrlIn(env), s3: s3In(env) };
}
