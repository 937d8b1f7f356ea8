import type { VNode } from "preact";

import type { TextTable } from "../generated/types";

/** A column whose cells all begin like figures, perhaps after a currency, is set to the right. */
function isNumeric(rows: string[][], column: number): boolean {
  const isFigure = (cell = ""): boolean => /^(over |[+-]?(\p{Sc}|[A-Z]{3} )?\d|$)/u.test(cell);
  return column > 0 && rows.every((row) => isFigure(row[column]));
}

export function Table({ caption, header, rows }: TextTable): VNode {
  const classes = header.map((_, column) => (isNumeric(rows, column) ? "figure" : undefined));
  return (
    <div class="scroller" tabIndex={0} role="group" aria-label={caption}>
      <table>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {header.map((name, column) =>
              name ? (
                <th key={column} class={classes[column]}>
                  {name}
                </th>
              ) : (
                <td key={column} />
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, position) => (
            <tr key={position}>
              {classes.map((kind, column) => (
                <td key={column} class={kind}>
                  {row[column]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
