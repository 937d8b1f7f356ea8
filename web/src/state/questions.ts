// What was last asked of a restaurant. The same question gives the same answer, so a reload asks it again.
import * as v from "valibot";

import { NumberOrNull, Texts } from "./files";
import { impersonalScenario, type StandIns, storedId } from "./impersonal";

export const QuestionsSchema = v.object({
  night: v.object({
    shift: v.string(),
    mood: v.picklist(["easy", "typical", "bad"]),
    another: v.number(),
  }),
  /** The last request of each search, as JSON. */
  searches: v.record(v.string(), v.string()),
  limits: v.object({ wait: NumberOrNull, unserved: NumberOrNull }),
  busier: v.number(),
  mix: v.object({
    /** Null for the usual ones. */
    sizes: v.nullable(v.array(v.number())),
    /** Null for the booths. */
    keep: v.nullable(Texts),
    join: NumberOrNull,
    max_changes: NumberOrNull,
  }),
  /** The owner's answers for a plan from exports, and what tells those exports from others. */
  plan: v.nullable(
    v.object({
      about: v.string(),
      answers: v.array(
        v.object({
          question: v.string(),
          label: v.string(),
          option: v.string(),
          value: v.unknown(),
        }),
      ),
    }),
  ),
});

export type Questions = v.InferOutput<typeof QuestionsSchema>;

export const NO_QUESTIONS: Questions = {
  night: { shift: "", mood: "typical", another: 0 },
  searches: {},
  limits: { wait: 20, unserved: 10 },
  busier: 20,
  mix: { sizes: null, keep: null, join: null, max_changes: null },
  plan: null,
};

/** A plan from exports is left out, as the exports are. */
export function impersonalQuestions(
  { night, searches, limits, busier, mix }: Questions,
  standIns: StandIns,
): Partial<Questions> {
  const stored = (key: string, value: unknown): unknown => {
    if (key === "text" && typeof value === "string") return impersonalScenario(value, standIns);
    return key === "keep" && Array.isArray(value)
      ? value.map((id: string) => storedId(id, standIns))
      : value;
  };
  const plain = Object.entries(searches).map(
    ([name, request]) => [name, JSON.stringify(JSON.parse(request), stored)] as const,
  );
  const keep = mix.keep?.map((id) => storedId(id, standIns)) ?? null;
  return { night, limits, busier, searches: Object.fromEntries(plain), mix: { ...mix, keep } };
}
