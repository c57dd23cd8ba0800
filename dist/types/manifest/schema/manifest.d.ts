import * as z from "zod/mini";
declare const profileSchema: z.ZodMiniObject<{
    mem: z.ZodMiniOptional<z.ZodMiniString<string>>;
    cpu: z.ZodMiniOptional<z.ZodMiniString<string>>;
    extra: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
}, z.core.$strict>;
declare const connectionSchema: z.ZodMiniUnion<readonly [z.ZodMiniObject<{
    transport: z.ZodMiniOptional<z.ZodMiniEnum<{
        http: "http";
        "streamable-http": "streamable-http";
        sse: "sse";
    }>>;
    url: z.ZodMiniString<string>;
    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
}, z.core.$strict>, z.ZodMiniObject<{
    transport: z.ZodMiniOptional<z.ZodMiniLiteral<"stdio">>;
    command: z.ZodMiniString<string>;
    args: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
}, z.core.$strict>]>;
declare const gateSchema: z.ZodMiniObject<{
    attempts: z.ZodMiniOptional<z.ZodMiniInt>;
    flakyAttempts: z.ZodMiniOptional<z.ZodMiniInt>;
    removed: z.ZodMiniOptional<z.ZodMiniEnum<{
        warn: "warn";
        block: "block";
    }>>;
    outage: z.ZodMiniOptional<z.ZodMiniEnum<{
        warn: "warn";
        block: "block";
        auto: "auto";
    }>>;
    quarantine: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
        test: z.ZodMiniString<string>;
        reason: z.ZodMiniString<string>;
        until: z.ZodMiniOptional<z.iso.ZodMiniISODate>;
    }, z.core.$strict>>>;
    baseRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    repeatBudget: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
}, z.core.$strict>;
export declare const manifestSchema: z.ZodMiniObject<{
    apiVersion: z.ZodMiniLiteral<"testenv/v1">;
    repo: z.ZodMiniString<string>;
    meta: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
    requires: z.ZodMiniOptional<z.ZodMiniObject<{
        secrets: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
            name: z.ZodMiniString<string>;
            profiles: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        }, z.core.$strict>]>>>;
        profiles: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
            mem: z.ZodMiniOptional<z.ZodMiniString<string>>;
            cpu: z.ZodMiniOptional<z.ZodMiniString<string>>;
            extra: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
        }, z.core.$strict>>>;
    }, z.core.$strict>>;
    params: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
        default: z.ZodMiniOptional<z.ZodMiniString<string>>;
        description: z.ZodMiniOptional<z.ZodMiniString<string>>;
    }, z.core.$strict>]>>>;
    targets: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    connections: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniObject<{
        transport: z.ZodMiniOptional<z.ZodMiniEnum<{
            http: "http";
            "streamable-http": "streamable-http";
            sse: "sse";
        }>>;
        url: z.ZodMiniString<string>;
        headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
    }, z.core.$strict>, z.ZodMiniObject<{
        transport: z.ZodMiniOptional<z.ZodMiniLiteral<"stdio">>;
        command: z.ZodMiniString<string>;
        args: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
        isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strict>]>>>>;
    environments: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
    live: z.ZodMiniOptional<z.ZodMiniObject<{
        project: z.ZodMiniOptional<z.ZodMiniString<string>>;
        namespace: z.ZodMiniOptional<z.ZodMiniString<string>>;
        targets: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
        data: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        markers: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        queries: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnion<(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
            run: z.ZodMiniString<string>;
            env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
            cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
            service: z.ZodMiniOptional<z.ZodMiniString<string>>;
            isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        }, z.core.$strict> | z.ZodMiniObject<{
            tool: z.ZodMiniString<string>;
            args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
            connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
        }, z.core.$strict> | z.ZodMiniObject<{
            http: z.ZodMiniString<string>;
            method: z.ZodMiniOptional<z.ZodMiniString<string>>;
            headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
            body: z.ZodMiniOptional<z.ZodMiniUnknown>;
            bodyFile: z.ZodMiniOptional<z.ZodMiniString<string>>;
            form: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
            multipart: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
                file: z.ZodMiniString<string>;
                filename: z.ZodMiniOptional<z.ZodMiniString<string>>;
                contentType: z.ZodMiniOptional<z.ZodMiniString<string>>;
            }, z.core.$strict>]>>>;
            followRedirects: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            stream: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        }, z.core.$strict> | z.ZodMiniObject<{
            ws: z.ZodMiniString<string>;
            send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
            headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
            protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
            listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
        }, z.core.$strict>))[]>>>;
        ignore: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
        required: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
    }, z.core.$strict>>;
    gate: z.ZodMiniOptional<z.ZodMiniObject<{
        attempts: z.ZodMiniOptional<z.ZodMiniInt>;
        flakyAttempts: z.ZodMiniOptional<z.ZodMiniInt>;
        removed: z.ZodMiniOptional<z.ZodMiniEnum<{
            warn: "warn";
            block: "block";
        }>>;
        outage: z.ZodMiniOptional<z.ZodMiniEnum<{
            warn: "warn";
            block: "block";
            auto: "auto";
        }>>;
        quarantine: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
            test: z.ZodMiniString<string>;
            reason: z.ZodMiniString<string>;
            until: z.ZodMiniOptional<z.iso.ZodMiniISODate>;
        }, z.core.$strict>>>;
        baseRun: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
        repeatBudget: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
    }, z.core.$strict>>;
    phases: z.ZodMiniObject<{
        setup: z.ZodMiniOptional<z.ZodMiniObject<{
            steps: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                label: z.ZodMiniOptional<z.ZodMiniString<string>>;
                optional: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>>>;
            assert: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniDiscriminatedUnion<[z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"path_exists">;
            } & {
                path: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"cmd_exit_zero">;
            } & {
                run: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_running">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_remaining">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"ports_disjoint_from_live">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"docker_project_name">;
            } & {
                pattern: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"file_parses">;
            } & {
                path: z.ZodMiniString<string>;
                format: z.ZodMiniOptional<z.ZodMiniEnum<{
                    json: "json";
                    yaml: "yaml";
                }>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"env_vars_present">;
            } & {
                names: z.ZodMiniArray<z.ZodMiniString<string>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_stack_unmodified">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_data_test_artifacts_zero">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"no_secret_residue">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"mcp_names_suffixed">;
            } & {
                suffix: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"fully_projected_ports">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"http_ok">;
            } & {
                url: z.ZodMiniString<string>;
            }, z.core.$strict>], "type">>>;
            isolationChecks: z.ZodMiniOptional<z.ZodMiniObject<{
                disjointDockerProject: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                disjointDockerNetworks: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                disjointDockerVolumes: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                disjointPortSpace: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                disjointDataDir: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                allRequiredSecretsPresent: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
        launch: z.ZodMiniOptional<z.ZodMiniObject<{
            steps: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                label: z.ZodMiniOptional<z.ZodMiniString<string>>;
                optional: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>>>;
            timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            mayFail: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            reset: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniLiteral<false>, z.ZodMiniObject<{
                restart: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                keep: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            }, z.core.$strict>]>>;
            checkpoint: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniObject<{
                key: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                maxAge: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniNumber<number>, z.ZodMiniString<string>]>>;
            }, z.core.$strict>]>>;
            hardening: z.ZodMiniOptional<z.ZodMiniObject<{
                memory: z.ZodMiniOptional<z.ZodMiniString<string>>;
                cpus: z.ZodMiniOptional<z.ZodMiniString<string>>;
                pids: z.ZodMiniOptional<z.ZodMiniInt>;
                ephemeralStorage: z.ZodMiniOptional<z.ZodMiniString<string>>;
                dropCapabilities: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                noNewPrivileges: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                readOnlyRoot: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>>;
            egress: z.ZodMiniOptional<z.ZodMiniObject<{
                allow: z.ZodMiniArray<z.ZodMiniString<string>>;
                credentials: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                    secret: z.ZodMiniString<string>;
                    hosts: z.ZodMiniArray<z.ZodMiniString<string>>;
                    tls: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                }, z.core.$strict>>>;
            }, z.core.$strict>>;
            assert: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniDiscriminatedUnion<[z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"path_exists">;
            } & {
                path: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"cmd_exit_zero">;
            } & {
                run: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_running">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_remaining">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"ports_disjoint_from_live">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"docker_project_name">;
            } & {
                pattern: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"file_parses">;
            } & {
                path: z.ZodMiniString<string>;
                format: z.ZodMiniOptional<z.ZodMiniEnum<{
                    json: "json";
                    yaml: "yaml";
                }>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"env_vars_present">;
            } & {
                names: z.ZodMiniArray<z.ZodMiniString<string>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_stack_unmodified">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_data_test_artifacts_zero">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"no_secret_residue">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"mcp_names_suffixed">;
            } & {
                suffix: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"fully_projected_ports">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"http_ok">;
            } & {
                url: z.ZodMiniString<string>;
            }, z.core.$strict>], "type">>>;
            isolationChecks: z.ZodMiniOptional<z.ZodMiniObject<{
                distinctDockerProject: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                fullyProjectedPorts: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                connectionManifestEmitted: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
            }, z.core.$strict>>;
            compose: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniLiteral<true>, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>, z.ZodMiniObject<{
                files: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                profiles: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                services: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                envFile: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                override: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                build: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                stopGrace: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                share: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                binds: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniEnum<{
                    readonly: "readonly";
                    copy: "copy";
                    empty: "empty";
                }>>>;
            }, z.core.$strict>]>>;
            kubernetes: z.ZodMiniOptional<z.ZodMiniObject<{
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
            processes: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>>>;
            provisioner: z.ZodMiniOptional<z.ZodMiniString<string>>;
        }, z.core.$strict>>;
        await_ready: z.ZodMiniOptional<z.ZodMiniObject<{
            jobs: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
            poll: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                probe: z.ZodMiniString<string>;
                args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                expect: z.ZodMiniOptional<z.ZodMiniString<string>>;
            }, z.core.$strict>>>;
            timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            interval: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            earlyChecks: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            assert: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniDiscriminatedUnion<[z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"path_exists">;
            } & {
                path: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"cmd_exit_zero">;
            } & {
                run: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_running">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_remaining">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"ports_disjoint_from_live">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"docker_project_name">;
            } & {
                pattern: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"file_parses">;
            } & {
                path: z.ZodMiniString<string>;
                format: z.ZodMiniOptional<z.ZodMiniEnum<{
                    json: "json";
                    yaml: "yaml";
                }>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"env_vars_present">;
            } & {
                names: z.ZodMiniArray<z.ZodMiniString<string>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_stack_unmodified">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_data_test_artifacts_zero">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"no_secret_residue">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"mcp_names_suffixed">;
            } & {
                suffix: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"fully_projected_ports">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"http_ok">;
            } & {
                url: z.ZodMiniString<string>;
            }, z.core.$strict>], "type">>>;
        }, z.core.$strict>>;
        connection: z.ZodMiniOptional<z.ZodMiniObject<{
            steps: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                label: z.ZodMiniOptional<z.ZodMiniString<string>>;
                optional: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>>>;
            emit: z.ZodMiniOptional<z.ZodMiniString<string>>;
            assert: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniDiscriminatedUnion<[z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"path_exists">;
            } & {
                path: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"cmd_exit_zero">;
            } & {
                run: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_running">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_remaining">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"ports_disjoint_from_live">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"docker_project_name">;
            } & {
                pattern: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"file_parses">;
            } & {
                path: z.ZodMiniString<string>;
                format: z.ZodMiniOptional<z.ZodMiniEnum<{
                    json: "json";
                    yaml: "yaml";
                }>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"env_vars_present">;
            } & {
                names: z.ZodMiniArray<z.ZodMiniString<string>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_stack_unmodified">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_data_test_artifacts_zero">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"no_secret_residue">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"mcp_names_suffixed">;
            } & {
                suffix: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"fully_projected_ports">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"http_ok">;
            } & {
                url: z.ZodMiniString<string>;
            }, z.core.$strict>], "type">>>;
        }, z.core.$strict>>;
        test: z.ZodMiniObject<{
            actions: z.ZodMiniArray<z.ZodMiniObject<{
                name: z.ZodMiniString<string>;
                each: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>]>>;
                invoke: z.ZodMiniUnion<readonly [...(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
                    run: z.ZodMiniString<string>;
                    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    tool: z.ZodMiniString<string>;
                    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    http: z.ZodMiniString<string>;
                    method: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    body: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    bodyFile: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    form: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    multipart: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
                        file: z.ZodMiniString<string>;
                        filename: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        contentType: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    }, z.core.$strict>]>>>;
                    followRedirects: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    stream: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    ws: z.ZodMiniString<string>;
                    send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                }, z.core.$strict>))[], z.ZodMiniObject<{
                    sequence: z.ZodMiniArray<z.ZodMiniObject<{
                        invoke: z.ZodMiniUnion<(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
                            run: z.ZodMiniString<string>;
                            env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                            cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                        }, z.core.$strict> | z.ZodMiniObject<{
                            tool: z.ZodMiniString<string>;
                            args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                            connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        }, z.core.$strict> | z.ZodMiniObject<{
                            http: z.ZodMiniString<string>;
                            method: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                            body: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            bodyFile: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            form: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                            multipart: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
                                file: z.ZodMiniString<string>;
                                filename: z.ZodMiniOptional<z.ZodMiniString<string>>;
                                contentType: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            }, z.core.$strict>]>>>;
                            followRedirects: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                            stream: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                            listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                        }, z.core.$strict> | z.ZodMiniObject<{
                            ws: z.ZodMiniString<string>;
                            send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
                            headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                            protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                            listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                        }, z.core.$strict>))[]>;
                        name: z.ZodMiniString<string>;
                        expect: z.ZodMiniOptional<z.ZodMiniObject<{
                            fields: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
                                not: z.ZodMiniOptional<z.ZodMiniObject<{
                                    matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                                    equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                    count: z.ZodMiniOptional<z.ZodMiniInt>;
                                    lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                    lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                    gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                    gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                    includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                    schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                                }, z.core.$strict>>;
                                matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                                equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                count: z.ZodMiniOptional<z.ZodMiniInt>;
                                lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                            }, z.core.$strict>>>;
                            not: z.ZodMiniOptional<z.ZodMiniObject<{
                                equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                count: z.ZodMiniOptional<z.ZodMiniInt>;
                                lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                                contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                                matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                                returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                                json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                                field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                                exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                                status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                                headers: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                            }, z.core.$strict>>;
                            maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                            within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            count: z.ZodMiniOptional<z.ZodMiniInt>;
                            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                            contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                            json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                            error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
                            status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                            headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                            close: z.ZodMiniOptional<z.ZodMiniInt>;
                        }, z.core.$strict>>;
                        connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                        secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    }, z.core.$strict>>;
                }, z.core.$strict>]>;
                evidence: z.ZodMiniOptional<z.ZodMiniObject<{
                    capture: z.ZodMiniOptional<z.ZodMiniEnum<{
                        response: "response";
                        stdout: "stdout";
                        stderr: "stderr";
                        both: "both";
                    }>>;
                    extract: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    saveTo: z.ZodMiniOptional<z.ZodMiniString<string>>;
                }, z.core.$strict>>;
                needsStack: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                reset: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                tags: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniString<string>>>;
                skip: z.ZodMiniOptional<z.ZodMiniString<string>>;
                junit: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                rerun: z.ZodMiniOptional<z.ZodMiniString<string>>;
                split: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniObject<{
                    files: z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>;
                }, z.core.$strict>]>>;
                artifacts: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                expect: z.ZodMiniOptional<z.ZodMiniObject<{
                    fields: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
                        not: z.ZodMiniOptional<z.ZodMiniObject<{
                            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            count: z.ZodMiniOptional<z.ZodMiniInt>;
                            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                        }, z.core.$strict>>;
                        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        count: z.ZodMiniOptional<z.ZodMiniInt>;
                        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    }, z.core.$strict>>>;
                    not: z.ZodMiniOptional<z.ZodMiniObject<{
                        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        count: z.ZodMiniOptional<z.ZodMiniInt>;
                        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                        contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                        json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                        headers: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    }, z.core.$strict>>;
                    maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    count: z.ZodMiniOptional<z.ZodMiniInt>;
                    lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                    error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
                    status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    close: z.ZodMiniOptional<z.ZodMiniInt>;
                }, z.core.$strict>>;
                connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>>;
            assert: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniDiscriminatedUnion<[z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"path_exists">;
            } & {
                path: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"cmd_exit_zero">;
            } & {
                run: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_running">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_remaining">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"ports_disjoint_from_live">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"docker_project_name">;
            } & {
                pattern: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"file_parses">;
            } & {
                path: z.ZodMiniString<string>;
                format: z.ZodMiniOptional<z.ZodMiniEnum<{
                    json: "json";
                    yaml: "yaml";
                }>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"env_vars_present">;
            } & {
                names: z.ZodMiniArray<z.ZodMiniString<string>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_stack_unmodified">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_data_test_artifacts_zero">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"no_secret_residue">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"mcp_names_suffixed">;
            } & {
                suffix: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"fully_projected_ports">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"http_ok">;
            } & {
                url: z.ZodMiniString<string>;
            }, z.core.$strict>], "type">>>;
            include: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
            headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
            env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
            policy: z.ZodMiniOptional<z.ZodMiniEnum<{
                "fail-fast": "fail-fast";
                "run-all": "run-all";
            }>>;
            concurrency: z.ZodMiniOptional<z.ZodMiniInt>;
            reset: z.ZodMiniOptional<z.ZodMiniLiteral<"each">>;
            before: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniObject<{
                label: z.ZodMiniOptional<z.ZodMiniString<string>>;
                optional: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                invoke: z.ZodMiniUnion<(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
                    run: z.ZodMiniString<string>;
                    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    tool: z.ZodMiniString<string>;
                    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    http: z.ZodMiniString<string>;
                    method: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    body: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    bodyFile: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    form: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    multipart: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
                        file: z.ZodMiniString<string>;
                        filename: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        contentType: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    }, z.core.$strict>]>>>;
                    followRedirects: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    stream: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    ws: z.ZodMiniString<string>;
                    send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                }, z.core.$strict>))[]>;
                name: z.ZodMiniString<string>;
                expect: z.ZodMiniOptional<z.ZodMiniObject<{
                    fields: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
                        not: z.ZodMiniOptional<z.ZodMiniObject<{
                            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            count: z.ZodMiniOptional<z.ZodMiniInt>;
                            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                        }, z.core.$strict>>;
                        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        count: z.ZodMiniOptional<z.ZodMiniInt>;
                        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    }, z.core.$strict>>>;
                    not: z.ZodMiniOptional<z.ZodMiniObject<{
                        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        count: z.ZodMiniOptional<z.ZodMiniInt>;
                        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                        contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                        json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                        headers: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    }, z.core.$strict>>;
                    maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    count: z.ZodMiniOptional<z.ZodMiniInt>;
                    lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                    error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
                    status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    close: z.ZodMiniOptional<z.ZodMiniInt>;
                }, z.core.$strict>>;
                connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>]>>>;
            after: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniObject<{
                label: z.ZodMiniOptional<z.ZodMiniString<string>>;
                optional: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                invoke: z.ZodMiniUnion<(z.ZodMiniType<unknown, unknown, z.core.$ZodTypeInternals<unknown, unknown>> & (z.ZodMiniObject<{
                    run: z.ZodMiniString<string>;
                    env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    tool: z.ZodMiniString<string>;
                    args: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>>;
                    connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    http: z.ZodMiniString<string>;
                    method: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    body: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    bodyFile: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    form: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    multipart: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniObject<{
                        file: z.ZodMiniString<string>;
                        filename: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        contentType: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    }, z.core.$strict>]>>>;
                    followRedirects: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    stream: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                }, z.core.$strict> | z.ZodMiniObject<{
                    ws: z.ZodMiniString<string>;
                    send: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniUnknown>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    protocols: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    listen: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                }, z.core.$strict>))[]>;
                name: z.ZodMiniString<string>;
                expect: z.ZodMiniOptional<z.ZodMiniObject<{
                    fields: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniObject<{
                        not: z.ZodMiniOptional<z.ZodMiniObject<{
                            matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                            equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            count: z.ZodMiniOptional<z.ZodMiniInt>;
                            lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                            schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                        }, z.core.$strict>>;
                        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        count: z.ZodMiniOptional<z.ZodMiniInt>;
                        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    }, z.core.$strict>>>;
                    not: z.ZodMiniOptional<z.ZodMiniObject<{
                        equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        count: z.ZodMiniOptional<z.ZodMiniInt>;
                        lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                        contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                        matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                        json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                        field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                        exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                        status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                        headers: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    }, z.core.$strict>>;
                    maxMs: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    within: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                    equals: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    count: z.ZodMiniOptional<z.ZodMiniInt>;
                    lt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    lte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gt: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    gte: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    includes: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    schema: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnknown>]>>;
                    contains: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    matches: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    returns: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>;
                    json: z.ZodMiniOptional<z.ZodMiniUnknown>;
                    field: z.ZodMiniOptional<z.ZodMiniString<string>>;
                    exitCode: z.ZodMiniOptional<z.ZodMiniInt>;
                    error: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniBoolean<boolean>, z.ZodMiniString<string>]>>;
                    status: z.ZodMiniOptional<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniUnion<readonly [z.ZodMiniInt, z.ZodMiniString<string>]>>]>>;
                    headers: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                    close: z.ZodMiniOptional<z.ZodMiniInt>;
                }, z.core.$strict>>;
                connection: z.ZodMiniOptional<z.ZodMiniString<string>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                secret: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>]>>>;
        }, z.core.$strict>;
        teardown: z.ZodMiniOptional<z.ZodMiniObject<{
            steps: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniObject<{
                label: z.ZodMiniOptional<z.ZodMiniString<string>>;
                optional: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
                timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
                run: z.ZodMiniString<string>;
                env: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniString<string>>>;
                cwd: z.ZodMiniOptional<z.ZodMiniString<string>>;
                service: z.ZodMiniOptional<z.ZodMiniString<string>>;
                isolate: z.ZodMiniOptional<z.ZodMiniBoolean<boolean>>;
            }, z.core.$strict>>>;
            artifacts: z.ZodMiniOptional<z.ZodMiniRecord<z.ZodMiniString<string>, z.ZodMiniUnion<readonly [z.ZodMiniString<string>, z.ZodMiniArray<z.ZodMiniString<string>>]>>>;
            provisioner: z.ZodMiniOptional<z.ZodMiniString<string>>;
            timeout: z.ZodMiniOptional<z.ZodMiniNumber<number>>;
            assert: z.ZodMiniOptional<z.ZodMiniArray<z.ZodMiniDiscriminatedUnion<[z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"path_exists">;
            } & {
                path: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"cmd_exit_zero">;
            } & {
                run: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_running">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"containers_remaining">;
            } & {
                count: z.ZodMiniInt;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"ports_disjoint_from_live">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"docker_project_name">;
            } & {
                pattern: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"file_parses">;
            } & {
                path: z.ZodMiniString<string>;
                format: z.ZodMiniOptional<z.ZodMiniEnum<{
                    json: "json";
                    yaml: "yaml";
                }>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"env_vars_present">;
            } & {
                names: z.ZodMiniArray<z.ZodMiniString<string>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_stack_unmodified">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"live_data_test_artifacts_zero">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"no_secret_residue">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"mcp_names_suffixed">;
            } & {
                suffix: z.ZodMiniString<string>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"fully_projected_ports">;
            } & {
                value: z.ZodMiniOptional<z.ZodMiniLiteral<true>>;
            }, z.core.$strict>, z.ZodMiniObject<{
                type: z.ZodMiniLiteral<"http_ok">;
            } & {
                url: z.ZodMiniString<string>;
            }, z.core.$strict>], "type">>>;
            isolationChecks: z.ZodMiniOptional<z.ZodMiniObject<{
                hostCommandsIsolated: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                liveStackUnmodified: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                liveDataTestArtifactsZero: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
                noSecretResidue: z.ZodMiniOptional<z.ZodMiniBoolean<unknown>>;
            }, z.core.$strict>>;
        }, z.core.$strict>>;
    }, z.core.$strict>;
}, z.core.$strict>;
export type Manifest = z.infer<typeof manifestSchema>;
export type Connection = z.infer<typeof connectionSchema>;
export type Profile = z.infer<typeof profileSchema>;
export type GateSettings = z.infer<typeof gateSchema>;
export {};
