// Values that are still there after a reload.

import { signal, type Signal } from "@preact/signals";
import { clear, createStore, del, get, set, type UseStore } from "idb-keyval";
import * as v from "valibot";

/** Raise it only together with a migration from every earlier one. */
const VERSION = 2;
const PREFIX = "maitre:";
/** Other tabs see this key change, and read the value that it names again. */
const LAST_SAVED = `${PREFIX}last-saved`;

/** Chromium gives all pages on the disk one store, so any of them can read what is saved. */
export const IS_STORE_PUBLIC = location.protocol === "file:";

interface Place {
  read: (key: string) => Promise<unknown>;
  write: (key: string, value: unknown) => Promise<void> | void;
  erase: (key: string) => Promise<void> | void;
}

/** It writes at once, so an edit outlives a tab that is closed in the next moment. */
export const smallPlace: Place = {
  read: (key) => Promise.resolve(parsedOrRaw(localStorage.getItem(PREFIX + key))),
  write: (key, value) => localStorage.setItem(PREFIX + key, JSON.stringify(value)),
  erase: (key) => localStorage.removeItem(PREFIX + key),
};

let database: UseStore | undefined;
const store = (): UseStore => (database ??= createStore("maitre", "work"));

/** It has room for files. */
export const largePlace: Place = {
  read: (key) => get(key, store()),
  write: (key, value) => set(key, value, store()),
  erase: (key) => del(key, store()),
};

function parsedOrRaw(text: string | null): unknown {
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    return text;
  }
}

/** A browser that is set to keep nothing throws at every use of its storage. */
export function unlessBarred<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function smallKeys(): string[] {
  const keys = unlessBarred(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

export async function eraseAll(): Promise<void> {
  for (const key of smallKeys()) await smallPlace.erase(key);
  await clear(store());
}

/** Calls `listener` with the key of each value that another tab saves or erases. */
export function onOutsideChange(listener: (key: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === LAST_SAVED && newValue) listener(newValue.split(" ", 1)[0] ?? "");
  });
}

/** A value that equals the last would tell them nothing. */
export function tellOtherTabs(key: string): void {
  localStorage.setItem(LAST_SAVED, `${key} ${Math.random()}`);
}

export type Trouble =
  /** What is stored is damaged, or of a newer maitre. */
  | { kind: "unreadable"; found: unknown; replace: () => Promise<void> }
  /** The browser did not hand it over. */
  | { kind: "unread" }
  /** The browser did not take it. */
  | { kind: "refused" };

/** By the key of the value. */
export const troubles = signal(new Map<string, Trouble>());

interface Keeping<T> {
  place: Place;
  key: string;
  version?: number;
  schema: v.GenericSchema<unknown, Partial<T>>;
  fresh: T;
  /** What of it may be stored where other pages can read it. Without this, nothing is. */
  impersonal?: (value: T) => Partial<T>;
  /** Gives back to what was stored there the names that this tab still knows. */
  personal?: (stored: Partial<T>) => Partial<T>;
}

export class Saved<T> {
  /** Whether there is a value, be it stored or yet to be. */
  readonly exists = signal(false);
  private readonly current: Signal<T>;
  /** Nothing is written until it is known what that would replace. */
  private isRead = false;

  constructor(private readonly keeping: Keeping<T>) {
    this.current = signal(keeping.fresh);
  }

  get key(): string {
    return this.keeping.key;
  }

  get value(): T {
    return this.current.value;
  }

  get isSound(): boolean {
    return this.isRead && !troubles.peek().has(this.key);
  }

  /** For a key that has never been used. */
  assumeEmpty(): void {
    this.isRead = true;
  }

  async loadOnce(): Promise<void> {
    if (!this.isRead) await this.load();
  }

  /** What the store lacks stays as it is in this tab. */
  async load(): Promise<void> {
    const { place, key, version = VERSION, schema, personal } = this.keeping;
    let found: unknown;
    try {
      found = await place.read(key);
    } catch {
      this.isRead = false;
      this.report({ kind: "unread" });
      return;
    }
    const envelope = v.optional(v.object({ version: v.literal(version), data: schema }));
    const parsed = v.safeParse(envelope, found);
    this.isRead = parsed.success;
    if (parsed.success) {
      const data = parsed.output?.data;
      if (data) this.hold(IS_STORE_PUBLIC && personal ? personal(data) : data);
      else this.exists.value = false;
      this.report(null);
    } else {
      this.report({ kind: "unreadable", found, replace: () => this.replace() });
    }
  }

  /** Changes it in this tab alone. */
  hold(changes: Partial<T>): void {
    this.current.value = { ...this.current.peek(), ...changes };
    this.exists.value = true;
  }

  update(changes: Partial<T>): void {
    this.hold(changes);
    void this.save();
  }

  async save(): Promise<void> {
    const { place, key, impersonal } = this.keeping;
    const value = this.current.peek();
    if (IS_STORE_PUBLIC && !impersonal) return;
    await this.change(() => {
      const data = IS_STORE_PUBLIC ? impersonal?.(value) : value;
      return place.write(key, { version: VERSION, data });
    });
  }

  async forget(): Promise<void> {
    this.current.value = this.keeping.fresh;
    this.exists.value = false;
    await this.change(() => this.keeping.place.erase(this.key));
  }

  /** The user has given up what could not be read. */
  private replace(): Promise<void> {
    this.isRead = true;
    const erasing = this.change(() => this.keeping.place.erase(this.key));
    return this.exists.peek() ? this.save() : erasing;
  }

  private async change(write: () => Promise<void> | void): Promise<void> {
    if (!this.isRead) return;
    try {
      await write();
      tellOtherTabs(this.key);
      this.report(null);
    } catch {
      this.report({ kind: "refused" });
    }
  }

  private report(trouble: Trouble | null): void {
    const all = new Map(troubles.peek());
    if (trouble) all.set(this.key, trouble);
    else if (!all.delete(this.key)) return;
    troubles.value = all;
  }
}
