# The server, and the profiles `bots`, `monitoring`, `https` and `postgres`. Variables go in .env beside this
# file. See docs/hosting/server.md.
name: lair

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-lair: &lair
  <<: *service
  build: { context: .., dockerfile: docker/Dockerfile }
  read_only: true
  ulimits:
    nofile: { soft: 65536, hard: 65536 }

services:
  lair:
    <<: *lair
    environment:
      LAIR_ADMIN_BIND: 0.0.0.0
      LAIR_TRUSTED_CIDR: 172.29.77.128/25
      LAIR_PROXY_CIDR: &proxy-cidr 172.29.78.128/25
      # These come from .env. Any other setting can be added here.
      LAIR_ADMIN_TOKEN:
      LAIR_ALLOW_ORIGIN:
      LAIR_AUDIENCE:
      LAIR_DATABASE:
      LAIR_LOG_FORMAT:
      LAIR_OLD_SECRET:
      LAIR_SECRET:
      LAIR_SET:
      LAIR_WORLDS:
    ports:
      # IPv4 only: Docker would relay IPv6 clients, and Lair would see them all as one address.
      - ${TCP_ADDRESS:-0.0.0.0}:7777:7777
      - ${HTTP_ADDRESS:-0.0.0.0}:7780:7780
      - 127.0.0.1:7781:7781
    volumes:
      - data:/data
      - ${WORLDS_DIR:-./worlds}:/worlds:ro
    networks:
      default:
      bots: { ipv4_address: 172.29.77.2 }
      database:
      proxy: { ipv4_address: 172.29.78.2 }
    stop_grace_period: 10s

  bots:
    <<: *lair
    profiles: [bots]
    restart: "no"
    depends_on:
      lair: { condition: service_healthy }
    healthcheck: { disable: true }
    environment:
      LAIR_AUDIENCE:
      LAIR_SECRET:
    entrypoint:
      - sh
      - -ec
      - |
        if [ -n "$$LAIR_SECRET" ]; then
          lair token --subject bot --count ${BOTS:-100} >"$$TMPDIR/tokens"
          set -- "$$@" --tokens "$$TMPDIR/tokens"
        fi
        exec lair-bots "$$@"
      - bots
    command: ["--connect", "lair:7777", "--profile", "play", "--bots", "${BOTS:-100}",
              "--seconds", "${BOT_SECONDS:-600}"]
    networks: [bots]

  # Lair does not wait for it: joins to persistent worlds are refused, with a retry, until it is up.
  postgres:
    <<: *service
    profiles: [postgres]
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: lair
      POSTGRES_DB: lair
      # From .env, and the same as in LAIR_DATABASE. The first start fixes it.
      POSTGRES_PASSWORD:
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [database]

  prometheus:
    <<: *service
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    <<: *service
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    environment:
      # There are no accounts: whoever reaches the port may look, and nobody may edit.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/lair.json
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/datasources:/etc/grafana/provisioning/datasources:ro

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2.10
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      PROXY_CIDR: *proxy-cidr
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    # Not `default`, so that Lair hears from it on `proxy`.
    networks: [edge, proxy]

# Lair believes what comes from the ip_range of these two, so no client from outside may have such an address.
# A rootless engine relays a published port: Docker from a gateway, and podman from the container's own address
# on any one of its networks. So the ranges leave out the gateways and Lair. The Caddyfile sees to Caddy's own.
networks:
  bots:
    internal: true
    ipam:
      config: [{ subnet: 172.29.77.0/24, gateway: 172.29.77.1, ip_range: 172.29.77.128/25 }]
  proxy:
    internal: true
    ipam:
      config: [{ subnet: 172.29.78.0/24, gateway: 172.29.78.1, ip_range: 172.29.78.128/25 }]
  database:
    internal: true
  edge:

volumes:
  caddy:
  data:
  postgres:
  prometheus:
