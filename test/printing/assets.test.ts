import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { adjust } from "../../server/documents/adjust.ts";
import { render } from "../../server/documents/render.ts";
import { publicWeb } from "../../server/fetch/public-web.ts";
import { download } from "../support/galley.ts";
import { CALLER, startServices } from "../support/in-process.ts";
import { isBlue, isRed, startMockWeb, svgSquare } from "../support/mock-web.ts";
import { drawPage, pdfText } from "../support/pdf.ts";

let logoColour = "red";
const forbidden = await startMockWeb((_request, response) => response.end());
const web = await startMockWeb(({ url }, response) => {
  const send = (type: string, body, headers = {}) =>
    response.writeHead(200, { "content-type": type, ...headers }).end(body);
  if (url === "/latest.css") response.writeHead(302, { location: "/v2/style.css" }).end();
  else if (url === "/v2/style.css")
    send("text/css", "@page{size:A5} div{height:100px;width:100px;background:url(back.svg)}");
  else if (url === "/v2/back.svg") send("image/svg+xml", svgSquare("blue"));
  else if (url === "/logo.svg") send("image/svg+xml", svgSquare(logoColour));
  else if (url === "/library.js") send("text/javascript", "document.write('From the library')");
  else if (url === "/inward")
    response.writeHead(302, { location: `http://[::ffff:127.0.0.1]:${forbidden.port}/` }).end();
  else if (url === "/expands") send("image/png", gzipSync(Buffer.alloc(5 * 2 ** 20)), { "content-encoding": "gzip" });
  else if (url !== "/never") response.writeHead(404).end();
});

// The mock stands in for the public web: its address is the only one allowed.
const source = publicWeb({ allowsAddress: (address) => address === "127.0.0.1", maxBytes: 2 ** 20, timeoutMs: 1500 });
const { services, close } = await startServices(source);
afterAll(async () => {
  await close();
  web.close();
  forbidden.close();
});

test("stylesheets, images and scripts load, through redirects too", async () => {
  const html = `<link rel=stylesheet href="${web.origin}/latest.css"><div></div><script src="${web.origin}/library.js"></script>`;
  for (const variant of [html, html.replace(/<script.*/, "From the library")]) {
    const summary = await render(services, CALLER, { html: variant });
    const pdf = await download(summary.url);
    expect(summary.format.preset).toBe("a5");
    expect(drawPage(pdf).count(isBlue)).toBeGreaterThan(5000);
    expect(pdfText(pdf)).toBe("From the library");
  }
});

test("an adjustment prints the assets as they were, and fetches nothing", async () => {
  const { document_id } = await render(services, CALLER, {
    html: `<img src="${web.origin}/logo.svg"><img src="${web.origin}/gone">`,
  });
  logoColour = "blue";
  const requests = web.seen.paths.length;
  const { url } = await adjust(services, CALLER, { document_id, format: { preset: "letter" } });
  expect(drawPage(await download(url)).count(isRed)).toBeGreaterThan(5000);
  expect(web.seen.paths).toHaveLength(requests);
});

test("a document prints without an asset that hangs or redirects inward", async () => {
  const { url } = await render(services, CALLER, {
    html: `<img src="${web.origin}/never"><img src="${web.origin}/inward">Printed`,
  });
  expect(pdfText(await download(url))).toBe("Printed");
  expect(web.seen.paths).toContain("/inward");
  expect(forbidden.seen.connections).toBe(0);
});

test.each([
  ["/never", "it took more than 1.5 seconds"],
  ["/expands", "it is larger than 1 MiB"],
  ["/gone", "the server answered 404"],
])("%s fails with its reason", async (path, failure) => {
  expect(await source(`${web.origin}${path}`, CALLER.signal)).toEqual({ failure });
});

test("one document makes no more requests than the limit", async () => {
  const images = Array.from({ length: 230 }, (_, index) => `<img src="${web.origin}/many/${index}">`);
  await render(services, CALLER, { html: images.join("") });
  expect(web.seen.paths.filter((path) => path.startsWith("/many/"))).toHaveLength(200);
});
