// Small helpers for the page's own sentences.

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function asSentence(text: string): string {
  return capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}

export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, one: string, several = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : several}`;
}

/** Without the noise that binary fractions leave, as in 7.000000000000001. */
export function tidy(figure: number): number {
  return Number(figure.toPrecision(12));
}

/**
 * What was typed, as a number if it plainly is one. Anything else stays text, for the library to
 * refuse in its own words. That includes 1,000, which is one in some countries.
 */
export function numberOrText(typed: string): number | string {
  const isPlain = /^-?(\d+\.?\d*|\.\d+|\d+,\d{1,2})$/.test(typed);
  return isPlain ? Number(typed.replace(",", ".")) : typed;
}

/** The items of a list that was typed with commas. */
export function listOf(typed: string): string[] {
  return typed
    .split(",")
    .map((item) => item.trim())
    .filter((item) => item !== "");
}

export function distinct<T>(items: T[]): T[] {
  return [...new Set(items)];
}

/** `items` with `item` in it, or not. */
export function toggled<T>(items: T[], item: T, isIn: boolean): T[] {
  const others = items.filter((other) => other !== item);
  return isIn ? [...others, item] : others;
}
