// Import this first. zod tries `eval` as soon as a schema is made, and a host's CSP reports each try.
import { config } from "zod";

config({ jitless: true });
