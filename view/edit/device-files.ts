// Files from the person's device, as the `file` of an operation.
import { invalid } from "../../shared/errors.ts";
import { UPLOAD_PART_BYTES } from "../../shared/tools/opening.ts";
import { toBase64 } from "../base64.ts";
import type { Host } from "../host/host.ts";
import { uploadInParts } from "../opening/upload.ts";
import { fitted } from "./geometry.ts";
import type { Picture } from "./tools.ts";

/** Some hosts refuse a message of 1 MB. */
const MAX_URL_LENGTH = 700_000;
const MAX_IMAGE_SIDE = 1600;

async function dataUrl(file: Blob, type: string): Promise<string> {
  return `data:${type};base64,${await toBase64(file)}`;
}

export function fileArgument(host: Host, pdf: File): Promise<string> {
  return pdf.size <= UPLOAD_PART_BYTES ? dataUrl(pdf, "application/pdf") : uploadInParts(host, pdf);
}

/** Redrawn, which also turns a photo upright and leaves its place and time behind. */
export async function pictureFrom(file: File): Promise<Picture> {
  const image = Object.assign(new Image(), { src: await dataUrl(file, file.type) });
  await image.decode().catch(() => {
    throw invalid("This browser cannot read it. Choose a PNG or JPEG file.");
  });
  const size = { width: image.naturalWidth, height: image.naturalHeight };
  for (let side = Math.min(MAX_IMAGE_SIDE, Math.max(size.width, size.height)); ; side *= 0.75) {
    const { width, height } = fitted(size, { width: side, height: side });
    const canvas = Object.assign(document.createElement("canvas"), {
      width: Math.ceil(width),
      height: Math.ceil(height),
    });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    // Any other kind may be see-through.
    const url = canvas.toDataURL(file.type === "image/jpeg" ? file.type : "image/png", 0.88);
    if (url.length <= MAX_URL_LENGTH) return { size, content: { file: url } };
  }
}
