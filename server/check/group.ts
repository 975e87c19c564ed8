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

/** A short list, worst first, in which every kind that was found appears and every repeat is counted. */
export function groupFaults(faults: Fault[], pageSizes: Size[]): Finding[] {
  const kinds = new Set(faults.map(({ kind }) => kind));
  const perKind = Math.max(1, Math.min(MAX_PER_KIND, Math.floor(MAX_FINDINGS / kinds.size)));
  const sorted = faults.toSorted(worstFirst);
  const groups = [...kinds].flatMap((kind) => {
    const named = new Map<string, Fault[]>();
    for (const fault of sorted.filter((candidate) => candidate.kind === kind)) {
      const name = `${fault.severity} ${fault.group}`;
      const key = named.has(name) || named.size < perKind ? name : ([...named.keys()].at(-1) ?? name);
      if (!named.get(key)?.push(fault)) named.set(key, [fault]);
    }
    return [...named.values()] as [Fault, ...Fault[]][];
  });
  return groups
    .sort(([a], [b]) => worstFirst(a, b))
    .map((group) => {
      const [first] = group;
      const { kind, severity, page, message, fix, adjustment } = first;
      const pages = [...new Set(group.map((fault) => fault.page))].sort((a, b) => a - b).slice(0, MAX_PAGES_LISTED);
      const box = onSheet(first, pageSizes[page - 1] ?? first.box);
      return {
        kind,
        severity,
        page,
        box,
        message,
        fix,
        ...(group.length > 1 && { count: group.length, pages }),
        ...(adjustment && { adjustment }),
      };
    });
}
