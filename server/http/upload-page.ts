import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { LIMITS } from "../../shared/limits.ts";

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
p, label, input { color: var(--muted); }
[role=alert] { color: light-dark(#c22f28, #ff8f86); }
input { width: 100%; padding: 32px 16px; border: 1.5px dashed var(--edge); border-radius: 10px; font: inherit; }
input:hover, input:valid { border-color: var(--ring); color: var(--text); }
button, ::file-selector-button { min-height: 44px; padding: 0 16px; border-radius: 8px; font: inherit;
  font-weight: 500; cursor: pointer; }
::file-selector-button { margin-right: 12px; border: 1px solid var(--edge); background: none; color: var(--text); }
button { border: 0; background: var(--text); color: var(--card); }
:focus-visible { outline: 2px solid var(--ring); outline-offset: 2px; }
`;

/** The page has no script, loads nothing and can post only to Galley. */
export const UPLOAD_POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`,
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

type Html = ReturnType<typeof html>;

function page(heading: string, content: Html): Html {
  return html`<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${heading}</title>
<style>${raw(STYLE)}</style><main><h1>${heading}</h1>${content}</main></html>`;
}

export function pickerPage(problem?: string): Html {
  return page(
    "Send a file to Galley",
    html`<form method="post" enctype="multipart/form-data">
<label for="file">Choose or drop a PDF of up to ${LIMITS.openedBytes / 2 ** 20} MiB, or a table (CSV, XLSX, JSON), an image or a font of up to ${LIMITS.assetBytes / 2 ** 20} MiB.</label>
<input id="file" name="file" type="file" required>
${problem && html`<p role="alert">${problem}</p>`}
<button>Send</button></form>`,
  );
}

export function messagePage(heading: string, message: string): Html {
  return page(heading, html`<p>${message}</p>`);
}
