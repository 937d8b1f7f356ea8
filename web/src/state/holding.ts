// One restaurant with all that belongs to it, each part under a key of its own.

import * as v from "valibot";

import { isSame } from "../engine/same";
import { described } from "../engine/scenarios";
import {
  type Evening,
  EveningSchema,
  type Exports,
  ExportsSchema,
  NO_EVENING,
  NO_EXPORTS,
} from "./belongings";
import {
  type Hosting,
  HostingSchema,
  impersonalHosting,
  NOT_HOSTING,
  withOwnGuests,
} from "./hosting";
import { impersonalScenario, mayStoreDraft, NO_STAND_INS, ownId, storedId } from "./impersonal";
import { FIRST_PROJECT, isUntouchedExample, type Project, ProjectSchema } from "./project";
import { impersonalQuestions, NO_QUESTIONS, type Questions, QuestionsSchema } from "./questions";
import { IS_STORE_PUBLIC, largePlace, Saved, smallPlace } from "./saved";

export const CARD_PREFIX = "restaurant:";

/** `at` is when it was last changed. */
const CardSchema = v.object({ name: v.string(), project: ProjectSchema, at: v.number() });
export type Card = v.InferOutput<typeof CardSchema>;

export function cardOf(project: Project): Card {
  return { name: described(project.scenario).name, project, at: Date.now() };
}

function impersonalCard(card: Card): Card {
  const { scenario, today, draft, origin, standIns } = card.project;
  const stored = impersonalScenario(scenario, standIns);
  const project = {
    scenario: stored,
    today: today === scenario ? stored : impersonalScenario(today, standIns),
    draft: draft !== null && mayStoreDraft(draft, scenario, standIns) ? draft : null,
    origin,
    standIns: NO_STAND_INS,
  };
  return { ...card, project };
}

/** Times, counts and the floor's own tables. Anything else that was typed is left blank. */
function impersonalEvening(evening: Evening, { today, standIns }: Project): Partial<Evening> {
  const floor = described(today).plan.tables.map(({ table }) => table.id);
  const onFloor = (ids: string[]): string[] =>
    ids.filter((id) => floor.includes(id)).map((id) => storedId(id, standIns));
  const room = evening.room.map(({ status, time, size, tables }) => ({
    status,
    time: /^\d\d?:\d\d( ?[ap]m)?$/i.test(time) ? time : "",
    size: /^\d{1,3}$/.test(size) ? size : "",
    tables: onFloor(tables.split(/\s*[+,]\s*/)).join("+"),
  }));
  return { shift: evening.shift, closed: onFloor(evening.closed), room };
}

/** A tab that still has the names reads what a tab with only their stand-ins has stored. */
function withOwnIds(stored: Partial<Evening>, { standIns }: Project): Partial<Evening> {
  const own = (ids: string[]): string[] => ids.map((id) => ownId(id, standIns));
  const { closed = [], room = [] } = stored;
  return {
    ...stored,
    closed: own(closed),
    room: room.map((party) => ({ ...party, tables: own(party.tables.split("+")).join("+") })),
  };
}

export class Holding {
  readonly card: Saved<Card>;
  readonly evening: Saved<Evening>;
  readonly exports: Saved<Exports>;
  readonly hosting: Saved<Hosting>;
  readonly questions: Saved<Questions>;

  constructor(readonly id: string) {
    this.card = new Saved({
      place: smallPlace,
      key: CARD_PREFIX + id,
      schema: CardSchema,
      fresh: { name: "", project: FIRST_PROJECT, at: 0 },
      impersonal: impersonalCard,
    });
    this.evening = new Saved<Evening>({
      place: largePlace,
      key: `tonight:${id}`,
      schema: v.partial(EveningSchema),
      fresh: NO_EVENING,
      impersonal: (evening) => impersonalEvening(evening, this.card.value.project),
      personal: (stored) => withOwnIds(stored, this.card.value.project),
    });
    this.exports = new Saved({
      place: largePlace,
      key: `exports:${id}`,
      schema: ExportsSchema,
      fresh: NO_EXPORTS,
    });
    this.questions = new Saved<Questions>({
      place: largePlace,
      key: `questions:${id}`,
      schema: v.partial(QuestionsSchema),
      fresh: NO_QUESTIONS,
      impersonal: (questions) => impersonalQuestions(questions, this.card.value.project.standIns),
    });
    this.hosting = new Saved<Hosting>({
      place: smallPlace,
      key: `stand:${id}`,
      schema: HostingSchema,
      fresh: NOT_HOSTING,
      impersonal: impersonalHosting,
      personal: (stored) => withOwnGuests(stored, this.hosting.value.live),
    });
  }

  get parts(): [Saved<Card>, Saved<Evening>, Saved<Exports>, Saved<Hosting>, Saved<Questions>] {
    return [this.card, this.evening, this.exports, this.hosting, this.questions];
  }

  /** Whether it holds nothing but an example. */
  get isNoLoss(): boolean {
    return (
      this.parts.every((part) => part.isSound) &&
      isUntouchedExample(this.card.value.project) &&
      this.exports.value.files.length === 0 &&
      isSame(this.hosting.value, NOT_HOSTING) &&
      isSame({ ...this.evening.value, shift: null }, NO_EVENING)
    );
  }

  /** Its belongings can be found only through its card. */
  keepCard(): void {
    if (!this.card.exists.peek()) this.card.update(cardOf(this.card.value.project));
  }

  /** What is stored of the evening goes by today's tables and their stand-ins. */
  changeProject(project: Project): void {
    const { today, standIns } = this.card.value.project;
    this.card.update(cardOf(project));
    const isEveningStale = project.today !== today || !isSame(project.standIns, standIns);
    if (IS_STORE_PUBLIC && isEveningStale && this.evening.exists.value) void this.evening.save();
  }

  /** Reads again what another tab has changed. */
  async follow(key: string): Promise<void> {
    const hadStandIns = !isSame(this.card.value.project.standIns, NO_STAND_INS);
    await this.parts.find((part) => part.key === key)?.load();
    // The tables have taken their stored names, so the evening must too.
    if (IS_STORE_PUBLIC && hadStandIns && key === this.card.key) await this.evening.load();
  }

  async load(): Promise<void> {
    await Promise.all(this.parts.map((part) => part.loadOnce()));
  }

  async forget(): Promise<void> {
    await Promise.all(this.parts.map((part) => part.forget()));
  }
}
