import type { Tool } from "../tool.ts";

export const OPENING_TOOLS: Tool[] = [];
