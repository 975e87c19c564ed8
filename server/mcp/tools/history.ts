import {
  compareInput,
  compareOutput,
  historyInput,
  historyOutput,
  watchInput,
  watchOutput,
} from "../../../shared/tools/history.ts";
import { plural } from "../../../shared/wording.ts";
import { compareRevisions } from "../../compare/compare.ts";
import { readHistory } from "../../compare/history.ts";
import { watchDocument } from "../../compare/watch.ts";
import { defineTool, READS, type Tool } from "../tool.ts";

export const HISTORY_TOOLS: Tool[] = [
  defineTool({
    name: "read_history",
    title: "Read a document's history",
    description: "For the view: who changed what and when, a page of revisions at a time.",
    seenBy: ["app"],
    annotations: READS,
    input: historyInput,
    output: historyOutput,
    run: readHistory,
    text: ({ revisions }) => `${plural(revisions.length, "revision")}.`,
  }),
  defineTool({
    name: "compare_revisions",
    title: "Compare two revisions",
    description: "For the view: the words, marks and pages that differ between two revisions, and where they are.",
    seenBy: ["app"],
    annotations: READS,
    input: compareInput,
    output: compareOutput,
    run: compareRevisions,
    text: ({ differences }) => `${plural(differences.length, "difference")}.`,
  }),
  defineTool({
    name: "watch_document",
    title: "Wait for a new revision",
    description: "For the view: answers when the document has a newer revision, or when the wait is over.",
    seenBy: ["app"],
    annotations: READS,
    input: watchInput,
    output: watchOutput,
    run: watchDocument,
    text: ({ revision }) => `The latest revision is ${revision}.`,
  }),
];
