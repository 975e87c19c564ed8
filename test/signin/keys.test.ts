import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, describe, expect, test } from "vitest";
import { listenOptions } from "../../server/cli/serve-options.ts";
import { CLI, temporaryFolder } from "../support/galley.ts";
import { storeEnv } from "../support/stores.ts";

const dataDir = temporaryFolder();
afterAll(() => rmSync(dataDir, { recursive: true, force: true }));

async function galley(words: string, extra = {}) {
  const env = { ...process.env, ...(await storeEnv(dataDir)), ...extra };
  return promisify(execFile)(process.execPath, [CLI, ...words.split(" ")], { env });
}

async function refusal(words: string, env = {}) {
  const { code, stdout, stderr } = await galley(words, env).catch((error) => error);
  expect([code, stdout]).toEqual([1, ""]);
  return stderr;
}

test("keys are made, listed and revoked", async () => {
  const first = await galley("keys create laptop");
  expect(first.stdout).toMatch(/^galley_[0-9a-f]{48}\n$/);
  expect(first.stderr).toMatch(/workspace "default".*\n.*full/);
  const second = await galley("keys create laptop --workspace Acme --scope render");
  expect(second.stderr).toMatch(/new, empty workspace "Acme".*\n.*render/);
  expect(await refusal("keys create third")).toMatch(/"default", "Acme".*--workspace/);

  const { stdout: list } = await galley("keys list");
  expect(list).toMatch(/^ID .*\nkey_\w+ +laptop +default +full .* never\nkey_\w+ +laptop +Acme +render /);
  expect(list).not.toContain("galley_");

  expect(await refusal("keys revoke laptop")).toContain("Several keys");
  await galley(`keys revoke ${first.stdout.trim()}`);
  await galley(`keys revoke ${/key_\w+/.exec(second.stderr)[0]}`);
  expect((await galley("keys list")).stdout).toBe("");
  expect(await refusal("keys revoke laptop")).toContain("There is no key");
});

test("a workspace's name must be safe as a folder's", async () => {
  await galley("keys create k --workspace North");
  const names = ["../up", "a.b", "a\\b", "", "x".repeat(65), "nul", "north", "Default"];
  for (const name of names)
    expect(await refusal(`keys create k --workspace=${name}`)).toMatch(/cannot name|only in case/);
});

describe("serve's flags", () => {
  test.each([
    [{ host: "0.0.0.0" }, /sign-in is required/],
    [{ publicUrl: "http://pdf.example.test" }, /use HTTPS/],
    [{ publicUrl: "pdf.example.test" }, /such as https:/],
    [{ publicUrl: "https://example.test/galley" }, /under a path/],
    [{ issuer: "https://login.example.test" }, /needs a public URL/],
    [{ publicUrl: "https://pdf.example.test", issuer: "http://login.example.test" }, /--issuer: use HTTPS/],
    [{ audience: "galley" }, /need --issuer/],
  ])("%j is refused", (flags, message) => {
    expect(() => listenOptions(flags)).toThrow(message);
  });

  test.each([
    [
      { host: "", port: "", publicUrl: "" },
      { host: "127.0.0.1", port: 7455, signIn: undefined },
    ],
    [{ publicUrl: "http://localhost:8080/" }, { port: 8080, signIn: { publicUrl: "http://localhost:8080" } }],
    [{ publicUrl: "http://localhost:8080", host: "0.0.0.0" }, { port: 7455 }],
    [{ publicUrl: "https://pdf.example.test", clientDocuments: "off" }, { signIn: { clientDocuments: false } }],
  ])("%j is understood", (flags, options) => {
    expect(listenOptions(flags)).toMatchObject(options);
  });

  test("each can come from the environment", async () => {
    const env = { GALLEY_PUBLIC_URL: "https://pdf.example.test", GALLEY_ISSUER: "https://login.example.test" };
    expect(await refusal("serve", { ...env, GALLEY_FETCH: "off" })).toContain("GALLEY_FETCH=off forbids");
  });
});
