// Preloaded into a server: sends each of its outgoing requests to a loopback mock, through the real web client.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const real = new URL("../../dist/server/fetch/public-web.js?real", import.meta.url).href;
const standIn = `
  import { publicWeb as realWeb } from ${JSON.stringify(real)};
  export function publicWeb() {
    const web = realWeb({ allowsAddress: (address) => address === "127.0.0.1" });
    return (url, ...rest) => web(process.env.MOCK_WEB + new URL(url).pathname, ...rest);
  }`;
const hooks = `
  export const load = (url, context, next) => url.endsWith("/public-web.js")
    ? { format: "module", shortCircuit: true, source: ${JSON.stringify(standIn)} }
    : next(url, context);`;
if (isMainThread) register(`data:text/javascript,${encodeURIComponent(hooks)}`);
