import { PDFArray, type PDFContext, PDFDict, PDFName, type PDFObject, PDFStream } from "@cantoo/pdf-lib";
import { isSignatureValue } from "./lock.ts";
import { asBuffer, isDangling, isString } from "./objects.ts";

export type Encrypt = (bytes: Uint8Array) => Uint8Array;

/** An object as it is written, without a stream's data or length. The object itself is left as it is. */
export function syntaxOf(context: PDFContext, object: PDFObject, encrypt?: Encrypt): string {
  if (object instanceof PDFArray)
    return `[${object
      .asArray()
      .map((item) => syntaxOf(context, item, encrypt))
      .join(" ")}]`;
  if (object instanceof PDFStream || object instanceof PDFDict) {
    const dict = object instanceof PDFStream ? object.dict : object;
    const spared = encrypt && isSignatureValue(dict) && PDFName.Contents;
    let text = "<<";
    for (const [key, value] of dict.entries()) {
      if (isDangling(context, value) || (dict !== object && key === PDFName.Length)) continue;
      text += `${key} ${syntaxOf(context, value, key === spared ? undefined : encrypt)}`;
    }
    return `${text}>>`;
  }
  if (encrypt && isString(object)) return `<${asBuffer(encrypt(object.asBytes())).toString("hex")}>`;
  return isDangling(context, object) ? "null" : object.toString();
}
