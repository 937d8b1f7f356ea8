// What is in the browser's stores, as any page that shares them sees it.

import type { Page } from "@playwright/test";

import { type App, STRANGER } from "./support";

/** The people of the invented files: guests, their numbers and notes, a server and an owner. */
export const PEOPLE = /Marchbanks|Thistlewood|Quillfeather|07700|allergy|Ottoline|Zebedee/gi;

/** Every key and value. A file's bytes are given as `{ utf8 }`. */
export function storesOf(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const answerOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const databases = {};
    for (const { name } of await indexedDB.databases()) {
      const database = await answerOf(indexedDB.open(name));
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        const [keys, values] = await Promise.all(
          [store.getAllKeys(), store.getAll()].map(answerOf),
        );
        const entries = keys.map((key, position) => [key, values[position]]);
        databases[`${name}/${storeName}`] = Object.fromEntries(entries);
      }
      database.close();
    }
    const all = { local: { ...localStorage }, session: { ...sessionStorage }, databases };
    const asText = (_key, value) =>
      value instanceof Uint8Array ? { utf8: new TextDecoder().decode(value) } : value;
    return JSON.stringify(all, asText, 2);
  });
}

export async function seenByStranger({ page }: App): Promise<string> {
  const stranger = await page.context().newPage();
  await stranger.goto(STRANGER);
  const seen = await storesOf(stranger);
  await stranger.close();
  return seen;
}

/** Fills the stores with what `storesOf` once gave, in place of what they hold. */
export async function restore(page: Page, stores: string) {
  await page.evaluate(async (json) => {
    const asBytes = (_key, value) => (value?.utf8 ? new TextEncoder().encode(value.utf8) : value);
    const { local, databases } = JSON.parse(json, asBytes);
    sessionStorage.clear();
    localStorage.clear();
    Object.assign(localStorage, local);
    const opening = indexedDB.open("maitre");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("work", "readwrite");
    writing.objectStore("work").clear();
    for (const [key, value] of Object.entries(databases["maitre/work"])) {
      writing.objectStore("work").put(value, key);
    }
    await new Promise((resolve) => (writing.oncomplete = resolve));
  }, stores);
}
