# Two replicas behind an HTTPS proxy, on PostgreSQL and S3. docs/deployment.md gives the steps.
name: galley

x-galley: &galley
  build: .
  restart: unless-stopped
  # Longer than the shutdown's delay and deadline together.
  stop_grace_period: 60s
  security_opt: ["no-new-privileges:true"]
  environment:
    GALLEY_PUBLIC_URL: https://${GALLEY_DOMAIN:?name the host that callers use, such as pdf.example.com}
    GALLEY_DATABASE_URL: postgres://galley:${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}@postgres/galley
    GALLEY_S3_ENDPOINT: http://s3:8333
    GALLEY_S3_BUCKET: galley
    GALLEY_S3_ACCESS_KEY_ID: galley
    GALLEY_S3_SECRET_ACCESS_KEY: ${S3_SECRET:?make one with openssl rand -hex 24}
    GALLEY_METRICS_TOKEN: ${GALLEY_METRICS_TOKEN:-}
    # Time for the proxy to see /readyz fail.
    GALLEY_SHUTDOWN_DELAY: "3"
  networks: [front, storage]
  depends_on:
    postgres: { condition: service_healthy }
    bucket: { condition: service_completed_successfully }

services:
  galley-1: *galley
  galley-2: *galley

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      GALLEY_DOMAIN: ${GALLEY_DOMAIN}
    volumes:
      - ./packaging/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: galley
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["records:/var/lib/postgresql/data"]
    networks: [storage]
    healthcheck:
      # Over TCP, which the server that sets up a new database does not offer.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "galley"]
      interval: 5s
      start_period: 60s

  s3:
    image: &seaweedfs chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: ["mini", "-dir=/data", "-admin.ui=false", "-webdav=false", "-master.telemetry=false"]
    environment:
      AWS_ACCESS_KEY_ID: galley
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET}
    volumes: ["blobs:/data"]
    networks: [storage]
    healthcheck:
      test: ["CMD", "wget", "-qO", "/dev/null", "http://s3:8333/healthz"]
      interval: 5s
      start_period: 60s

  bucket:
    image: *seaweedfs
    entrypoint: ["sh", "-c", "echo s3.bucket.create -name galley | weed shell -master=s3:9333"]
    networks: [storage]
    depends_on:
      s3: { condition: service_healthy }

networks:
  front:
  storage: { internal: true }

volumes:
  certificates:
  records:
  blobs:
