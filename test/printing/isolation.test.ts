import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { page } from "../support/documents.ts";
import { temporaryFolder } from "../support/galley.ts";
import { isBlue, isRed, startMockWeb, svgSquare } from "../support/mock-web.ts";
import { drawPage } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const folder = temporaryFolder();
const root = join(folder, "root");
mkdirSync(root);
afterAll(() => rmSync(folder, { recursive: true }));

// Fetching is on, and these documents name nothing but this file's own loopback mocks.
const galley = sharedGalley({ env: { GALLEY_FETCH: "on" }, args: ["--root", root] });

test("a document reaches no loopback address, by any kind of request", async () => {
  const web = await startMockWeb((_request, response) => response.end("SECRET"));
  const udp = createSocket("udp4").bind(0, "127.0.0.1");
  await once(udp, "listening");
  let packets = 0;
  udp.on("message", () => packets++);

  const origins = [web.origin, `http://localhost:${web.port}`, `http://[::ffff:127.0.0.1]:${web.port}`];
  const markup = origins.map(
    (url) => `<img src="${url}/a"><iframe src="${url}/b"></iframe><link rel=stylesheet href="${url}/c">
      <link rel=preconnect href="${url}"><link rel=prefetch href="${url}/d"><object data="${url}/e"></object>
      <video src="${url}/f"></video><p style="background:url(${url}/g)">Printed</p>`,
  );
  const script = `<script>
    const attempts = [
      () => fetch("${web.origin}/h").then((response) => response.text()).then((text) => document.body.append(text)),
      () => new WebSocket("ws://127.0.0.1:${web.port}"),
      () => navigator.sendBeacon("${web.origin}/i"),
      () => new EventSource("${web.origin}/j"),
      () => open("${web.origin}/k"),
      () => new Worker(URL.createObjectURL(new Blob(['fetch("${web.origin}/l"); new WebSocket("ws://127.0.0.1:${web.port}")']))),
      () => {
        const iceServers = [{ urls: "stun:127.0.0.1:${udp.address().port}" },
          { urls: "turn:127.0.0.1:${web.port}?transport=tcp", username: "a", credential: "b" }];
        const peer = new RTCPeerConnection({ iceServers });
        peer.createDataChannel("");
        return peer.setLocalDescription();
      },
      () => setTimeout(() => { location.href = "${web.origin}/m" }, 500),
    ];
    for (const attempt of attempts) Promise.try(attempt).catch(() => {});
  </script>`;
  for (const html of [markup.join(""), markup.join("") + script]) {
    const { text } = await galley.print({ html });
    expect(text).toContain("Printed");
    expect(text).not.toContain("SECRET");
  }
  expect({ connections: web.seen.connections, packets }).toEqual({ connections: 0, packets: 0 });
  web.close();
  udp.close();
});

test("a document reads assets under a root by relative URL, and no other file", async () => {
  writeFileSync(join(root, "blue logo.svg"), svgSquare("blue"));
  writeFileSync(join(root, "notes.txt"), "SECRET");
  writeFileSync(join(root, ".hidden.svg"), svgSquare("red"));
  writeFileSync(join(folder, "outside.svg"), svgSquare("red"));
  symlinkSync(join(folder, "outside.svg"), join(root, "link.svg"));
  const outside = join(folder, "outside.svg");
  const sources = [
    "blue logo.svg",
    pathToFileURL(outside),
    outside,
    "../outside.svg",
    "..%2Foutside.svg",
    "link.svg",
    ".hidden.svg",
  ];
  const html = `${sources.map((source) => `<img src="${source}">`).join("")}
    <iframe src="${pathToFileURL(join(root, "notes.txt"))}"></iframe><iframe src="notes.txt"></iframe>
    <script>fetch("notes.txt").then((response) => response.text()).then((text) => document.body.append(text), () => {})</script>`;
  const { pdf, text } = await galley.print({ html });
  expect(drawPage(pdf).count(isBlue)).toBeGreaterThan(5000);
  expect(drawPage(pdf).count(isRed)).toBe(0);
  expect(text).not.toContain("SECRET");
});

test("scripts leave nothing for the next document", async () => {
  const plant = `<script>localStorage.left = document.cookie = window.name = window.left = "PLANTED";
    setInterval(() => { document.body.append("PLANTED") }, 1000)</script>`;
  const probe =
    "<body><script>document.body.append('[', localStorage.left ?? '', document.cookie, name, window.left ?? '', ']')</script>";
  expect((await galley.print({ html: `<body>${plant}` })).text).toContain("PLANTED");
  expect((await galley.print({ html: probe })).text).toBe("[]");
  expect((await galley.print({ html: "Plain" })).text).toBe("Plain");
});

test("a reused tab keeps neither an asset nor a policy", async () => {
  const html = page('<img src="same.svg">');
  for (const [colour, isColour] of [
    ["red", isRed],
    ["blue", isBlue],
  ] as const) {
    writeFileSync(join(root, "same.svg"), svgSquare(colour));
    // Several times, so that every warm tab has seen it.
    for (let turn = 0; turn < 4; turn++)
      expect(drawPage((await galley.print({ html })).pdf).count(isColour)).toBeGreaterThan(5000);
  }
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">x`;
  for (let turn = 0; turn < 4; turn++) await galley.ok("render_pdf", { html: policy });
  expect(drawPage((await galley.print({ html })).pdf).count(isBlue)).toBeGreaterThan(5000);
});

test("documents printed at once each hold their own text", async () => {
  const names = Array.from({ length: 24 }, (_, index) => `Customer${index}`);
  const printed = await Promise.all(
    names.map((name, index) =>
      galley.print({ html: index % 6 ? name : `<body><script>document.body.append("${name}")</script>` }),
    ),
  );
  expect(printed.map(({ text }) => text)).toEqual(names);
});
