import type { Tool } from "../tool.ts";

export const RESOURCE_TOOLS: Tool[] = [];
