# Two nodes, Redis, PostgreSQL and nginx on one machine. Not built or run in CI. See docs/hosting.md.
# It reads DOMAIN, DATABASE_PASSWORD and OPERATOR_TOKEN from a file named .env in this folder.
name: trifulca

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  # Longer than --drain-seconds, so that matches finish.
  stop_grace_period: 330s
  depends_on:
    redis: { condition: service_healthy }
    postgres: { condition: service_healthy }

x-settings: &settings
  TRIFULCA_REDIS: redis://redis:6379
  TRIFULCA_DATABASE: postgres://trifulca:${DATABASE_PASSWORD:?}@postgres/trifulca
  TRIFULCA_OPERATOR_TOKEN: ${OPERATOR_TOKEN:?}
  TRIFULCA_TRUST_PROXY: 10.47.0.2

services:
  node1:
    <<: *node
    environment:
      <<: *settings
      TRIFULCA_NODE_URL: https://${DOMAIN:?}/node1
      TRIFULCA_PUBLIC_ADDRESS: ${DOMAIN}:4701
    ports: ["4701:4700/udp"]
    volumes: ["node1:/data"]
    networks: { default: { ipv4_address: 10.47.0.11 } }

  node2:
    <<: *node
    environment:
      <<: *settings
      TRIFULCA_NODE_URL: https://${DOMAIN}/node2
      TRIFULCA_PUBLIC_ADDRESS: ${DOMAIN}:4702
    ports: ["4702:4700/udp"]
    volumes: ["node2:/data"]
    networks: { default: { ipv4_address: 10.47.0.12 } }

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx/cluster.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/trifulca.inc:/etc/nginx/trifulca.inc:ro
      - /etc/letsencrypt:/etc/letsencrypt:ro
    networks: { default: { ipv4_address: 10.47.0.2 } }

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it needs to outlast a restart.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck: { test: ["CMD", "redis-cli", "ping"], interval: 2s }

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: trifulca
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "trifulca"]
      interval: 2s
      retries: 30

networks:
  default:
    # The addresses in nginx/cluster.conf are fixed, so that nginx finds a node that was made anew.
    ipam: { config: [{ subnet: 10.47.0.0/24, ip_range: 10.47.0.128/25 }] }

volumes:
  node1:
  node2:
  postgres:
