import * as z from "zod/mini";
declare const kubernetesSchema: z.ZodMiniObject<{
    manifests: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
    kustomize: z.ZodMiniOptional<z.ZodMiniString<string>>;
    helm: z.ZodMiniOptional<z.ZodMiniObject<{
        chart: z.ZodMiniString<string>;
        values: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        set: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    }, z.core.$strict>>;
    build: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    context: z.ZodMiniOptional<z.ZodMiniString<string>>;
    share: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
}, z.core.$strict>;
export type KubernetesOptions = z.infer<typeof kubernetesSchema>;
export declare const AT_KUBERNETES: string[];
export declare const kubernetes: {
    readonly name: "kubernetes";
    readonly schema: z.ZodMiniOptional<z.ZodMiniObject<{
        manifests: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
        kustomize: z.ZodMiniOptional<z.ZodMiniString<string>>;
        helm: z.ZodMiniOptional<z.ZodMiniObject<{
            chart: z.ZodMiniString<string>;
            values: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
            set: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
        }, z.core.$strict>>;
        build: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        context: z.ZodMiniOptional<z.ZodMiniString<string>>;
        share: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    }, z.core.$strict>>;
    readonly platform: "kubernetes";
    readonly capabilities: {
        readonly containers: true;
        readonly egress: "deny-all";
        readonly hardening: true;
    };
    readonly companions: readonly ["processes"];
    readonly exclusive: readonly ["live.namespace", "phases.launch.hardening.ephemeralStorage"];
    readonly unsupported: {
        readonly "phases.launch.egress.allow.*": "a NetworkPolicy knows no host names, and there is no egress proxy; only `allow: []` can be enforced";
        readonly "phases.launch.egress.credentials": "there is no egress proxy to add them";
        readonly "phases.launch.reset.*": "the cluster gives no way to save a volume's data and put it back";
        readonly "live.project": "it names a Compose project; write live.namespace";
        readonly "phases.launch.hardening.pids": "a pod cannot ask for a process limit; only the kubelet's podPidsLimit sets one";
    };
    readonly share: (settings: {
        manifests?: string | string[] | undefined;
        kustomize?: string | undefined;
        helm?: {
            chart: string;
            values?: string | string[] | undefined;
            set?: Record<string, unknown> | undefined;
        } | undefined;
        build?: Record<string, string> | undefined;
        context?: string | undefined;
        share?: string[] | undefined;
    } | undefined) => string[];
    readonly audit: ({ value, at }: import("../../manifest/walk.js").Placed<unknown>, findings: import("../../manifest/loader/findings.js").Findings) => void;
};
export {};
