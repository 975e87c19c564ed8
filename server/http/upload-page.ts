import { html } from "hono/html";
import { LIMITS } from "../../shared/limits.ts";
import { type Html, PAGE_POLICY, page } from "./page.ts";

/** The page can post only to Galley. */
export const UPLOAD_POLICY = `${PAGE_POLICY}; form-action 'self'`;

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
