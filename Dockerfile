ARG BUILD_IMAGE=rust:1-bookworm
ARG RUN_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --profile bench --locked && cp target/release/dotbox /dotbox

FROM ${RUN_IMAGE}
# For TLS to Postgres and to webhook receivers.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /dotbox /usr/local/bin/dotbox
USER 10001:10001

# The container needs DATABASE_URL and DOTBOX_API_KEYS, and exits with a message if either is missing.
ENV DOTBOX_BIND=0.0.0.0:8080 DOTBOX_NO_EMBEDDED=true DOTBOX_LOG_FORMAT=json
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["dotbox", "healthcheck"]
ENTRYPOINT ["dotbox"]
CMD ["serve"]
