import { UsageError } from "../../errors.js";
import { jsonSchema } from "../../manifest/json-schema.js";
import { suggest } from "../../manifest/nearest.js";
import { SCHEMA_NAMES } from "../../manifest/schema/url.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";

export const command: Command = async ([given]) => {
  const name = SCHEMA_NAMES.find((known) => known === given);
  if (given !== undefined && !name)
    throw new UsageError(`there is no schema "${given}"${suggest(given, SCHEMA_NAMES)}`);
  printJson(name ? jsonSchema(name) : Object.fromEntries(SCHEMA_NAMES.map((each) => [each, jsonSchema(each)])));
  return EXIT.pass;
};
