import { fullTag } from "../foreign.js";
import type { ComposeService } from "../model.js";
import type { Draft, Facts } from "../rule.js";
import { followBases, IMAGE_CONTEXT } from "./base-images.js";

const REFRESHING = /^(always|daily|weekly|refresh|every_.*)$/;

/** The tags that a plain `docker compose build` would move. */
export function tagsOf(name: string, { image, build }: ComposeService, project: string | undefined): string[] {
  if (build === undefined) return [];
  const main = image ?? (project === undefined ? undefined : `${project}-${name}`.toLowerCase());
  return [...(main === undefined ? [] : [main]), ...(build.tags ?? [])].map(fullTag);
}

/** `os/architecture[/variant]`, in the engine's words. */
export function platformOf({ platform }: ComposeService): string | undefined {
  if (!platform || platform === "linux") return undefined;
  const named = platform
    .toLowerCase()
    .replace(/x86[_-]64/, "amd64")
    .replace("aarch64", "arm64");
  return named.includes("/") ? named : `linux/${named}`;
}

export function refreshesImage({ pull_policy }: ComposeService): boolean {
  return REFRESHING.test(pull_policy ?? "");
}

export function builtImages(draft: Draft, facts: Facts): void {
  const moved = new Map<string, string>();
  for (const [name, service] of draft.services) {
    const { build, image } = service;
    if (build === undefined) continue;
    const tags = tagsOf(name, service, facts.ownProject);
    const own = `${draft.model.name}-${name}`.toLowerCase();
    delete service.pull_policy;
    if (!facts.build) {
      service.image = image ?? tags[0] ?? own;
      delete service.build;
      draft.change("image", name, `is not built: it runs the existing image ${service.image}`);
      continue;
    }
    for (const tag of [...tags, fullTag(own)]) if (!moved.has(tag)) moved.set(tag, own);
    service.image = own;
    if (image !== undefined || build.tags?.length) {
      draft.change("image", name, `is built as ${own}; ${tags.join(" and ")} keeps its image`);
    }
    if (build.cache_to?.length) draft.change("image", name, "its build does not write to the shared cache (cache_to)");
    // `up` builds for one platform: the service's, or else the engine's.
    if ((build.platforms?.length ?? 0) > 1) delete build.platforms;
    delete build.tags;
    delete build.cache_to;
  }
  for (const [name, service] of draft.services) followBuilds(draft, name, service, moved);
  for (const [name, dockerfile] of facts.dockerfiles) followBases(draft, facts, name, dockerfile, moved);
}

/** Whatever used a tag that the stack builds gets this run's build of it. */
function followBuilds(draft: Draft, name: string, service: ComposeService, moved: Map<string, string>): void {
  const follow = (reference: string): string => moved.get(fullTag(reference)) ?? reference;
  if (!service.build && service.image !== undefined && moved.has(fullTag(service.image))) {
    draft.change("image", name, `runs ${follow(service.image)}, the run's own build of ${service.image}`);
    service.image = follow(service.image);
    service.pull_policy = "never";
  }
  for (const mount of service.volumes ?? []) if (mount.type === "image") mount.source &&= follow(mount.source);
  for (const hook of service.pre_start ?? []) hook.image &&= follow(hook.image);
  const contexts = service.build?.additional_contexts ?? {};
  for (const [key, context] of Object.entries(contexts)) {
    if (context.startsWith(IMAGE_CONTEXT)) contexts[key] = IMAGE_CONTEXT + follow(context.slice(IMAGE_CONTEXT.length));
  }
}

/** A pull over a tag that is here would change what the live stack runs at its next restart. */
export function pulledImages(draft: Draft, facts: Facts): void {
  for (const [name, service] of draft.services) {
    if (service.build?.pull) {
      draft.change("pull", name, "its build uses the base images that are here, and pulls only missing ones");
      delete service.build.pull;
    }
    if (refreshesImage(service) && pinNewest(draft, name, service, facts)) continue;
    const here = facts.platforms.get(name);
    const wanted = platformOf(service);
    if (here !== undefined && wanted !== undefined && !wanted.startsWith(here)) {
      const message = `asks for ${wanted}, and pulling that would replace the ${here} image under the tag ${service.image}`;
      draft.refuse({ rule: "pull", service: name, entry: "platform", message, instead: "pull it yourself" });
    }
    // Of a tag with several platforms Compose sees only the engine's own, and would pull again.
    if (here !== undefined && wanted?.startsWith(here)) service.pull_policy = "never";
  }
}

/** A pull by digest gets the newest image and moves no tag. False when the service still goes by its tag. */
function pinNewest(draft: Draft, name: string, service: ComposeService, { others, newest }: Facts): boolean {
  const { image = "" } = service;
  const pinned = newest.get(name);
  service.pull_policy = "missing";
  if (pinned !== undefined) {
    draft.change("pull", name, `runs ${pinned}, the newest ${image}; that tag keeps its image`);
    service.image = pinned;
  } else if (others.tags.has(fullTag(image))) {
    draft.warn("pull", name, `runs the ${image} that is here: its registry did not say which is the newest`);
  }
  return pinned !== undefined;
}
