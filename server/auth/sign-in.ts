import { Hono } from "hono";
import type { Services } from "../documents/services.ts";
import { type Authenticate, bearerAuthentication } from "./authenticate.ts";
import type { SignInSettings } from "./settings.ts";

export function createSignIn(
  { store }: Services,
  _settings: SignInSettings,
): { authenticate: Authenticate; routes: Hono } {
  return { authenticate: bearerAuthentication(store.access, async () => undefined), routes: new Hono() };
}
