import { openAsBlob, statSync } from "node:fs";
import { basename, extname, resolve } from "node:path";
import { Failure } from "../../../errors.js";
import { writeJson } from "../../../manifest/long-number.js";
import { renderBody, renderEach, renderText, renderValue, type Scope } from "../../../manifest/template.js";
import { parseJson } from "../../reply.js";
import type { HttpInvoke } from "./declaration.js";

export interface Body {
  content: string | Buffer | Blob;
  type: string;
}

const JSON_TYPE = "application/json";
const FORM_TYPE = "application/x-www-form-urlencoded";
const FILE_TYPES: Record<string, string> = {
  ".json": JSON_TYPE,
  ".xml": "application/xml",
  ".txt": "text/plain",
  ".csv": "text/csv",
  ".html": "text/html",
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
};

/** The body of a request, with the content type that it has unless `givenType` says otherwise. */
export async function bodyOf(
  invoke: HttpInvoke,
  scope: Scope,
  workdir: string,
  givenType: string | undefined,
): Promise<Body | undefined> {
  const { body, bodyFile, form, multipart } = invoke;
  if (typeof body === "string") {
    const isForm = givenType?.startsWith(FORM_TYPE);
    const content = isForm ? renderText(body, scope, encodeURIComponent) : renderBody(body, scope);
    const isJson = /^\s*[[{]/.test(content) && parseJson(content).isJson;
    return { content, type: givenType ?? (isJson ? JSON_TYPE : "text/plain; charset=utf-8") };
  }
  if (body !== undefined) return { content: writeJson(renderValue(body, scope)) ?? "", type: givenType ?? JSON_TYPE };
  if (form) return { content: new URLSearchParams(renderEach(form, scope)).toString(), type: givenType ?? FORM_TYPE };
  if (bodyFile) {
    const content = await open(resolve(workdir, renderText(bodyFile, scope)));
    return { content, type: givenType ?? content.type };
  }
  return multipart && encodeParts(multipart, scope, workdir);
}

async function encodeParts(parts: NonNullable<HttpInvoke["multipart"]>, scope: Scope, workdir: string): Promise<Body> {
  const form = new FormData();
  for (const [name, part] of Object.entries(parts)) {
    if (typeof part === "string") {
      form.append(name, renderText(part, scope));
      continue;
    }
    const path = resolve(workdir, renderText(part.file, scope));
    const filename = part.filename ? renderText(part.filename, scope) : basename(path);
    form.append(name, await open(path, part.contentType), filename);
  }
  // Encoded whole, since many servers refuse an upload that states no length. This content type names the boundary.
  const encoded = new Response(form);
  return { type: encoded.headers.get("content-type") ?? "", content: Buffer.from(await encoded.arrayBuffer()) };
}

function open(path: string, type?: string): Promise<Blob> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Failure(`there is no file ${path} to send`);
  return openAsBlob(path, { type: type ?? FILE_TYPES[extname(path).toLowerCase()] ?? "application/octet-stream" });
}
