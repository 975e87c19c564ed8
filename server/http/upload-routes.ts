// What an upload link opens: a page that takes one file, once.
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Services } from "../documents/services.ts";
import { asGalleyError } from "../failures.ts";
import { fillFile } from "../files/files.ts";
import { admitLink } from "../tenancy/admit.ts";
import { messagePage } from "./page.ts";
import { STATUS, sayWhenToRetry } from "./status.ts";
import { pickerPage, UPLOAD_POLICY } from "./upload-page.ts";

/** Room for the form around the largest file. */
const withinLimit = bodyLimit({
  maxSize: LIMITS.openedBytes + 2 ** 16,
  onError: () => {
    throw new GalleyError(
      "too_large",
      `The file is larger than ${LIMITS.openedBytes / 2 ** 20} MiB. Split it or shrink it.`,
    );
  },
});

async function postedFile(context: Context): Promise<File> {
  await withinLimit(context, async () => undefined);
  const { file } = await context.req.parseBody().catch(() => ({ file: undefined }));
  if (file instanceof File) return file;
  throw new GalleyError("invalid_input", "Choose a file.");
}

export function uploadRoutes(services: Services): Hono {
  return new Hono()
    .on(["GET", "POST"], "/upload/:token", async (context) => {
      context.header("content-security-policy", UPLOAD_POLICY);
      // Under "no-referrer" a browser posts with a null origin, which the guard refuses.
      context.header("referrer-policy", "same-origin");
      const { key } = await services.links.verify("upload", context.req.param("token"));
      const record = await services.store.files.find(key);
      if (!record) throw new GalleyError("forbidden", "This link has expired. Ask for a new one.");
      if (record.content) {
        if (context.req.method === "POST")
          throw new GalleyError("conflict", "This link has been used. Ask for a new one.");
        return context.html(messagePage("Galley has your file", "Go back to the chat and say that you have sent it."));
      }
      if (context.req.method !== "POST") return context.html(pickerPage());
      await admitLink(services, key.workspace, async (own) => {
        await own.allowances?.assertRoom(key.workspace);
        const file = await postedFile(context);
        await fillFile(own, key, { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
      });
      return context.redirect(context.req.path, 303);
    })
    .onError((thrown, context) => {
      const error = asGalleyError(thrown);
      const { code, message } = error;
      if (code === "forbidden" || code === "conflict") {
        return context.html(messagePage("This link takes no file", message), 403);
      }
      sayWhenToRetry(context, error);
      return context.html(pickerPage(message), STATUS[code]);
    });
}
