import { destination, pino } from "pino";

/** To stderr, because stdout carries MCP. Documents' content and links never go here. */
export const log = pino({ base: null, level: process.env.GALLEY_LOG ?? "warn" }, destination({ dest: 2, sync: true }));
