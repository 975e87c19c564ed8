FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit

FROM node:22-bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates tini chromium-headless-shell \
    fonts-liberation fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN chmod +x dist/server/cli/main.js \
  && ln -s /app/dist/server/cli/main.js /usr/local/bin/galley \
  && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production GALLEY_DATA_DIR=/data GALLEY_HOST=0.0.0.0 GALLEY_PORT=7455
# The image's `node` user, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 7455
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.GALLEY_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# tini reaps the processes that Chromium leaves behind, and passes signals to Galley alone.
ENTRYPOINT ["tini", "--", "galley"]
CMD ["serve"]
