import { relative } from "node:path";
import { checkManifest } from "../../manifest/load.js";
import { formatValidationErrors } from "../../manifest/validate.js";
import { counted } from "../../result/counted.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";

export const command: Command = async (operands, { json }) => {
  const checked = (operands.length > 0 ? operands : [undefined]).map((given) => checkManifest(given));
  const valid = checked.every((each) => each.valid);
  if (json) {
    const [errors, warnings] = [checked.flatMap((each) => each.errors), checked.flatMap((each) => each.warnings)];
    printJson({ valid, errors, warnings });
  } else {
    for (const { errors, warnings, source, loaded } of checked) {
      if (errors.length > 0) process.stderr.write(`${formatValidationErrors(errors, { source })}\n\n`);
      if (warnings.length > 0) {
        process.stderr.write(`${formatValidationErrors(warnings, { source, severity: "warning" })}\n\n`);
      }
      const name = loaded ? relative(".", loaded.file) : errors[0]?.file;
      const counts = Object.entries({ error: errors, warning: warnings })
        .flatMap(([noun, { length }]) => (length > 0 ? [counted(length, noun)] : []))
        .join(", ");
      process.stdout.write(`${name} is ${loaded ? "valid" : "not valid"}${counts && `: ${counts}`}\n`);
    }
  }
  return valid ? EXIT.pass : EXIT.usage;
};
