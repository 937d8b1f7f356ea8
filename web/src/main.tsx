import { render } from "preact";

import { App } from "./App";
import { startEngine } from "./engine/scenarios";
import { followEdits } from "./state/results";
import { loadEverything } from "./state/everything";
import { guardFocus } from "./ui/focus";
import "./styles/index.css";

/** Only the hosted folder has a manifest. Neither call exists on a plain http address, and either may be refused. */
function install(): void {
  if (!isSecureContext || location.protocol === "file:") return;
  if (document.querySelector("link[rel=manifest]"))
    navigator.serviceWorker.register("offline.js").catch(() => undefined);
  // Firefox asks the user, so it waits until the app is in use.
  addEventListener("click", () => void navigator.storage.persist(), { once: true });
}

async function open(root: HTMLElement): Promise<void> {
  try {
    await startEngine();
  } catch (thrown) {
    const advice = "This browser cannot run maitre. Try a recent Chrome, Edge, Firefox or Safari.";
    root.querySelector("p")?.replaceChildren(advice);
    throw thrown;
  }
  await loadEverything();
  followEdits();
  install();
  root.replaceChildren();
  render(<App />, root);
  guardFocus(root);
}

void open(document.getElementById("app") ?? document.body);
