// A result, as the library words and draws it.

import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";

import type { Block, Card, Chart, KeyFigure, Outline, Page } from "../generated/types";
import { Folded, Panel } from "./Layout";
import { Table } from "./Table";

interface KeyFiguresProps {
  figures: KeyFigure[];
  /** Those that differ are shown beside the new ones. */
  earlier?: KeyFigure[];
}

export function KeyFigures({ figures, earlier = [] }: KeyFiguresProps): VNode | null {
  if (figures.length === 0) return null;
  return (
    <dl class="key-figures">
      {figures.map(({ label, value }) => {
        const before = earlier.find((figure) => figure.label === label)?.value ?? value;
        return (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <b>{value}</b> {before !== value && <small>was {before}</small>}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function CardView({ heading, entries, is_ranked }: Card): VNode {
  const List = is_ranked ? "ol" : "ul";
  return (
    <div class="to-do">
      <h3>{heading}</h3>
      <List>
        {entries.map(({ sentence, detail }, position) => (
          <li key={position}>
            <b>{sentence}</b>
            {detail && <p class="muted">{detail}</p>}
          </li>
        ))}
      </List>
    </div>
  );
}

function BlockView({ block }: { block: Block }): VNode {
  switch (block.kind) {
    case "sentence":
      return <p>{block.content}</p>;
    case "table":
      return <Table {...block.content} />;
    case "card":
      return <CardView {...block.content} />;
  }
}

export function Blocks({ blocks }: { blocks: Block[] }): VNode {
  return (
    <>
      {blocks.map((block, position) => (
        <BlockView key={position} block={block} />
      ))}
    </>
  );
}

export function Points({ points }: { points: string[] }): VNode | null {
  if (points.length === 0) return null;
  return (
    <ul class="points">
      {points.map((point) => (
        <li key={point}>{point}</li>
      ))}
    </ul>
  );
}

/** As an image, so that nothing in it can act on the page. */
export function ChartView({ chart }: { chart: Chart }): VNode {
  const source = useMemo(() => `data:image/svg+xml,${encodeURIComponent(chart.svg)}`, [chart.svg]);
  return <img class="chart" src={source} alt={chart.description} />;
}

interface HeadlineProps {
  page: Page;
  earlier?: KeyFigure[];
  /** What can be done with the result. */
  children?: ComponentChildren;
}

export function Headline({ page, earlier, children }: HeadlineProps): VNode {
  return (
    <Panel>
      <div>
        <h2 class="finding">{page.finding}</h2>
        <p class="muted">{page.title}</p>
      </div>
      <KeyFigures figures={page.key_figures} earlier={earlier} />
      {page.cards.map((card) => (
        <CardView key={card.heading} {...card} />
      ))}
      <Points points={page.worth_knowing} />
      {children && <div class="row">{children}</div>}
    </Panel>
  );
}

interface DetailsProps {
  outline: Outline;
  /** More notes on the reading. */
  children?: ComponentChildren;
}

export function Details({ outline, children }: DetailsProps): VNode {
  const { page, charts, assumptions, not_modelled } = outline;
  const cards = page.blocks.filter(({ kind }) => kind === "card");
  const rest = page.blocks.filter(({ kind }) => kind !== "card");
  return (
    <>
      {cards.length > 0 && (
        <Panel>
          <Blocks blocks={cards} />
        </Panel>
      )}
      {charts.map((chart) => (
        <ChartView key={chart.name} chart={chart} />
      ))}
      {rest.length > 0 && (
        <Panel title="In detail">
          <Blocks blocks={rest} />
        </Panel>
      )}
      {(assumptions.length > 0 || not_modelled) && (
        <Panel>
          <Folded title="What this rests on">
            {assumptions.map((topic) => (
              <div key={topic.heading}>
                <h3>{topic.heading}</h3>
                <Points points={topic.lines} />
              </div>
            ))}
            <p>{not_modelled}</p>
          </Folded>
        </Panel>
      )}
      {(page.notes.length > 0 || children) && (
        <Panel title="Notes on the reading">
          {children}
          <Blocks blocks={page.notes} />
        </Panel>
      )}
    </>
  );
}
