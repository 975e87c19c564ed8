// What signed links open: one revision's PDF or XML, or the view of one document.
import { type Context, Hono } from "hono";
import { GalleyError } from "../../shared/errors.ts";
import { DeadLink, type Grant } from "../documents/links.ts";
import { findRevision } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";
import { asGalleyError } from "../failures.ts";
import { findTool } from "../mcp/catalog.ts";
import { errorResult } from "../mcp/tool.ts";
import { builtView } from "../mcp/view-resource.ts";
import { admitLink } from "../tenancy/admit.ts";
import { batchRoutes } from "./batch-routes.ts";
import { messagePage } from "./page.ts";
import { pdfResponse } from "./pdf-response.ts";
import { STATUS, sayWhenToRetry } from "./status.ts";
import { UPLOAD_POLICY } from "./upload-page.ts";
import { uploadRoutes } from "./upload-routes.ts";
import { xmlResponse } from "./xml-response.ts";

/** The policy that hosts give the view, plus calls to this server. */
const VIEW_POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline'",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** A heading and a sentence for someone who may never have heard of Galley. */
function explain(error: GalleyError): [string, string] {
  if (error instanceof DeadLink) return [error.reason, error.wayOut];
  if (error.code === "not_found") return ["This document has been deleted", "Ask whoever sent the link for a copy."];
  if (error.code === "too_large") return ["This document is too large", error.message];
  return ["This document cannot be opened just now", "Try again in a minute."];
}

function callerFor({ key, terms }: Grant, context: Context): Caller {
  // It is in the view already, and must not be able to renew its own link.
  const identity = { workspace: key.workspace, scope: terms.scope, keyId: terms.keyId, subject: terms.subject };
  return { ...identity, onlyDocument: key.id, link: terms, showsViews: true, signal: context.req.raw.signal };
}

export function linkRoutes(services: Services): Hono {
  const { links } = services;
  return new Hono()
    .use(async (context, next) => {
      // The address is the secret.
      context.header("referrer-policy", "no-referrer");
      context.header("cache-control", "private, no-store");
      context.header("x-content-type-options", "nosniff");
      context.header("x-robots-tag", "noindex");
      await next();
    })
    .route("/", uploadRoutes(services))
    .route("/", batchRoutes(services))
    .get("/pdf/:token", async (context) => {
      const grant = await links.verify("pdf", context.req.param("token"));
      const wanted = { document_id: grant.key.id, revision: grant.revision };
      return admitLink(services, grant.key.workspace, async (own) =>
        pdfResponse(own, context, await findRevision(own, callerFor(grant, context), wanted)),
      );
    })
    .get("/xml/:token", async (context) => {
      const grant = await links.verify("xml", context.req.param("token"));
      const wanted = { document_id: grant.key.id, revision: grant.revision };
      return admitLink(services, grant.key.workspace, async (own) =>
        xmlResponse(own, context, await findRevision(own, callerFor(grant, context), wanted)),
      );
    })
    .get("/view/:token", async (context) => {
      await links.verify("view", context.req.param("token"));
      return context.html(builtView().html, 200, { "content-security-policy": VIEW_POLICY });
    })
    .post("/view/:token/tools/:name", async (context) => {
      const caller = callerFor(await links.verify("view", context.req.param("token")), context);
      const tool = findTool(context.req.param("name"));
      if (!tool?.seenBy.includes("app")) throw new GalleyError("forbidden", "The view may not call this tool.");
      const input: unknown = await context.req.json().catch(() => {
        throw new GalleyError("invalid_input", "The request's body is not JSON.");
      });
      return Response.json(await tool.call(services, caller, input));
    })
    .onError((thrown, context) => {
      const error = asGalleyError(thrown);
      const status = STATUS[error.code];
      sayWhenToRetry(context, error);
      if (context.req.method === "POST") return context.json(errorResult(error) as object, status);
      return context.html(messagePage(...explain(error)), status, { "content-security-policy": UPLOAD_POLICY });
    });
}
