import { render } from "preact";

import { App } from "./App";
import { startEngine } from "./engine/scenarios";
import { followEdits } from "./state/results";
import { loadEverything } from "./state/everything";
import "./styles/index.css";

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
  root.replaceChildren();
  render(<App />, root);
}

void open(document.getElementById("app") ?? document.body);
