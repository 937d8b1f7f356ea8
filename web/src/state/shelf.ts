// All restaurants, and the one that this tab has open.

import { computed, effect, signal, untracked } from "@preact/signals";

import { isSame } from "../engine/same";
import { CARD_PREFIX, cardOf, Holding } from "./holding";
import { isUntouchedExample, type Project } from "./project";
import { smallKeys, unlessBarred } from "./saved";

/** In session storage it is this tab's restaurant, and in local storage the one for a new tab. */
const OPEN_KEY = "maitre:open";
/** Of the example that shows on a first visit. */
const FIRST_ID = "first";

const holdings = signal([new Holding(FIRST_ID)]);
const openId = signal(FIRST_ID);

export function holdingOf(id: string): Holding {
  let holding = holdings.peek().find((known) => known.id === id);
  if (!holding) {
    holding = new Holding(id);
    holdings.value = [...holdings.peek(), holding];
  }
  return holding;
}

export const opened = computed(() => holdingOf(openId.value));

/** The others, the latest first. */
export const shelf = computed(() =>
  holdings.value
    .filter(({ id, card }) => id !== openId.value && card.exists.value)
    .sort((one, other) => other.card.value.at - one.card.value.at),
);

function open(holding: Holding): void {
  openId.value = holding.id;
  unlessBarred(() => {
    sessionStorage.setItem(OPEN_KEY, holding.id);
    localStorage.setItem(OPEN_KEY, holding.id);
  });
}

function leaveFor(next: Holding): void {
  const leaving = opened.value;
  open(next);
  if (leaving.isNoLoss) void leaving.forget();
}

/** The restaurant that was open goes on the shelf. */
export function switchTo(project: Project): void {
  if (isSame(project, opened.value.card.value.project)) return;
  const card = cardOf(project);
  const next = holdingOf(crypto.getRandomValues(new Uint32Array(2)).join("-"));
  for (const part of next.parts) part.assumeEmpty();
  next.card.update(card);
  leaveFor(next);
}

export async function takeFromShelf(holding: Holding): Promise<void> {
  await holding.load();
  leaveFor(holding);
}

export async function removeFromShelf(holding: Holding): Promise<void> {
  await holding.load();
  await holding.forget();
}

export async function loadShelf(): Promise<void> {
  const keys = smallKeys().filter((key) => key.startsWith(CARD_PREFIX));
  const ids = [FIRST_ID, ...keys.map((key) => key.slice(CARD_PREFIX.length))];
  await Promise.all(
    ids.map(holdingOf).flatMap(({ card, hosting }) => [card.load(), hosting.load()]),
  );
}

/** This tab's own restaurant, or else the one that is `suggested`, or else the last that was opened. */
export async function resume(suggested?: Holding): Promise<void> {
  const own = unlessBarred(() => sessionStorage.getItem(OPEN_KEY));
  const last = unlessBarred(() => localStorage.getItem(OPEN_KEY));
  const known = (id?: string | null): Holding | undefined =>
    holdings.value.find((holding) => holding.id === id && holding.card.exists.value);
  const holding = known(own) ?? suggested ?? known(own ?? last) ?? holdingOf(FIRST_ID);
  await holding.load();
  open(holding);
}

export async function followOtherTab(key: string): Promise<void> {
  if (key.startsWith(CARD_PREFIX)) holdingOf(key.slice(CARD_PREFIX.length));
  await Promise.all(holdings.value.map((holding) => holding.follow(key)));
  // The other tab may have cleared away the example that this one has open.
  const { card } = opened.value;
  if (key === card.key && isUntouchedExample(card.value.project)) opened.value.keepCard();
}

/** Calls `reset` whenever another restaurant is opened. */
export function onSwitch(reset: () => void): void {
  let last = openId.peek();
  effect(() => {
    if (openId.value === last) return;
    last = openId.value;
    untracked(reset);
  });
}

/** Each restaurant has its own, for as long as the page is open. It gives the open one's. */
export function perRestaurant<T>(make: () => T): () => T {
  const all = new Map<string, T>();
  return () => {
    const own = all.get(openId.value) ?? make();
    all.set(openId.value, own);
    return own;
  };
}
