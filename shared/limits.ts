const KIB = 1024;
const MIB = 1024 * KIB;

/** Every stated limit. `docs/limits.md` explains them. */
export const LIMITS = {
  messageBytes: 32 * MIB,
  sourceCharacters: 10 * MIB,
  headerCharacters: 2 * MIB,
  edits: 100,
  pages: 2000,
  listItems: 10_000,
  pdfBytes: 100 * MIB,
  base64Bytes: 5_000_000,
  chunkBytes: 96 * KIB,
  minPaperMm: 20,
  maxPaperMm: 5000,
  minContentMm: 10,
  minScale: 0.1,
  maxScale: 2,
  assets: 200,
  assetBytes: 20 * MIB,
  documentAssetBytes: 60 * MIB,
  assetMs: 8000,
  documentAssetMs: 20_000,
  scriptMs: 10_000,
  renderMs: 45_000,
  queuedRenders: 64,
  readCharacters: 20_000,
  searchMatches: 30,
  pageImages: 6,
  linkMs: 24 * 60 * 60 * 1000,
} as const;
