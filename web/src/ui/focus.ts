// Keeps the focus where the user left it, and in view, whatever an edit redraws.

interface Trail {
  element: HTMLElement;
  name: string;
  /** From the nearest. */
  ancestors: Element[];
}

const CONTROLS = "input, select, textarea, button, a, [tabindex]";

function nameOf(element: Element): string {
  const labels =
    element instanceof HTMLInputElement || element instanceof HTMLSelectElement
      ? element.labels
      : null;
  return element.getAttribute("aria-label") ?? labels?.[0]?.textContent ?? element.textContent;
}

function trailOf(element: HTMLElement): Trail {
  const ancestors = [];
  for (let parent = element.parentElement; parent; parent = parent.parentElement)
    ancestors.push(parent);
  return { element, name: nameOf(element), ancestors };
}

/** To the control of the same name, or else to the first button in what is left around it. The stand's buttons are left out, since a second Enter would seat a party. */
function refocus({ name, ancestors }: Trail): void {
  const around = ancestors.find(
    (ancestor) => ancestor.isConnected && ancestor.querySelector(CONTROLS),
  );
  const controls = [...(around?.querySelectorAll<HTMLElement>(CONTROLS) ?? [])];
  const next =
    controls.find((control) => nameOf(control) === name) ??
    controls.find((control) => control.matches("h1, h2, button:not(.stand button)"));
  next?.focus({ preventScroll: true });
}

function keepAboveTheBar(element: Element): void {
  const bar = document.querySelector(".live-figures");
  if (!bar || bar.contains(element) || !element.matches("input, select")) return;
  const field = element.closest(".field") ?? element;
  const covered = field.getBoundingClientRect().bottom - bar.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered + 8);
}

export function guardFocus(root: HTMLElement): void {
  let trail: Trail | undefined;
  root.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    trail = trailOf(target);
    // Scrolling under a finger that is still down would move its tap elsewhere.
    if (target.matches(":focus-visible") && !target.matches(":active")) keepAboveTheBar(target);
  });
  for (const type of ["click", "input"]) {
    root.addEventListener(
      type,
      () => document.activeElement && keepAboveTheBar(document.activeElement),
    );
  }
  root.addEventListener("pointerdown", () => (trail = undefined));
  new MutationObserver(() => {
    if (trail && !trail.element.isConnected && document.activeElement === document.body)
      refocus(trail);
  }).observe(root, { childList: true, subtree: true });
}
