/**
 * The plugin that `docker compose` would run, from the folders that docker searches. Going through docker costs
 * about 100 ms a call, since it starts the plugin once just to ask for its name.
 */
export declare function composeCommand(env: NodeJS.ProcessEnv): string[];
