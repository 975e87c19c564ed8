// The bits of a field's /Ff and an annotation's /F (ISO 32000, 12.7.4 and 12.5.3).
export const FIELD = {
  readOnly: 1 << 0,
  required: 1 << 1,
  multiline: 1 << 12,
  password: 1 << 13,
  radio: 1 << 15,
  pushButton: 1 << 16,
  combo: 1 << 17,
  editable: 1 << 18,
  multiple: 1 << 21,
  comb: 1 << 24,
} as const;

export const ANNOTATION = { hidden: 1 << 1, noRotate: 1 << 4, noView: 1 << 5 } as const;

export function isShown(annotationFlags: number): boolean {
  return (annotationFlags & (ANNOTATION.hidden | ANNOTATION.noView)) === 0;
}
