// What was last asked of a restaurant. The same question gives the same answer, so a reload asks it again.
import * as v from "valibot";

import { Texts } from "./files";

const NumberOrNull = v.nullable(v.number());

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

/** A fitted model's text, its tables and a plan from exports may all have names from a till. */
export function impersonalQuestions(
  { night, searches, limits, busier, mix }: Questions,
  isFitted: boolean,
): Partial<Questions> {
  const plain = Object.entries(searches).filter(
    ([, request]) => !isFitted && !request.includes("# Fitted from"),
  );
  return {
    night,
    limits,
    busier,
    searches: Object.fromEntries(plain),
    ...(isFitted ? {} : { mix }),
  };
}
