// The frame around every screen.

import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";

import { FloorScreen } from "./screens/floor/FloorScreen";
import { ImportScreen } from "./screens/import/ImportScreen";
import { KeepScreen } from "./screens/keep/KeepScreen";
import { OldWork } from "./screens/keep/OldWork";
import { StorageTrouble } from "./screens/keep/StorageTrouble";
import { PlanScreen } from "./screens/plan/PlanScreen";
import { ResultsScreen } from "./screens/results/ResultsScreen";
import { RulesScreen } from "./screens/rules/RulesScreen";
import { StartScreen } from "./screens/start/StartScreen";
import { TonightScreen } from "./screens/tonight/TonightScreen";
import { WatchScreen } from "./screens/watch/WatchScreen";
import { firstLook, openFiles, openingFaults } from "./state/opening";
import { canRedo, canUndo, project, redo, restaurant, undo } from "./state/restaurant";
import { addressOf, route, SCREEN_IDS, type ScreenId } from "./state/route";
import { opened } from "./state/shelf";
import { Button } from "./ui/Button";
import { Icon } from "./ui/Icon";
import { Faults, Notice } from "./ui/Notice";
import { TaskStatus } from "./ui/TaskView";

const SCREENS: Record<ScreenId, { title: string; View: () => VNode }> = {
  start: { title: "Start", View: StartScreen },
  import: { title: "Import", View: ImportScreen },
  floor: { title: "Floor", View: FloorScreen },
  rules: { title: "Guests and rules", View: RulesScreen },
  results: { title: "Results", View: ResultsScreen },
  watch: { title: "Watch", View: WatchScreen },
  plan: { title: "Plan", View: PlanScreen },
  tonight: { title: "Tonight", View: TonightScreen },
  keep: { title: "Keep", View: KeepScreen },
};

function Sidebar(): VNode {
  return (
    <header class="sidebar">
      <p class="brand">maitre</p>
      <nav aria-label="Screens">
        {SCREEN_IDS.map((id) => (
          <a key={id} href={addressOf(id)} aria-current={id === route.value.screen && "page"}>
            <Icon name={id} />
            {SCREENS[id].title}
          </a>
        ))}
      </nav>
      <p class="privacy">
        <Icon name="lock" />
        Nothing leaves this computer. This page cannot use the network.
      </p>
    </header>
  );
}

function RestaurantBar(): VNode {
  return (
    <div class="restaurant-bar">
      <p>
        <b>{restaurant.value.name}</b>
        {project.value.origin === "example" && <span class="badge">Invented example</span>}
      </p>
      <Button look="quiet" icon="undo" disabled={!canUndo.value} onClick={undo}>
        Undo
      </Button>
      <Button look="quiet" icon="redo" disabled={!canRedo.value} onClick={redo}>
        Redo
      </Button>
    </div>
  );
}

function undoByKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("input[type=text], textarea");
  if (isTyping || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key === "z" && !event.shiftKey) undo();
  else if (key === "z" || key === "y") redo();
  else return;
  event.preventDefault();
}

/** Listens to the whole window, and says whether files are being dragged over it. */
function useWindowEvents(): boolean {
  const [isDragging, setIsDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setIsDragging(event.type === "dragover");
      if (event.type === "drop") openFiles([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal });
    }
    addEventListener("keydown", undoByKey, { signal });
    return () => listening.abort();
  }, []);
  return isDragging;
}

/** A fault in one screen leaves the others, and the work, within reach. */
function GuardedScreen({ screen }: { screen: ScreenId }): VNode {
  const boundary = useErrorBoundary();
  const { View } = SCREENS[screen];
  if (!boundary[0]) return <View />;
  return (
    <Notice tone="error">
      <p>This screen could not be shown. Your work is safe, and you can save it under Keep.</p>
      <div class="row">
        <Button onClick={boundary[1]}>Try again</Button>
      </div>
    </Notice>
  );
}

export function App(): VNode {
  const { screen } = route.value;
  const isDragging = useWindowEvents();
  const lastScreen = useRef(screen);
  useEffect(() => {
    document.title = `${SCREENS[screen].title} · maitre`;
    if (lastScreen.current === screen) return;
    lastScreen.current = screen;
    scrollTo(0, 0);
    document.querySelector("h1")?.focus({ preventScroll: true });
  }, [screen]);

  return (
    <div class="app">
      <Sidebar />
      <main class="stack">
        <RestaurantBar />
        <OldWork />
        <StorageTrouble />
        {firstLook.isBusy && <TaskStatus task={firstLook} doing="Opening your files" />}
        <Faults faults={openingFaults.value} />
        <GuardedScreen key={`${screen} ${opened.value.id}`} screen={screen} />
      </main>
      {isDragging && <p class="drop-hint">Drop the files anywhere</p>}
    </div>
  );
}
