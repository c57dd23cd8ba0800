import { isUtf8 } from "node:buffer";
import { isMap } from "../../manifest/field.js";
import { type Fields, type KubeObject, mapsAt, typeOf } from "./objects.js";

/** A text in an object that a program may read. */
export interface Setting {
  /** Its variable's name, or its key. */
  name: string;
  value: string;
  set(value: string): void;
}

/** These name things, and are never dialled. */
const NAMES = /^(name|image|labels|matchLabels|selector|nodeSelector|apiVersion|kind)$/;
const WITHOUT_SETTINGS = /\.(rbac\.authorization|apiextensions)\.k8s\.io$/;

/** Variables, arguments, the data of ConfigMaps and Secrets, annotations, and the fields of custom resources. */
export function settingsOf(object: KubeObject): Setting[] {
  if (WITHOUT_SETTINGS.test(typeOf(object))) return [];
  if (typeOf(object) === "Secret") return secretData(object);
  if (typeOf(object) === "ConfigMap")
    return [...entriesOf(object, "data"), ...encoded(entriesOf(object, "binaryData"))];
  const found: Setting[] = [];
  const visit = (parent: Fields, above: string): void => {
    for (const [key, value] of Object.entries(parent)) {
      if (NAMES.test(key)) continue;
      const name = !isMap(parent) ? above : key === "value" && typeof parent.name === "string" ? parent.name : key;
      if (typeof value === "string") found.push({ name, value, set: (text) => Object.assign(parent, { [key]: text }) });
      else if (typeof value === "object" && value !== null) visit(value as Fields, name);
    }
  };
  visit(object, "");
  return found;
}

/** In clear. Values that are no text are left out. */
function secretData(secret: KubeObject): Setting[] {
  return [...entriesOf(secret, "stringData"), ...encoded(entriesOf(secret, "data"))];
}

function entriesOf(object: KubeObject, key: string): Setting[] {
  return mapsAt(object, key).flatMap((data) =>
    Object.entries(data).flatMap(([name, value]) =>
      typeof value === "string"
        ? { name, value, set: (text: string) => void Object.assign(data, { [name]: text }) }
        : [],
    ),
  );
}

function encoded(entries: Setting[]): Setting[] {
  return entries.flatMap(({ name, value, set }) => {
    const bytes = Buffer.from(value, "base64");
    if (!isUtf8(bytes)) return [];
    return { name, value: bytes.toString(), set: (text: string) => set(Buffer.from(text).toString("base64")) };
  });
}
