// Runs in the browser: the chat page that holds each view's frame and bridge.
import type { ContentBlock } from "@modelcontextprotocol/client";
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { HostWindow, Mount, ViewRequest } from "./wire.ts";

const host = window as unknown as HostWindow;

function textIn(content: ContentBlock[] = []): string {
  return content.map((block) => (block.type === "text" ? block.text : "")).join("");
}

async function mount({ id, url, capabilities, context }: Mount): Promise<void> {
  const frame = document.createElement("iframe");
  Object.assign(frame, { name: id, title: "Galley", className: context.displayMode });
  frame.sandbox.add("allow-scripts", "allow-same-origin");
  document.body.append(frame);
  const inner = frame.contentWindow as Window;

  // With no client the bridge forwards nothing by itself, so Node sees and vets every call.
  const bridge = new AppBridge(null, { name: "Test host", version: "1" }, capabilities, { hostContext: context });
  const ask = (request: ViewRequest): ReturnType<HostWindow["askNode"]> => host.askNode(id, request);
  const tell = (request: ViewRequest): Promise<{ isError?: boolean }> =>
    ask(request).then(({ isError }) => ({ isError }));
  bridge.oncalltool = ({ name, arguments: args = {} }) => ask({ kind: "tool", name, args });
  if (capabilities.updateModelContext) {
    bridge.onupdatemodelcontext = ({ content }) => tell({ kind: "context", text: textIn(content) }).then(() => ({}));
  }
  if (capabilities.message) bridge.onmessage = ({ content }) => tell({ kind: "message", text: textIn(content) });
  if (capabilities.openLinks) bridge.onopenlink = ({ url }) => tell({ kind: "link", url });
  if (capabilities.downloadFile) bridge.ondownloadfile = ({ contents }) => tell({ kind: "download", contents });
  if (capabilities.viewState) bridge.onsetviewstate = ({ state }) => tell({ kind: "state", state }).then(() => ({}));
  bridge.onrequestdisplaymode = async ({ mode }) => {
    frame.className = mode;
    await bridge.sendHostContextChange({ displayMode: mode });
    return { mode };
  };
  bridge.addEventListener("sizechange", ({ height }) => {
    if (frame.className !== "fullscreen") frame.style.height = `${height}px`;
  });

  host.bridges[id] = bridge;
  const initialized = new Promise((resolve) => bridge.addEventListener("initialized", resolve));
  await bridge.connect(new PostMessageTransport(inner, inner));
  frame.src = url;
  await initialized;
}

host.bridges = {};
host.mount = mount;
