// The ciphers of ISO 32000-2, 7.6. pdf-lib's are not exported, and take seconds where Node's take milliseconds.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";

const BLOCK = 16;

export function digest(algorithm: string, ...parts: Uint8Array[]): Buffer {
  return createHash(algorithm).update(Buffer.concat(parts)).digest();
}

/** OpenSSL 3 no longer offers it. */
export function rc4(key: Uint8Array, data: Uint8Array): Buffer {
  const state = new Uint8Array(256).map((_, index) => index);
  const swap = (a: number, b: number): number => {
    const [first, second] = [state[a] as number, state[b] as number];
    state[a] = second;
    state[b] = first;
    return (first + second) & 255;
  };
  for (let a = 0, b = 0; a < 256; a++) {
    b = (b + (state[a] as number) + (key[a % key.length] as number)) & 255;
    swap(a, b);
  }
  const result = Buffer.alloc(data.length);
  for (let index = 0, b = 0; index < data.length; index++) {
    const a = (index + 1) & 255;
    b = (b + (state[a] as number)) & 255;
    result[index] = (data[index] as number) ^ (state[swap(a, b)] as number);
  }
  return result;
}

/** AES-CBC over whole blocks. */
export function aesBlocks(
  encrypts: boolean,
  key: Buffer,
  data: Uint8Array,
  iv: Uint8Array = Buffer.alloc(BLOCK),
): Buffer {
  const name = `aes-${key.length * 8}-cbc`;
  const cipher = encrypts ? createCipheriv(name, key, iv) : createDecipheriv(name, key, iv);
  return cipher.setAutoPadding(false).update(data);
}

export function aesEncrypt(key: Buffer, data: Uint8Array): Buffer {
  const iv = randomBytes(BLOCK);
  const cipher = createCipheriv(`aes-${key.length * 8}-cbc`, key, iv);
  return Buffer.concat([iv, cipher.update(data), cipher.final()]);
}

/** Like readers, this puts up with wrong padding. */
export function aesDecrypt(key: Buffer, data: Uint8Array): Buffer {
  if (data.length < 2 * BLOCK) return Buffer.alloc(0);
  const plain = aesBlocks(false, key, data.subarray(BLOCK), data.subarray(0, BLOCK));
  const padding = plain.at(-1) ?? 0;
  return padding <= BLOCK ? plain.subarray(0, plain.length - padding) : plain;
}

/** Algorithm 2.B, which revision 5 stops after its first step. */
export function passwordHash(revision: number, password: Buffer, salt: Buffer, user: Buffer = Buffer.alloc(0)): Buffer {
  let hash = digest("sha256", password, salt, user);
  for (let round = 1, isDone = revision < 6; !isDone; round++) {
    const repeated = Buffer.concat(Array(64).fill(Buffer.concat([password, hash, user])));
    const mixed = aesBlocks(true, hash.subarray(0, 16), repeated, hash.subarray(16, 32));
    const choice = mixed.subarray(0, 16).reduce((sum, byte) => sum + byte, 0) % 3;
    hash = digest(`sha${256 + 128 * choice}`, mixed);
    isDone = round >= 64 && (mixed.at(-1) ?? 0) <= round - 32;
  }
  return hash.subarray(0, 32);
}
