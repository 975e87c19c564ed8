import { type Caller, DEFAULT_WORKSPACE } from "../documents/services.ts";

/** Whoever runs the command. */
export const LOCAL_CALLER: Caller = {
  workspace: DEFAULT_WORKSPACE,
  showsViews: false,
  signal: new AbortController().signal,
};
