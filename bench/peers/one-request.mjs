import { get } from "node:http";
import "./libraries.mjs";

get(new URL(process.argv[2]).origin, { agent: false }, (response) => response.resume());
