# One node and its Redis, on this machine's port 8420. See docs/host/deploying.md.
name: fightlog

services:
  node:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      FIGHTLOG_STORE: redis://:${REDIS_PASSWORD:?put it in deploy/.env}@redis:6379/0
      FIGHTLOG_HOST_KEY: ${FIGHTLOG_HOST_KEY:?put it in deploy/.env}
      FIGHTLOG_PUBLIC_URL: ${FIGHTLOG_PUBLIC_URL:-}
    ports: ["${FIGHTLOG_BIND:-127.0.0.1}:8420:8420"]
    volumes: [home:/data]
    depends_on:
      redis: { condition: service_healthy }
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: { nofile: 65536 }

  redis:
    image: redis:7
    command:
      - redis-server
      - /etc/redis/redis.conf
      - --bind
      - 0.0.0.0
      - --requirepass
      - ${REDIS_PASSWORD:?put it in deploy/.env}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put it in deploy/.env}
    volumes:
      - ./redis.conf:/etc/redis/redis.conf:ro
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 5m
    restart: unless-stopped

volumes:
  home:
  redis:
