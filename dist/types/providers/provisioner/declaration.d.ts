export declare const provisioner: {
    readonly name: "provisioner";
    readonly schema: import("zod/mini").ZodMiniOptional<import("zod/mini").ZodMiniString<string>>;
    readonly platform: "docker";
    readonly platformOptional: true;
    readonly capabilities: {
        readonly containers: true;
        readonly egress: false;
        readonly hardening: false;
    };
    readonly impliedBy: "steps";
    readonly tearsItselfDown: true;
    readonly unlabelled: true;
    readonly environment: ({ project, namedPorts }: import("../declaration.js").RunNames) => {
        COMPOSE_PROJECT_NAME: string;
    };
};
