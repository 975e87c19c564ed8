import { GalleyError } from "../../shared/errors.ts";

const PAGE = 100;

interface Page {
  ids: string[];
  next_cursor?: string | undefined;
}

/** PDF4.dev lists whole records, with no paging. */
export async function readAll<Item>(
  list: (paging: { limit: number; cursor?: string | undefined }) => Promise<Page>,
  read: (id: string) => Promise<Item>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ limit: PAGE, cursor });
    for (const id of page.ids) {
      try {
        items.push(await read(id));
      } catch (error) {
        // It was deleted while the list was being made.
        if (!(error instanceof GalleyError) || error.code !== "not_found") throw error;
      }
    }
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}
