/** About `length` characters from `offset`, not ending inside one. `next` is where the text goes on, if it does. */
export function textWindow(text: string, offset: number, length: number): { part: string; next: number | undefined } {
  const end = offset + length + (text.slice(offset, offset + length).isWellFormed() ? 0 : 1);
  return { part: text.slice(offset, end).toWellFormed(), next: end < text.length ? end : undefined };
}
