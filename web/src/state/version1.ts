// Work that version 1 saved: all restaurants under one key, with one set of exports and one book.

import { signal } from "@preact/signals";
import * as v from "valibot";

import { changedScenario } from "../engine/scenarios";
import type { UserFile } from "../engine/protocol";
import { EveningSchema, ExportsSchema, NO_EVENING, NO_EXPORTS } from "./belongings";
import { TextOrNull, textFile } from "./files";
import { cardOf, type Holding } from "./holding";
import { impersonalScenario, standInsFor } from "./impersonal";
import { FIRST_PROJECT, type Project, ProjectSchema } from "./project";
import { settings, SettingsSchema } from "./restaurant";
import { IS_STORE_PUBLIC, largePlace, Saved, smallPlace, troubles } from "./saved";
import { holdingOf } from "./shelf";

const OldProjectSchema = v.object({
  ...v.omit(ProjectSchema, ["standIns"]).entries,
  /** The verdict of a fit that did not agree with its history. */
  doubt: TextOrNull,
});
type OldProject = v.InferOutput<typeof OldProjectSchema>;

const WorkSchema = v.object({
  project: OldProjectSchema,
  shelf: v.array(v.object({ name: v.string(), project: OldProjectSchema, at: v.number() })),
  ...SettingsSchema.entries,
});

const FIRST_VISIT: v.InferOutput<typeof WorkSchema> = {
  project: { ...FIRST_PROJECT, doubt: null },
  shelf: [],
  ...settings.value,
};

const inSmall = { place: smallPlace, version: 1 };
const inLarge = { place: largePlace, version: 1 };
const work = new Saved({ ...inSmall, key: "restaurant", schema: WorkSchema, fresh: FIRST_VISIT });
const exported = new Saved({
  ...inLarge,
  key: "exports",
  schema: ExportsSchema,
  fresh: NO_EXPORTS,
});
const evening = new Saved({ ...inLarge, key: "tonight", schema: EveningSchema, fresh: NO_EVENING });
const OLD_PARTS = [work, exported, evening];

/** What it has become, and has yet to be saved as. */
const heirs: Pick<Saved<unknown>, "exists" | "save" | "isSound">[] = [];

/** Whether it is still where other pages can read it. */
export const isOldWorkExposed = signal(false);

function withDoubt(toml: string, doubt: string | null): string {
  if (doubt === null) return toml;
  return changedScenario(toml, [{ kind: "value", path: ["doubts"], value: [doubt] }]).toml;
}

function projectOf({ scenario, today, draft, origin, doubt }: OldProject): Project {
  return {
    scenario: withDoubt(scenario, doubt),
    today: withDoubt(today, doubt),
    draft,
    origin,
    standIns: standInsFor([scenario, today]),
  };
}

/** The same work gets the same id, so that it is not doubled if it is opened again. */
function idOf(content: unknown): string {
  const lengthOfBytes = (_key: string, value: unknown): unknown =>
    value instanceof Uint8Array ? value.length : value;
  let sum = 0;
  for (const letter of JSON.stringify(content, lengthOfBytes)) {
    sum = (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0;
  }
  return `old-${sum}`;
}

function mayBePersonal(): boolean {
  const projects = [work.value, ...work.value.shelf].map(({ project }) => projectOf(project));
  const isTrimmed = ({ scenario, today, standIns }: Project): boolean =>
    [scenario, today].some((toml) => impersonalScenario(toml, standIns) !== toml);
  return exported.exists.value || evening.exists.value || projects.some(isTrimmed);
}

/** What has been changed since it was first opened stays so. */
async function inherit<T>(heir: Saved<T>, value: T): Promise<void> {
  await heir.load();
  if (!heir.exists.value) heir.hold(value);
  heirs.push(heir);
}

/** Opens it whole, and gives the restaurant that was open unless that has been worked on since. */
export async function openOldWork(): Promise<Holding | undefined> {
  await Promise.all(OLD_PARTS.map((part) => part.load()));
  if (!OLD_PARTS.some((part) => part.exists.value)) return undefined;
  const { project, shelf, runs, seed } = work.value;
  await inherit(settings, { runs, seed });
  for (const shelved of shelf) {
    const card = { ...shelved, project: projectOf(shelved.project) };
    await inherit(holdingOf(idOf(shelved)).card, card);
  }
  const holding = holdingOf(idOf([project, exported.value, evening.value]));
  const isNew = !holding.card.exists.value;
  await inherit(holding.card, cardOf(projectOf(project)));
  await inherit(holding.exports, exported.value);
  await inherit(holding.evening, evening.value);
  if (IS_STORE_PUBLIC && mayBePersonal()) {
    const { books, roomFile } = evening.value;
    holding.evening.hold({ books, roomFile });
    isOldWorkExposed.value = true;
  } else {
    await retireOldWork();
  }
  return isNew ? holding : undefined;
}

/** It is erased only once all that may be stored of it has been. */
export async function retireOldWork(): Promise<void> {
  // A part that is read only later would no longer find its restaurant.
  if (OLD_PARTS.some(({ key }) => troubles.peek().get(key)?.kind === "unread")) return;
  await Promise.all(heirs.filter((heir) => heir.exists.value).map((heir) => heir.save()));
  if (!heirs.every((heir) => heir.isSound)) return;
  await Promise.all(OLD_PARTS.map((part) => part.forget()));
  isOldWorkExposed.value = false;
}

function filesOfProject(folder: string, { scenario, today, draft }: Project): UserFile[] {
  const files = [textFile(`${folder}/restaurant.toml`, scenario)];
  if (today !== scenario) files.push(textFile(`${folder}/today.toml`, today));
  if (draft !== null) files.push(textFile(`${folder}/not-applied.txt`, draft));
  return files;
}

/** Each file as it was given, and in `work.json` everything else. */
export function oldWorkAsFiles(): UserFile[] {
  const { project, shelf } = work.value;
  const { books, roomFile } = evening.value;
  const inFolder = (folder: string, { name, bytes }: UserFile): UserFile => ({
    name: `${folder}/${name.replace(/[/\\]/g, "-")}`,
    bytes,
  });
  const all = { restaurant: work.value, exports: exported.value, tonight: evening.value };
  const withoutBytes = (key: string, value: unknown): unknown =>
    key === "bytes" ? undefined : value;
  return [
    ...filesOfProject("open", projectOf(project)),
    ...shelf.flatMap((one, place) => filesOfProject(`shelf-${place + 1}`, projectOf(one.project))),
    ...exported.value.files.map((file) => inFolder("exports", file)),
    ...books.map(({ file }, place) => inFolder(`book-${place + 1}`, file)),
    ...(roomFile ? [inFolder("room", roomFile.file)] : []),
    textFile("work.json", JSON.stringify(all, withoutBytes, 2)),
  ];
}
