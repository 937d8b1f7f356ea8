import type { VNode } from "preact";

const PATHS = {
  start: "M4 11l8-7 8 7M6 10v10h4v-6h4v6h4V10",
  import: "M12 15V4M8 8l4-4 4 4M4 15v5h16v-5",
  floor: "M4 4h7v6H4zM4 15h16v5H4zM17.5 4a3 3 0 100 6 3 3 0 000-6",
  rules: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  results: "M4 4v16h16M9 16v-5M13.5 16V7M18 16v-7",
  watch: "M8 5l11 7-11 7z",
  plan: "M4 18l5-6 4 3 7-9M15 6h5v5",
  week: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  tonight: "M19 15A8 8 0 019 5a8 8 0 1010 10",
  keep: "M12 4v11M8 11l4 4 4-4M4 15v5h16v-5",
  pause: "M8 5v14M16 5v14",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  warning: "M12 4L3 20h18zM12 10v4M12 17v.1",
  error: "M12 3a9 9 0 100 18 9 9 0 000-18M12 8v5M12 16v.1",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v5M12 8v.1",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  next: "M5 12h14M13 6l6 6-6 6",
  phone: "M5 4h4l2 5-2.5 1.5a11 11 0 005 5L15 13l5 2v4a2 2 0 01-2 2A16 16 0 013 6a2 2 0 012-2",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
};
export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
