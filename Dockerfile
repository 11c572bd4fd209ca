FROM node:24-bookworm-slim AS build
# For compiling SQLite where no prebuilt binary can be downloaded.
RUN apt-get update && apt-get install -y --no-install-recommends python3 make g++
WORKDIR /src
COPY . .
# This also builds dist/, which bundles everything but SQLite and the two packages that load it.
RUN npm ci
RUN mkdir -p /app/node_modules \
 && cp -r package.json bin dist /app \
 && cp -r node_modules/better-sqlite3 node_modules/bindings node_modules/file-uri-to-path /app/node_modules \
 && rm -rf /app/node_modules/better-sqlite3/deps /app/node_modules/better-sqlite3/build/Release/obj*

FROM node:24-bookworm-slim
ENV NODE_ENV=production STEPMARK_DATA=/data STEPMARK_HOST=0.0.0.0 STEPMARK_PORT=4400
COPY --from=build /app /app
RUN ln -s /app/bin/stepmark.js /usr/local/bin/stepmark \
 && install -d -o node -g node -m 700 /data /backups
USER node
WORKDIR /data
# Fails the build, and not the first start, if anything is missing.
RUN stepmark check --data /tmp/trial && rm -r /tmp/trial
VOLUME /data
EXPOSE 4400
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.STEPMARK_PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["stepmark"]
CMD ["serve"]
