import type { VNode } from "preact";

import type { TextTable } from "../generated/types";

export function Table({ caption, header, rows, is_numeric }: TextTable): VNode {
  const classes = is_numeric.map((isNumeric) => (isNumeric ? "figure" : undefined));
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
