# Not built in CI. From the project's folder: docker build -f deploy/Dockerfile -t trifulca .
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
ENV TRIFULCA_HOST=0.0.0.0 TRIFULCA_DATA=/data
VOLUME /data
EXPOSE 4700/tcp 4700/udp
# It supposes plain HTTP on the default port.
HEALTHCHECK --interval=10s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4700/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
# Node itself gets SIGTERM, and drains.
ENTRYPOINT ["node", "bin/trifulca.js"]
CMD ["serve"]
