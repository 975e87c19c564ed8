import type { Tool } from "../tool.ts";

export const EDITING_TOOLS: Tool[] = [];
