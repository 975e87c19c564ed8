// Imported first. Zod tries eval when the SDK builds its schemas, which a host reports as a policy violation.
import { config } from "zod";

config({ jitless: true });
