// Four bytes in five characters, none of which needs escaping in a script element or in JSON.
// Base64 would make the view 46 kB larger.

const DIGITS = "()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~";

/** As in Ascii85, a last group of n bytes takes n + 1 characters. */
export function toBase85(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += 4) {
    let group = 0;
    for (let index = start; index < start + 4; index++) group = group * 256 + (bytes[index] ?? 0);
    for (let power = 4; power >= 0; power--) text += DIGITS[Math.floor(group / 85 ** power) % 85];
  }
  return text.slice(0, Math.ceil(bytes.length * 1.25));
}

export function fromBase85(text: string): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let value = 0; value < 85; value++) values[DIGITS.charCodeAt(value)] = value;
  const groups = Math.ceil(text.length / 5);
  const padded = text.padEnd(groups * 5, DIGITS.at(-1));
  const bytes = new DataView(new ArrayBuffer(groups * 4));
  for (let at = 0; at < groups; at++) {
    let group = 0;
    for (let index = at * 5; index < at * 5 + 5; index++) group = group * 85 + (values[padded.charCodeAt(index)] ?? 0);
    bytes.setUint32(at * 4, group);
  }
  return new Uint8Array(bytes.buffer, 0, Math.floor((text.length * 4) / 5));
}
