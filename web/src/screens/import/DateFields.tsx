// The first and the last date of the exports that count, for the review and the model alike.

import type { VNode } from "preact";

import type { Overview } from "../../generated/types";
import { exported, updateExports } from "../../state/exports";
import { Field } from "../../ui/Field";

export function DateFields({ overview }: { overview: Overview | undefined }): VNode {
  const { services } = exported.value;
  const bound = (key: "since" | "until") => (typed: string | null) =>
    updateExports({ services: { ...services, [key]: typed || null } });
  return (
    <>
      <Field
        label="First date"
        placeholder={overview?.dates[0]?.name}
        value={services.since ?? ""}
        onCommit={bound("since")}
      />
      <Field
        label="Last date"
        placeholder={overview?.dates.at(-1)?.name}
        value={services.until ?? ""}
        onCommit={bound("until")}
      />
    </>
  );
}
