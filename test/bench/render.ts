import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startGalley } from "../support/galley.ts";
import { invoice, ROWS_FOR } from "./documents.ts";
import { printHeading, printRow, race } from "./timing.ts";

const CLIENTS = 8;
const RENDERS_EACH = 10;

function together(render: (client: number) => Promise<unknown>) {
  const work = async (_, client: number) => {
    for (let done = 0; done < RENDERS_EACH; done++) await render(client);
  };
  return () => Promise.all(Array.from({ length: CLIENTS }, work));
}

async function benchThroughput(baseline, origin: string) {
  const clients = Array.from(
    { length: CLIENTS },
    () => new Client({ name: "bench", version: "1" }, { versionNegotiation: { mode: "auto" } }),
  );
  for (const client of clients) await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", origin)));
  const render = async (index: number) => {
    const result = await clients[index].callTool({ name: "render_pdf", arguments: { html: invoice(ROWS_FOR[1]) } });
    if (result.isError) throw new Error(JSON.stringify(result.content));
  };
  const times = await race({ peer: together(() => baseline.print(invoice(ROWS_FOR[1]))), galley: together(render) }, 4);
  const each = (time: number) => time / (CLIENTS * RENDERS_EACH);
  printRow(`${CLIENTS} clients at once, for each document`, each(times.peer), each(times.galley));
  await Promise.all(clients.map((client) => client.close()));
}

export async function benchRender(baseline) {
  const [stdio, http] = [await startGalley(), await startGalley({ transport: "http" })];
  const post = async (html: string) => {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ html }) };
    const response = await fetch(`${http.origin}/api/v1/render`, request);
    if (!response.ok) throw new Error(await response.text());
    return response.arrayBuffer();
  };
  printHeading("Render", "Baseline");
  for (const [pages, rounds] of [
    [1, 80],
    [14, 16],
  ]) {
    const html = () => invoice(ROWS_FOR[pages]);
    const { page_count: count } = await stdio.ok("render_pdf", { html: html() });
    const { peer, ...ours } = await race(
      {
        peer: () => baseline.print(html()),
        stdio: () => stdio.ok("render_pdf", { html: html() }),
        HTTP: () => http.ok("render_pdf", { html: html() }),
        REST: () => post(html()),
      },
      rounds,
    );
    for (const [way, time] of Object.entries(ours))
      printRow(`${count} page${count > 1 ? "s" : ""}, ${way}`, peer, time);
  }
  await benchThroughput(baseline, http.origin);
  await Promise.all([stdio.close(), http.close()]);
}
