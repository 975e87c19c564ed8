// The frame and style of Galley's own small pages.
import { createHash } from "node:crypto";
import { html, raw } from "hono/html";

const STYLE = `
:root { color-scheme: light dark; --text: light-dark(#1a1a19, #f3f2ee); --muted: light-dark(#5d5d59, #b5b4ad);
  --card: light-dark(#fff, #262624); --well: light-dark(#f3f3f1, #1b1b1a); --edge: light-dark(#00000038, #ffffff40);
  --ring: light-dark(#2563d4, #82b1ff); }
* { box-sizing: border-box; margin: 0; }
body { display: grid; place-items: center; min-height: 100dvh; padding: 16px; background: var(--well);
  color: var(--text); font: 15px / 1.45 system-ui, sans-serif; }
main, form { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; }
main { width: min(100%, 440px); padding: 28px; border-radius: 14px; background: var(--card);
  box-shadow: 0 1px 3px #0002, 0 12px 32px #0001; overflow-wrap: anywhere; }
h1 { font-size: 21px; font-weight: 600; line-height: 1.2; }
p, label, input, dt, small { color: var(--muted); }
[role=alert] { color: light-dark(#c22f28, #ff8f86); }
dl { padding: 16px; border-radius: 10px; background: var(--well); }
dt, small { display: block; font-size: 13px; }
dd { overflow: clip; }
dd + dt { margin-top: 12px; }
strong { font-weight: 600; }
code { font: 12px ui-monospace, monospace; }
.sentence::first-letter { text-transform: uppercase; }
.field { display: grid; gap: 6px; }
.choices { display: grid; grid-template-columns: 1fr 1fr; gap: 12px; }
input { width: 100%; font: inherit; }
[type=file] { padding: 32px 16px; border: 1.5px dashed var(--edge); border-radius: 10px; }
[type=password] { min-height: 44px; padding: 0 12px; border: 1px solid var(--muted); border-radius: 8px;
  background: none; }
input:hover, input:valid { border-color: var(--ring); color: var(--text); }
button, ::file-selector-button { min-height: 44px; padding: 0 16px; border-radius: 8px; font: inherit;
  font-weight: 500; cursor: pointer; }
::file-selector-button { margin-right: 12px; }
button.quiet, ::file-selector-button { border: 1px solid var(--edge); background: none; color: var(--text); }
button { border: 0; background: var(--text); color: var(--card); }
:focus-visible { outline: 2px solid var(--ring); outline-offset: 2px; }
`;

/** A page has no script, loads nothing and cannot be framed. */
export const PAGE_POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`,
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

export type Html = ReturnType<typeof html>;

export function page(heading: string, content: Html): Html {
  return html`<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${heading}</title>
<style>${raw(STYLE)}</style><main><h1>${heading}</h1>${content}</main></html>`;
}

export function messagePage(heading: string, message: string): Html {
  return page(heading, html`<p>${message}</p>`);
}
