import type { PageApi } from "../page-api.ts";
import { readAuthorPage } from "./author-page.ts";
import { authorRules } from "./author-rules.ts";
import { setOwnRules } from "./own-rules.ts";
import { decode, layOut, paint } from "./readiness.ts";
import { ensureTitle } from "./title.ts";

export const api: PageApi = {
  prepare: ({ fallbackTitle, stylesheets }) => ({
    title: ensureTitle(fallbackTitle),
    page: readAuthorPage(authorRules(stylesheets)),
  }),
  setPageRules: (rules) => setOwnRules("page", rules),
  layOut,
  decode,
  paint,
  announcePrint: () => void dispatchEvent(new Event("beforeprint")),
};
