import type { Tool } from "../tool.ts";

export const SHARING_TOOLS: Tool[] = [];
