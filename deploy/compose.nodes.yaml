# Three nodes and their Redis, behind TLS on port 443. See docs/host/deploying.md.
name: fightlog

x-node: &node
  extends: { file: compose.yaml, service: node }
  command: [serve, --host, 0.0.0.0, --drain, "10"]
  stop_grace_period: 30s
  ports: !reset []

services:
  node1: *node
  node2: *node
  node3: *node

  redis:
    extends: { file: compose.yaml, service: redis }

  proxy:
    image: nginx:stable
    ports: ["443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/nginx/tls:ro
    depends_on: [node1, node2, node3]
    restart: unless-stopped
    ulimits: { nofile: 65536 }

volumes:
  home:
  redis:
