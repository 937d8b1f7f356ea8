// The frames that every screen is made of.

import type { ComponentChildren, VNode } from "preact";

import { addressOf, route, type ScreenId } from "../state/route";

interface ScreenProps {
  title: string;
  lead?: string;
  /** The step that most people take next. */
  next?: ComponentChildren;
  children: ComponentChildren;
}

export function Screen({ title, lead, next, children }: ScreenProps): VNode {
  return (
    <div class="stack">
      <div class="screen-head">
        <div>
          <h1 tabIndex={-1}>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {next && <div class="row">{next}</div>}
      </div>
      {children}
    </div>
  );
}

interface PanelProps {
  title?: string;
  about?: string;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Panel({ title, about, tools, children }: PanelProps): VNode {
  return (
    <section class="panel stack" aria-label={title}>
      {title && (
        <div class="panel-head">
          <div>
            <h2>{title}</h2>
            {about && <p class="muted">{about}</p>}
          </div>
          {tools && <div class="row">{tools}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

export function Folded({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <details class="folded">
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

export interface Tab {
  /** It is empty for the first. */
  id: string;
  title: string;
  View: () => VNode;
}

/** The tabs of a screen, and the one that the address names. */
export function Tabs({ screen, tabs }: { screen: ScreenId; tabs: [Tab, ...Tab[]] }): VNode {
  const open = tabs.find((tab) => tab.id === route.value.tab) ?? tabs[0];
  return (
    <>
      <nav class="tabs" aria-label="Parts of this screen">
        {tabs.map((tab) => (
          <a key={tab.id} href={addressOf(screen, tab.id)} aria-current={tab === open && "page"}>
            {tab.title}
          </a>
        ))}
      </nav>
      <open.View />
    </>
  );
}
