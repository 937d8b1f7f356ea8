// The example restaurants and files. All are invented.

import bistro from "../../../scenarios/bistro.toml?raw";
import book from "../../../scenarios/book.csv?raw";
import chain from "../../../scenarios/chain.toml?raw";
import friday from "../../../scenarios/friday.toml?raw";
import lateBar from "../../../scenarios/late-bar.toml?raw";
import january from "../../../scenarios/orders-2025-01.csv?raw";
import february from "../../../scenarios/orders-2025-02.csv?raw";
import march from "../../../scenarios/orders-2025-03.csv?raw";
import ramen from "../../../scenarios/ramen.toml?raw";
import week from "../../../scenarios/week.toml?raw";
import type { UserFile } from "../engine/protocol";
import { textFile } from "./files";

export interface Example {
  title: string;
  about: string;
  toml: string;
}

export const FIRST_EXAMPLE = friday;
/** The restaurant that the example book is for. */
export const BOOKED_EXAMPLE = bistro;

export const EXAMPLES: Example[] = [
  { title: "Friday dinner", about: "No bookings, and a rush at half past seven", toml: friday },
  { title: "Small bistro", about: "Forty seats, mostly booked", toml: bistro },
  { title: "A whole week", about: "Four shifts, a patio, a bar and a kitchen", toml: week },
  { title: "Large chain", about: "240 seats and a waiting list", toml: chain },
  { title: "Late bar", about: "Open past midnight", toml: lateBar },
  { title: "Ramen counter", about: "Strangers sit side by side", toml: ramen },
];

export function exampleExports(): UserFile[] {
  return [january, february, march].map((text, month) =>
    textFile(`invented-orders-2025-0${month + 1}.csv`, text),
  );
}

export function exampleBook(): UserFile {
  return textFile("invented-book.csv", book);
}
