// The frame around every screen.

import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";

import { FloorScreen } from "./screens/floor/FloorScreen";
import { ImportScreen } from "./screens/import/ImportScreen";
import { FilesScreen } from "./screens/keep/FilesScreen";
import { OldWork } from "./screens/keep/OldWork";
import { StorageTrouble } from "./screens/keep/StorageTrouble";
import { PlanScreen } from "./screens/plan/PlanScreen";
import { ResultsScreen } from "./screens/results/ResultsScreen";
import { RulesScreen } from "./screens/rules/RulesScreen";
import { StartScreen } from "./screens/start/StartScreen";
import { Running } from "./screens/tonight/Running";
import { Stand } from "./screens/tonight/stand/Stand";
import { TonightScreen } from "./screens/tonight/TonightScreen";
import { WatchScreen } from "./screens/watch/WatchScreen";
import { WeekScreen } from "./screens/week/WeekScreen";
import { live } from "./state/live";
import { firstLook, openFiles, openingFaults } from "./state/opening";
import { canRedo, canUndo, project, redo, restaurant, undo } from "./state/restaurant";
import { addressOf, route, type ScreenId } from "./state/route";
import { opened } from "./state/shelf";
import { Button } from "./ui/Button";
import { Icon } from "./ui/Icon";
import { Faults, Notice } from "./ui/Notice";
import { TaskStatus } from "./ui/TaskView";

const SCREENS: Record<ScreenId, { title: string; View: () => VNode }> = {
  start: { title: "Start", View: StartScreen },
  import: { title: "What happened", View: ImportScreen },
  plan: { title: "A plan", View: PlanScreen },
  results: { title: "Results", View: ResultsScreen },
  watch: { title: "Watch", View: WatchScreen },
  week: { title: "Next week", View: WeekScreen },
  tonight: { title: "Tonight", View: TonightScreen },
  floor: { title: "Floor", View: FloorScreen },
  rules: { title: "Guests and rules", View: RulesScreen },
  keep: { title: "Files", View: FilesScreen },
};

/** The owner's questions, and then the editors. Each opens on the first of its screens. */
const MENU: { title: string; screens: [ScreenId, ...ScreenId[]] }[] = [
  { title: "Start", screens: ["start"] },
  { title: "What happened", screens: ["import"] },
  { title: "What to change", screens: ["plan", "results", "watch"] },
  { title: "Next week", screens: ["week"] },
  { title: "Tonight", screens: ["tonight"] },
  { title: "Restaurant", screens: ["floor", "rules", "keep"] },
];

function Sidebar(): VNode {
  const { screen } = route.value;
  return (
    <header class="sidebar">
      <p class="brand">maitre</p>
      <nav aria-label="Screens">
        {MENU.map(({ title, screens }) => (
          <a
            key={title}
            href={addressOf(screens[0])}
            aria-current={screens.includes(screen) && "page"}
          >
            <Icon name={screens[0]} />
            {title}
          </a>
        ))}
      </nav>
      <p class="privacy">
        <Icon name="lock" />
        Nothing leaves this device. This page cannot send anything.
      </p>
    </header>
  );
}

function Siblings(): VNode | null {
  const { screen } = route.value;
  const { title, screens = [] } = MENU.find((entry) => entry.screens.includes(screen)) ?? {};
  if (screens.length < 2) return null;
  return (
    <nav class="segments" aria-label={title}>
      {screens.map((id) => (
        <a key={id} href={addressOf(id)} aria-current={id === screen && "page"}>
          {SCREENS[id].title}
        </a>
      ))}
    </nav>
  );
}

function RestaurantBar(): VNode {
  return (
    <div class="restaurant-bar">
      <p>
        <b>{restaurant.value.name}</b>
        {project.value.origin === "example" && <span class="badge">Invented example</span>}
      </p>
      <Siblings />
      <Button look="quiet" icon="undo" disabled={!canUndo.value} onClick={undo}>
        Undo
      </Button>
      <Button look="quiet" icon="redo" disabled={!canRedo.value} onClick={redo}>
        Redo
      </Button>
    </div>
  );
}

const isHosting = computed(() => route.value.screen === "tonight" && live.value !== null);

function undoByKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("input[type=text], textarea");
  if (isTyping || isHosting.value || !(event.ctrlKey || event.metaKey)) return;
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
      <p>This screen could not be shown. Your work is safe, and you can save it under Files.</p>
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

  if (isHosting.value) return <Stand />;
  return (
    <div class="app">
      <Sidebar />
      <main class="stack">
        <RestaurantBar />
        <Running />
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
