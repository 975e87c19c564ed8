import type { Tool } from "../tool.ts";

export const HISTORY_TOOLS: Tool[] = [];
