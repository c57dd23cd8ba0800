// A pod hook of scripts/with-cluster that enforces a namespace's egress policies with iptables, as a network plugin
// would. It knows the peers that testenv writes: the namespace's own pods, and addresses.
import { execFileSync } from "node:child_process";

const { CNI_COMMAND, CNI_NETNS, CNI_CONTAINERID, NAMESPACE, POLICIES } = process.env;
const output = (file, ...args) => execFileSync(file, args, { encoding: "utf8" });
const iptables = (...args) => output("iptables", "-w", ...args.map(String));
const pod = ["-m", "comment", "--comment", CNI_CONTAINERID];

if (CNI_COMMAND === "DEL") {
  for (const rule of iptables("-S").split("\n"))
    if (rule.includes(CNI_CONTAINERID)) iptables("-D", ...rule.split(" ").slice(1));
} else {
  const { items } = JSON.parse(POLICIES);
  const address = /inet ([\d.]+)/.exec(
    output("nsenter", `--net=${CNI_NETNS}`, "ip", "-4", "address", "show", "eth0"),
  )[1];
  const chain = NAMESPACE.slice(-28);
  if (items.length > 0 && !iptables("-S").includes(`-N ${chain}\n`)) {
    iptables("-N", chain);
    iptables("-A", chain, "-j", "REJECT");
  }
  for (const { to, ports = [undefined] } of items.flatMap(({ spec }) => spec.egress)) {
    for (const peer of to.flatMap(({ ipBlock, podSelector }) => ipBlock?.cidr ?? (podSelector ? address : []))) {
      for (const it of ports)
        iptables(
          "-I",
          chain,
          "-d",
          peer,
          ...(it ? ["-p", it.protocol, "--dport", it.port] : []),
          ...pod,
          "-j",
          "RETURN",
        );
    }
  }
  for (const from of items.length > 0 ? ["INPUT", "FORWARD"] : [])
    iptables("-I", from, "-s", address, "-m", "conntrack", "--ctstate", "NEW", ...pod, "-j", chain);
}
