// From a password to a file's key, and back (ISO 32000-2, 7.6.4).
import { randomBytes } from "node:crypto";
import { PDFBool, type PDFContext, type PDFDict, PDFHexString, pdfDocEncodingDecode } from "@cantoo/pdf-lib";
import { aesBlocks, digest, passwordHash, rc4 } from "./ciphers.ts";
import { at, bytesAt, numberAt } from "./objects.ts";

const PADDING = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
const PDF_DOC_ENCODING = pdfDocEncodingDecode(new Uint8Array(256).map((_, index) => index));

export const MAX_PASSWORD_BYTES = 127;

export type Role = "user" | "owner";

/** The standard names one encoding for each revision, but writers have used them all. */
function spellingsOf(password: string): Buffer[] {
  const spellings = [...new Set([password, password.normalize("NFKC"), password.normalize("NFD")])].flatMap((text) =>
    /^[ -~]*$/.test(text)
      ? [Buffer.from(text)]
      : [Buffer.from(text), Buffer.from([...text].map((character) => PDF_DOC_ENCODING.indexOf(character)))],
  );
  return spellings.map((bytes) => bytes.subarray(0, MAX_PASSWORD_BYTES));
}

function flagBytes(flags: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeInt32LE(flags | 0);
  return bytes;
}

export function encryptsMetadata(dict: PDFDict): boolean {
  return (numberAt(dict, "V") ?? 0) < 4 || at(dict, "EncryptMetadata") !== PDFBool.False;
}

function modernKey(dict: PDFDict, revision: number, password: Buffer, role: Role): Buffer | undefined {
  const entry = role === "owner" ? "O" : "U";
  const record = bytesAt(dict, entry);
  const user = role === "owner" ? bytesAt(dict, "U").subarray(0, 48) : undefined;
  const hashWith = (salt: number): Buffer => passwordHash(revision, password, record.subarray(salt, salt + 8), user);
  if (!hashWith(32).equals(record.subarray(0, 32))) return undefined;
  return aesBlocks(false, hashWith(40), bytesAt(dict, `${entry}E`).subarray(0, 32));
}

function keyLengthOf(dict: PDFDict): number {
  const version = numberAt(dict, "V") ?? 0;
  if (version < 2) return 5;
  const length = version === 4 ? 128 : (numberAt(dict, "Length") ?? 40);
  return length < 40 ? length : length / 8;
}

function legacyKey(dict: PDFDict, revision: number, id: Buffer, password: Buffer, role: Role): Buffer | undefined {
  const length = keyLengthOf(dict);
  const stretched = (...parts: Buffer[]): Buffer => {
    let hash = digest("md5", ...parts).subarray(0, length);
    for (let round = 0; revision >= 3 && round < 50; round++) hash = digest("md5", hash).subarray(0, length);
    return hash;
  };
  // RC4 only adds a key stream, so the same rounds in any order also undo it.
  const scrambled = (key: Buffer, data: Buffer): Buffer => {
    const keys = Array.from({ length: revision >= 3 ? 20 : 1 }, (_, round) => key.map((byte) => byte ^ round));
    return keys.reduce<Buffer>((result, roundKey) => rc4(roundKey, result), data);
  };
  const owner = bytesAt(dict, "O").subarray(0, 32);
  const padded = Buffer.concat([password, PADDING], 32);
  const user = role === "owner" ? scrambled(stretched(padded), owner) : padded;
  const metadata = encryptsMetadata(dict) ? [] : [flagBytes(-1)];
  const key = stretched(user, owner, flagBytes(numberAt(dict, "P") ?? 0), id, ...metadata);
  const proof = scrambled(key, revision >= 3 ? digest("md5", PADDING, id) : PADDING);
  return proof.equals(bytesAt(dict, "U").subarray(0, proof.length)) ? key : undefined;
}

/** The file's key, if this is its password in that role. */
export function keyFor(dict: PDFDict, id: Buffer, password: string, role: Role): Buffer | undefined {
  const revision = numberAt(dict, "R") ?? 0;
  return spellingsOf(password)
    .map((bytes) =>
      revision >= 5 ? modernKey(dict, revision, bytes, role) : legacyKey(dict, revision, id, bytes, role),
    )
    .find((key) => key !== undefined);
}

/** An encryption dictionary for AES-256 under a new key. */
export function encryptionDictionary(context: PDFContext, passwords: Record<Role, string>, flags: number): PDFDict {
  const key = randomBytes(32);
  const recordsOf = (password: string, user?: Buffer): [Buffer, Buffer] => {
    const [checking, wrapping] = [randomBytes(8), randomBytes(8)];
    const hashWith = (salt: Buffer): Buffer => passwordHash(6, Buffer.from(password), salt, user);
    return [Buffer.concat([hashWith(checking), checking, wrapping]), aesBlocks(true, hashWith(wrapping), key)];
  };
  const [U, UE] = recordsOf(passwords.user);
  const [O, OE] = recordsOf(passwords.owner, U);
  const Perms = aesBlocks(
    true,
    key,
    Buffer.concat([flagBytes(flags), flagBytes(-1), Buffer.from("Tadb"), randomBytes(4)]),
  );
  const strings = Object.entries({ U, UE, O, OE, Perms }).map(([name, bytes]) => [name, PDFHexString.fromBytes(bytes)]);
  return context.obj({
    Filter: "Standard",
    V: 5,
    R: 6,
    Length: 256,
    P: flags | 0,
    CF: { StdCF: { AuthEvent: "DocOpen", CFM: "AESV3", Length: 32 } },
    StmF: "StdCF",
    StrF: "StdCF",
    ...(Object.fromEntries(strings) as Record<string, PDFHexString>),
  });
}
