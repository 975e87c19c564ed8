// Which of a PDF's attachments are taken for its invoice.

export interface Attachment {
  name: string;
  /** Empty if the PDF does not hold it. */
  bytes: Uint8Array;
}

export interface Carried {
  /** The likeliest first. */
  attachments: Attachment[];
  /** The metadata says that it is an e-invoice. Only looked up where the list of attachments has none. */
  isClaimed: boolean;
}

export const MOST_XML_FILES = 10;

/** The namespaces of the XMP properties that make the claim. Order-X has a similar one, without "invoice". */
export const CLAIM = /urn:(?:factur-x|zugferd|ferd):pdfa:\w+:invoice/i;

const STANDARD_NAME = /(?:^|[\\/])(?:factur-x|zugferd-invoice|xrechnung)\.xml$/i;
const ROOT = /<(?:[^\s<>:]{1,100}:)?CrossIndustry(?:Invoice|Document)[\s>]/;
/** Samples open with a licence of several pages. */
const ROOT_REACH = 64 * 1024;

/** The XML files, those with a name from the standards first, and of these the newest. */
export function xmlFirst<File extends { name: string }>(files: File[]): File[] {
  const rank = ({ name }: File): number => (STANDARD_NAME.test(name) ? Number(/zugferd/i.test(name)) : 2);
  return files.filter(({ name }) => /\.xml$/i.test(name)).sort((a, b) => rank(a) - rank(b));
}

function looksLikeInvoice({ bytes }: Attachment): boolean {
  // Without its zero bytes, UTF-16 markup reads as ASCII.
  return ROOT.test(Buffer.from(bytes.subarray(0, ROOT_REACH)).toString("latin1").replaceAll("\0", ""));
}

export function invoicesAmong(files: Attachment[]): Attachment[] {
  return files.filter((file) => STANDARD_NAME.test(file.name) || looksLikeInvoice(file));
}
