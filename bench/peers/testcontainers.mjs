import { DockerComposeEnvironment } from "testcontainers";

const stack = await new DockerComposeEnvironment(process.cwd(), "compose.yaml").up();
await stack.down({ timeout: 1, removeVolumes: true });
