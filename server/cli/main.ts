#!/usr/bin/env node
// Each command is loaded when it is asked for, so that none pays for another's start-up.
import { Command, Option } from "commander";
import { VERSION } from "../package-files.ts";
import { fail } from "./fail.ts";
import { addKeyCommands } from "./key-commands.ts";
import { addStoreCommands } from "./store-commands.ts";

const program = new Command("galley").description("Render PDFs, and adjust them in the chat").version(VERSION);

program
  .command("stdio")
  .description("serve MCP over stdio")
  .option("--root [dir...]", "a folder that documents' relative URLs may load from")
  // A desktop bundle with no folders chosen passes the flag alone.
  .action(async ({ root }) => (await import("./stdio.ts")).stdio({ root: Array.isArray(root) ? root : [] }));

/** A flag that a container can also set: GALLEY_PUBLIC_URL stands for --public-url. */
function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`GALLEY_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

program
  .command("serve")
  .description("serve MCP at /mcp, links and the browser view")
  .addOption(setting("--port <n>", "0 takes any free port (default: 7455)"))
  .addOption(setting("--host <host>", "one beyond loopback needs --public-url (default: 127.0.0.1)"))
  .addOption(setting("--public-url <url>", "the address that callers use; with it, they must sign in"))
  .addOption(setting("--client-documents <on|off>", "off makes every client register (default: on)"))
  .addOption(setting("--issuer <url>", "an outside OAuth server to sign in at"))
  .addOption(setting("--audience <name>", "of the issuer's tokens (default: the MCP endpoint's URL)"))
  .addOption(setting("--workspace-claim <name>", "the claim that people who share a workspace have in common"))
  .option("--sample", "print the address of a sample document")
  .action(async (options) => (await import("./serve.ts")).serve(options));

program
  .command("render")
  .description("print an HTML or Markdown file, or a template, to a PDF")
  .argument("<source>", "a file, whose relative URLs load from its folder, or a template's id")
  .option("--data <file>", "JSON that fills the template")
  .option("-o, --output <file>", "default: the source's name with .pdf, in this folder")
  .option("--preset <paper>", "a4, letter, legal, a3 or a5, each also with -landscape; square")
  .option("--margins <length>", "on every side, such as 15mm")
  .option("--scale <n>", "from 0.1 to 2", Number)
  .option("--e-invoice <kind>", "factur-x, xrechnung or peppol; the last two also write XML beside the PDF")
  .option("--pdfa", "PDF/A-3b, for archives")
  .option("--accessible", "tagged PDF/UA-1")
  .option("--strict", "fail if a finding is an error; the PDF is still written")
  .action(async (source, options) => (await import("./render.ts")).renderFile(source, options));

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

program
  .command("batch")
  .description("make one document for each row or group of a CSV, XLSX or JSON file")
  .argument("<template>", "a template's id, such as invoice")
  .argument("<file>", "the rows")
  .option("-o, --output <dir>", "default: the file's name with -pdfs, in this folder")
  .option("--data <file>", "JSON that is common to all documents")
  .option("--column <header=field>", "the field that a column fills; none ignores it (repeatable)", repeated)
  .option("--group-by <column>", "rows that are equal in it make one document (repeatable)", repeated)
  .option("--filename <pattern>", 'such as "{number} {buyer.name}"')
  .option("--preset <paper>", "as for render")
  .option("--e-invoice <kind>", "as for render")
  .option("--pdfa", "as for render")
  .option("--accessible", "as for render")
  .option("--sheet <name>", "of a workbook")
  .option("--encoding <name>", "of a CSV file that is not UTF-8, such as windows-1252")
  .option("--decimal-separator <mark>", ". or , where a column does not show it")
  .option("--date-order <order>", "dmy, mdy or ymd, where a column does not show it")
  .option("--key <name>", "repeating it resumes the batch, or redoes what failed")
  .option("--dry-run", "name the bad rows; print and store nothing")
  .option("--finalize", "number and lock the documents; needs --key")
  .option("--merged", "also write one PDF of them all")
  .action(async (template, file, options) => (await import("./batch.ts")).batchFile(template, file, options));

addKeyCommands(program);
addStoreCommands(program);

program
  .command("setup")
  .description("find or install the browser, and say what will be used")
  .action(async () => (await import("./setup.ts")).setup());

await program.parseAsync(process.argv).catch(fail);
