// Values that are still there after a reload.

import { signal, type Signal } from "@preact/signals";
import { createStore, del, get, set, type UseStore } from "idb-keyval";
import * as v from "valibot";

/** Raise it only together with a migration from every earlier one. */
const VERSION = 1;
/** Other tabs see this key change, and read the value that it names again. */
const LAST_SAVED = "maitre:last-saved";

interface Place {
  read: (key: string) => Promise<unknown>;
  write: (key: string, value: unknown) => Promise<void> | void;
  erase: (key: string) => Promise<void> | void;
}

/** It writes at once, so an edit outlives a tab that is closed in the next moment. */
export const smallPlace: Place = {
  read: (key) => Promise.resolve(parsedOrRaw(localStorage.getItem(`maitre:${key}`))),
  write: (key, value) => localStorage.setItem(`maitre:${key}`, JSON.stringify(value)),
  erase: (key) => localStorage.removeItem(`maitre:${key}`),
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

/** `unreadable`: what is stored is damaged or of a newer maitre, so it is left as it is. */
export type Trouble = "unreadable" | "refused";

export class Saved<T> {
  readonly trouble = signal<Trouble | null>(null);
  /** What was found, if it was unreadable. */
  found: unknown;
  /** Called when another tab has changed the value. */
  onOutsideChange?: () => void;
  private readonly current: Signal<T>;

  constructor(
    private readonly place: Place,
    private readonly key: string,
    private readonly schema: v.GenericSchema<unknown, T>,
    private readonly fresh: T,
  ) {
    this.current = signal(fresh);
    addEventListener("storage", (event) => {
      if (event.key !== LAST_SAVED || !event.newValue?.startsWith(`${key} `)) return;
      this.onOutsideChange?.();
      void this.load();
    });
  }

  get value(): T {
    return this.current.value;
  }

  async load(): Promise<void> {
    try {
      const found = await this.place.read(this.key);
      const envelope = v.object({ version: v.literal(VERSION), data: this.schema });
      const parsed = v.safeParse(envelope, found ?? { version: VERSION, data: this.fresh });
      if (parsed.success) this.current.value = parsed.output.data;
      this.found = parsed.success ? undefined : found;
      this.trouble.value = parsed.success ? null : "unreadable";
    } catch {
      this.trouble.value = "refused";
    }
  }

  update(changes: Partial<T>): void {
    this.current.value = { ...this.current.peek(), ...changes };
    if (this.trouble.peek() !== "unreadable") this.save();
  }

  /** It also replaces what could not be read. */
  save(): void {
    const envelope = { version: VERSION, data: this.current.peek() };
    void this.store(() => this.place.write(this.key, envelope));
  }

  async forget(): Promise<void> {
    this.current.value = this.fresh;
    await this.store(() => this.place.erase(this.key));
  }

  private async store(write: () => Promise<void> | void): Promise<void> {
    try {
      await write();
      localStorage.setItem(LAST_SAVED, `${this.key} ${Date.now()}`);
      this.trouble.value = null;
    } catch {
      this.trouble.value = "refused";
    }
  }
}
