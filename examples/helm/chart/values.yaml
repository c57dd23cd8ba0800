replicaCount: 3
image:
  repository: example/status
  tag: "" # default: the chart's appVersion
service:
  type: LoadBalancer
ingress:
  host: status.example.com
settings:
  banner: All systems are running
