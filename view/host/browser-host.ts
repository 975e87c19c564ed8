import type { CallToolResult } from "@modelcontextprotocol/client";
import { signal } from "@preact/signals";
import type { Display, Host, HostListener } from "./host.ts";

const DOWNLOAD_URL_LIFE_MS = 60_000;

/** The page at `view_url`: /view/<document id>.<signature>. */
export class BrowserHost implements Host {
  readonly display = signal<Display>({ fullscreen: true, canToggleFullscreen: false, inlineHeight: 0 });
  readonly #path = location.pathname.replace(/\/$/, "");

  async connect(listener: HostListener): Promise<void> {
    // Without an icon the browser asks for one, which the policy forbids.
    document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: "data:," }));
    const token = this.#path.slice(this.#path.lastIndexOf("/") + 1);
    listener.onDocument(token.replace(/\..*/, ""));
    addEventListener("pagehide", () => void listener.onClosing());
  }

  async callTool(name: string, args: Record<string, unknown>): Promise<CallToolResult> {
    const response = await fetch(`${this.#path}/tools/${name}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(args),
      // A change made just before the tab closes must still arrive.
      keepalive: name === "rerender_pdf",
    });
    return response.json();
  }

  async openLink(url: string): Promise<boolean> {
    open(url, "_blank", "noopener,noreferrer");
    return true;
  }

  canSave(): boolean {
    return true;
  }

  async save(filename: string, file: Blob): Promise<boolean> {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: filename }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFE_MS);
    return true;
  }
}
