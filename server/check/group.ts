import { intersection, roundBox } from "../../shared/boxes.ts";
import { FINDING_KINDS, type Finding, SEVERITIES } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import { type Fault, sheetOf } from "./evidence.ts";

const MAX_PER_KIND = 3;
const MAX_FINDINGS = 12;
const MAX_PAGES_LISTED = 8;
const MIN_BOX_POINTS = 4;

function worstFirst(a: Fault, b: Fault): number {
  const bySeverity = SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
  return bySeverity || FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind) || a.page - b.page;
}

/** Text that is cut off may lie beyond the sheet. Its box is moved to where it can be outlined. */
function onSheet({ box }: Fault, size: Size): Finding["box"] {
  const x = Math.max(0, Math.min(box.x, size.width - MIN_BOX_POINTS));
  const y = Math.max(0, Math.min(box.y, size.height - MIN_BOX_POINTS));
  const moved = { x, y, width: Math.max(box.width, MIN_BOX_POINTS), height: Math.max(box.height, MIN_BOX_POINTS) };
  const { width, height } = intersection(moved, sheetOf(size));
  return roundBox({ x, y, width: width - 0.1, height: height - 0.1 });
}

type Group = [Fault, ...Fault[]];

/** Faults of one kind, in at most so many groups. The last group takes those for which there is no room. */
function groupsOf(faults: Fault[], limit: number): Group[] {
  const groups = new Map<string, Group>();
  for (const fault of faults) {
    const name = `${fault.severity} ${fault.group}`;
    const group = groups.get(name) ?? (groups.size < limit ? undefined : [...groups.values()].at(-1));
    if (group) group.push(fault);
    else groups.set(name, [fault]);
  }
  return [...groups.values()];
}

function toFinding(group: Group, pageSizes: Size[]): Finding {
  const [first] = group;
  const { kind, severity, page, message, fix, adjustment } = first;
  const pages = [...new Set(group.map((fault) => fault.page))].sort((a, b) => a - b).slice(0, MAX_PAGES_LISTED);
  return {
    kind,
    severity,
    page,
    box: onSheet(first, pageSizes[page - 1] ?? first.box),
    message,
    fix,
    ...(group.length > 1 && { count: group.length, pages }),
    ...(adjustment && { adjustment }),
  };
}

/** A short list, worst first, in which every kind that was found appears and every repeat is counted. */
export function groupFaults(faults: Fault[], pageSizes: Size[]): Finding[] {
  const kinds = new Set(faults.map(({ kind }) => kind));
  const perKind = Math.max(1, Math.min(MAX_PER_KIND, Math.floor(MAX_FINDINGS / kinds.size)));
  const sorted = faults.toSorted(worstFirst);
  const ofKind = (kind: Fault["kind"]): Fault[] => sorted.filter((fault) => fault.kind === kind);
  return [...kinds]
    .flatMap((kind) => groupsOf(ofKind(kind), perKind))
    .sort(([a], [b]) => worstFirst(a, b))
    .map((group) => toFinding(group, pageSizes));
}
