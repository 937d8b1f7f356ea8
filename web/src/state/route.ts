// Which screen is on view. It is in the address, so that Back and a reload work.

import { signal } from "@preact/signals";

const SCREEN_IDS = [
  "start",
  "import",
  "floor",
  "rules",
  "results",
  "watch",
  "plan",
  "week",
  "tonight",
  "keep",
] as const;
export type ScreenId = (typeof SCREEN_IDS)[number];

interface Route {
  screen: ScreenId;
  /** A tab of the screen. It is empty for the first. */
  tab: string;
}

function fromAddress(): Route {
  const [screen, tab = ""] = location.hash.slice(1).split("/");
  return { screen: SCREEN_IDS.find((id) => id === screen) ?? "start", tab };
}

export const route = signal(fromAddress());

addEventListener("hashchange", () => (route.value = fromAddress()));

export function addressOf(screen: ScreenId, tab?: string): string {
  return tab ? `#${screen}/${tab}` : `#${screen}`;
}

export function go(screen: ScreenId, tab?: string): void {
  location.hash = addressOf(screen, tab);
  route.value = fromAddress();
}
