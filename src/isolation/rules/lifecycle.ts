import type { Draft } from "../rule.js";

const LOCAL_LOGS = ["json-file", "local", "none"];

/** Compose has chosen the services already: what spoke of the others must not count a second time. */
export function selection(draft: Draft): void {
  for (const [, service] of draft.services) {
    delete service.profiles;
    delete service.develop;
    for (const needed of Object.keys(service.depends_on ?? {})) {
      if (!Object.hasOwn(draft.model.services, needed)) delete service.depends_on?.[needed];
    }
  }
}

/** `on-failure` still outlasts a crash at start-up, but does not come back with the engine after a reboot. */
export function restarts(draft: Draft): void {
  for (const [name, service] of draft.services) {
    if (service.restart === "always" || service.restart === "unless-stopped") {
      draft.change("restart", name, `restart: ${service.restart} becomes on-failure`);
      service.restart = "on-failure";
    }
    const policy = service.deploy?.restart_policy;
    if (policy && !["none", "no", "on-failure"].includes(policy.condition ?? "any")) {
      draft.change("restart", name, "deploy.restart_policy becomes on-failure");
      policy.condition = "on-failure";
    }
  }
}

export function logging(draft: Draft): void {
  for (const [name, service] of draft.services) {
    const driver = service.logging?.driver;
    if (driver === undefined || LOCAL_LOGS.includes(driver)) continue;
    draft.change("logging", name, `logs stay on the engine, away from the live stack's ${driver}`);
    service.logging = { driver: "json-file" };
  }
}
