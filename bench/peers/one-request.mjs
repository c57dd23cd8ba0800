import { setFlagsFromString } from "node:v8";
import request from "undici/lib/api/api-request.js";
import Pool from "undici/lib/dispatcher/pool.js";
import "./libraries.mjs";

setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
const pool = new Pool(new URL(process.argv[2]).origin);
await (await request.call(pool, { method: "GET", path: "/" })).body.text();
await pool.destroy();
