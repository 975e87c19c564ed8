import type { PDFDict, PDFRef } from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import { passwordError } from "../../pdf/source.ts";
import { aesDecrypt, aesEncrypt, digest, rc4 } from "./ciphers.ts";
import { dictAt, dictsAt, listAt, nameAt, numberAt, rawAt } from "./objects.ts";
import { encryptsMetadata, keyFor } from "./passwords.ts";

/** A signature's value is the one string that is never encrypted. */
export function isSignatureValue(dict: PDFDict | undefined): boolean {
  return rawAt(dict, "ByteRange") !== undefined && rawAt(dict, "Contents") !== undefined;
}

/** A file's encryption, opened. Writing with the same lock keeps both passwords, though only one is known. */
export class Lock {
  readonly dict: PDFDict;
  readonly isOwner: boolean;
  /** The password that was given, if it is the owner's and not also the user's. */
  readonly ownerPassword: string | undefined;
  readonly needsPassword: boolean;
  readonly #key: Buffer;

  constructor(dict: PDFDict, id: Buffer, password = "") {
    if (nameAt(dict, "Filter") !== "Standard") {
      throw invalid("The PDF is encrypted with a certificate or a plug-in. Save a copy with a password, or with none.");
    }
    const asAnyone = keyFor(dict, id, "", "user");
    const asUser = password ? keyFor(dict, id, password, "user") : asAnyone;
    const asOwner = keyFor(dict, id, password, "owner");
    const key = asOwner ?? asUser ?? asAnyone;
    if (!key) throw passwordError(password);
    this.dict = dict;
    this.isOwner = asOwner !== undefined;
    this.ownerPassword = asOwner && !asUser ? password : undefined;
    this.needsPassword = !asAnyone;
    this.#key = key;
  }

  /** The permission flags, with those that revision 2 lacks set as it implies them. */
  get flags(): number {
    const flags = (numberAt(this.dict, "P") ?? 0) | 0;
    if ((numberAt(this.dict, "R") ?? 0) >= 3) return flags;
    return (flags & ~0xf00) | ((flags & 0x20) << 3) | ((flags & 0x10) << 5) | ((flags & 8) << 7) | ((flags & 4) << 9);
  }

  #methodFor(stream: PDFDict | undefined): string {
    if ((numberAt(this.dict, "V") ?? 0) < 4) return "V2";
    const type = nameAt(stream, "Type");
    if (type === "Metadata" && !encryptsMetadata(this.dict)) return "None";
    const usual = (type === "EmbeddedFile" && nameAt(this.dict, "EFF")) || nameAt(this.dict, stream ? "StmF" : "StrF");
    const hasOwn = `${listAt(stream, "Filter")[0]}` === "/Crypt";
    const filter = hasOwn ? nameAt(dictsAt(stream, "DecodeParms")[0], "Name") : usual;
    return nameAt(dictAt(dictAt(this.dict, "CF"), filter ?? "Identity"), "CFM") ?? "None";
  }

  /** Turns one of an object's strings or, given its dictionary, its stream. */
  turn(direction: "encrypt" | "decrypt", ref: PDFRef, data: Uint8Array, stream?: PDFDict): Uint8Array {
    const method = this.#methodFor(stream);
    if (method === "None") return data;
    const aes = direction === "encrypt" ? aesEncrypt : aesDecrypt;
    if (method === "AESV3") return aes(this.#key, data);
    const { objectNumber: number, generationNumber: generation } = ref;
    const suffix = Buffer.from([number, number >> 8, number >> 16, generation, generation >> 8]);
    if (method === "AESV2") return aes(digest("md5", this.#key, suffix, Buffer.from("sAlT")), data);
    return rc4(digest("md5", this.#key, suffix).subarray(0, this.#key.length + 5), data);
  }
}
