import type { VNode } from "preact";

import { edit, restaurant } from "../../state/restaurant";
import { Field } from "../../ui/Field";
import { listOf } from "../../ui/words";
import { listAt, type Path, shiftPosition, valueAt, valueChange } from "./scope";
import { asText, Words } from "./settings";

const LABEL = "Out of use";
const HINT = "Tables or sections, with commas.";

function pathOf(position: number): Path {
  return position < 0 ? ["closed"] : ["shifts", String(position), "closed"];
}

function closedBy(position: number): string {
  const closed = valueAt(restaurant.value.document, pathOf(position));
  return listAt(closed).map(asText).join(", ");
}

/** A shift's list adds to the week's, where its other values replace the week's. */
export function OutOfUse(): VNode {
  const { services } = restaurant.value;
  if (services.length === 1) {
    return <Words path={["closed"]} label={LABEL} otherwise="Nothing" hint={HINT} />;
  }
  const position = shiftPosition.value;
  const others =
    position < 0
      ? services.map(({ shift }, place) => ({ when: shift?.name ?? "", closed: closedBy(place) }))
      : [{ when: "every shift", closed: closedBy(-1) }];
  const besides = others.flatMap(({ when, closed }) => (closed ? `${closed} in ${when}` : []));
  return (
    <Field
      label={LABEL}
      placeholder={besides.length > 0 ? "Nothing more" : "Nothing"}
      hint={besides.length > 0 ? `${HINT} Besides: ${besides.join("; ")}.` : HINT}
      value={closedBy(position)}
      onCommit={(typed) => edit([valueChange(pathOf(position), typed ? listOf(typed) : null)])}
    />
  );
}
